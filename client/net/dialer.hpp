#pragma once

#include <functional>
#include <memory>
#include <string>
#include <variant>

#include "common/system/descriptor.hpp"
#include "common/wire/address.hpp"

namespace hanji {

struct Strand;

/// Keeps a connection to a server up, on a thread of its own or on a strand.
class Dialer {
public:
    /// Gives a new socket that leads to a server in this process.
    using LocalServer = std::function<Result<Descriptor>()>;
    using Target = std::variant<Address, LocalServer>;

    /// Called on the dialer's thread or strand.
    class Handler {
    public:
        virtual ~Handler() = default;
        virtual void connected() = 0;
        /// An error drops the connection.
        virtual Result<> received(std::string_view bytes) = 0;
        virtual std::string outgoing() = 0;
        virtual bool needs_ticks() = 0;
        /// Every Pulse::tick_time while it needs that, on a connection to an address. An error
        /// drops it.
        virtual Result<> tick() = 0;
        /// Returns whether to dial again, which the dialer does only if it `can_dial`.
        virtual bool lost(const Error& cause, bool can_dial) = 0;
    };

    /// With a strand, it must be made and destroyed there.
    Dialer(Target target, Handler& handler, const Strand* strand);
    Dialer(const Dialer&) = delete;
    Dialer& operator=(const Dialer&) = delete;
    /// Sends what is outgoing if the socket takes it at once, and closes.
    ~Dialer();

    /// There is something outgoing. Any thread may call this, as often as it likes.
    void flush();

private:
    class Driver;
    struct OwnThread;

    std::unique_ptr<OwnThread> thread_;
    std::shared_ptr<Driver> driver_;
};

}  // namespace hanji
