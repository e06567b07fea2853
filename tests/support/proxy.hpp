#pragma once

#include <atomic>
#include <climits>
#include <list>
#include <thread>
#include <vector>

#include "common/system/descriptor.hpp"
#include "common/wire/address.hpp"

namespace hanji {

/// A socket that listens on a loopback address, such as 127.0.0.2. Port 0 picks a free one.
Descriptor listen_on(Endpoint& endpoint, int backlog);
Descriptor connect_to(const Endpoint& endpoint);
/// A free port on a random loopback address, so that it stays free while its server restarts.
Endpoint own_endpoint();

/// Passes connections on to a server on loopback, as a link that is slow or goes silent.
class Proxy {
public:
    /// `bytes_per_second` limits what the server sends.
    explicit Proxy(Address server, std::size_t bytes_per_second = SIZE_MAX);
    /// A balancer: each connection goes to the next server that takes it.
    Proxy(const std::vector<Endpoint>& servers, const std::string& room);
    ~Proxy();

    /// The server's address, by way of this.
    const Address& address() const { return address_; }
    /// The connections that exist now stay open, and carry nothing any more.
    void go_silent() { silent_below_ = accepted_.load(); }
    /// The same for later ones too, until go_silent().
    void cut_off() { silent_below_ = INT_MAX; }
    /// The next connection that passes `marker` to the server is closed in place of the answer.
    void lose_answer_to(const char* marker) { marker_ = marker; }
    int answers_lost() const { return answers_lost_; }
    /// From the server.
    std::size_t bytes_passed() const { return bytes_passed_; }

private:
    struct Link {
        Link(int accepted_as, Descriptor from, Descriptor to)
            : number(accepted_as), client(std::move(from)), server(std::move(to)) {}

        int number;
        Descriptor client;
        Descriptor server;
        std::atomic<bool> loses_answer = false;
    };

    void listen();
    void accept_all();
    void pass_on(Link& link, bool is_from_server);

    std::vector<Endpoint> servers_;
    Address address_;
    std::size_t bytes_per_second_ = SIZE_MAX;
    Descriptor listener_;
    std::atomic<int> accepted_ = 0;
    std::atomic<int> silent_below_ = 0;
    std::atomic<const char*> marker_ = nullptr;
    std::atomic<int> answers_lost_ = 0;
    std::atomic<std::size_t> bytes_passed_ = 0;
    std::list<Link> links_;
    std::list<std::jthread> threads_;
    std::jthread acceptor_;
};

}  // namespace hanji
