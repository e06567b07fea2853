#pragma once

#include <memory>
#include <string>
#include <variant>

#include "common/system/descriptor.hpp"
#include "common/wire/address.hpp"

namespace hanji {

/// Keeps a connection to a server up, on a thread of its own.
class Link {
public:
    /// A server to dial, as often as it takes, or a socket that is connected once and for all.
    using Target = std::variant<Address, Descriptor>;

    /// Called on the link's thread.
    class Handler {
    public:
        virtual ~Handler() = default;
        virtual void connected() = 0;
        /// An error drops the connection.
        virtual Result<> received(std::string_view bytes) = 0;
        virtual std::string outgoing() = 0;
        /// Returns whether to dial again, which the link does only if it `can_dial`.
        virtual bool lost(const Error& cause, bool can_dial) = 0;
    };

    Link(Target target, Handler& handler);
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;
    /// Sends what is outgoing if the socket takes it at once, and closes.
    ~Link();

    /// There is something outgoing. Any thread may call this, as often as it likes.
    void flush();

private:
    class Driver;
    std::unique_ptr<Driver> driver_;
};

}  // namespace hanji
