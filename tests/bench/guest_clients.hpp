#pragma once

#include <memory>

#include "common/canvas/geometry.hpp"
#include "common/wire/address.hpp"

namespace hanji::bench {

/// A guest of a gateway on loopback, who is in the editor once this exists.
class GuestClient {
public:
    struct Options {
        Endpoint gateway;
        std::string room;
        std::string token;
        Size screen;
    };

    static std::unique_ptr<GuestClient> by_ssh(const Options& options, const std::string& name);
    static std::unique_ptr<GuestClient> by_page(const Options& options, const std::string& name);

    virtual ~GuestClient() = default;

    /// Returns when the letter is on the guest's screen.
    virtual void type(char letter) = 0;
    /// Returns when the screen says that it is saved.
    virtual void await_saved() = 0;
    /// What it does by itself in 50 seconds of idling.
    virtual void keep_alive() {}
    virtual int descriptor() const = 0;
};

}  // namespace hanji::bench
