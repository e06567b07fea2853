#pragma once

#include <atomic>
#include <list>
#include <thread>

#include "common/system/descriptor.hpp"
#include "common/wire/address.hpp"

namespace hanji {

/// A socket that listens on a loopback address, such as 127.0.0.2. Port 0 picks a free one.
Descriptor listen_on(Endpoint& endpoint, int backlog);
Descriptor connect_to(const Endpoint& endpoint);

/// Passes connections on to a server on loopback, as a link that is slow or goes silent.
class Proxy {
public:
    /// `bytes_per_second` limits what the server sends.
    explicit Proxy(Address server, std::size_t bytes_per_second = SIZE_MAX);
    ~Proxy();

    /// The server's address, by way of this.
    const Address& address() const { return address_; }
    /// The connections that exist now stay open, and carry nothing any more.
    void go_silent() { silent_below_ = accepted_.load(); }
    /// From the server.
    std::size_t bytes_passed() const { return bytes_passed_; }

private:
    void accept_all();
    void pass_on(int number, int from, int to, bool is_from_server);

    Endpoint server_;
    Address address_;
    std::size_t bytes_per_second_;
    Descriptor listener_;
    std::atomic<int> accepted_ = 0;
    std::atomic<int> silent_below_ = 0;
    std::atomic<std::size_t> bytes_passed_ = 0;
    std::list<Descriptor> sockets_;
    std::list<std::jthread> threads_;
    std::jthread acceptor_;
};

}  // namespace hanji
