#pragma once

#include <csignal>

#include "tests/support/programs.hpp"
#include "tests/support/service.hpp"

namespace hanji {

/// A fixture with a service, whose nodes are still to be started.
struct Nodes : Programs, Service {
    using Service::http_get;

    std::string at(std::size_t node) const { return room_at(node).text(); }

    /// The first to join makes its node the owner.
    Client join(std::size_t node, const std::string& name, ClientOptions options = {}) const {
        options.name = name;
        return must(Client::connect(room_at(node), std::move(options)));
    }

    static void run(Client& client, std::string_view line) {
        must(client.send(command_of(line)));
        must(client.sync());
    }

    /// Asks the server again and again, each time for all that it has, until the view is as wanted.
    static void await(Client& client, const std::function<bool(const RoomView&)>& is_as_wanted) {
        const auto limit = std::chrono::steady_clock::now() + std::chrono::minutes(1);
        while (!is_as_wanted(client.view())) {
            if (std::chrono::steady_clock::now() > limit) throw std::runtime_error("it never came");
            std::ignore = client.sync();
        }
    }

    Process& process(std::size_t node) const { return *nodes.at(node).process; }

    /// How often somebody of that name has connected to the node.
    std::size_t joins(std::size_t node, const std::string& name) const {
        return std::ranges::count_if(
            lines_of(process(node).errors()), [&](const std::string& line) {
                return line.find(": " + name + " from ") != std::string::npos;
            });
    }
};

}  // namespace hanji
