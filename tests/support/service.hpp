#pragma once

#include <array>
#include <optional>

#include "tests/support/postgres.hpp"

namespace hanji {

/// A real PostgreSQL and up to three real nodes, which keep their addresses when they restart.
class Service {
public:
    struct Node {
        Endpoint endpoint;
        Endpoint monitor;
        /// Null unless it has been started.
        std::unique_ptr<Process> process;
    };

    Service();

    /// Returns once the node listens. It gets `options`, and reaches the database by `store` if
    /// that is given.
    void start(std::size_t node, const Words& options = {}, const std::string& store = "");
    void start_all(const Words& options = {});
    void kill(std::size_t node) { nodes.at(node).process.reset(); }

    /// The room "test" on that node.
    Address room_at(std::size_t node) const { return {nodes.at(node).endpoint, "test"}; }
    std::vector<Endpoint> endpoints() const;
    /// The node that has the room "test", if it listens where it has said.
    std::optional<std::size_t> owner() const;
    /// The whole answer of the node's monitor.
    std::string http_get(std::size_t node, std::string_view target) const;
    double metric(std::size_t node, std::string_view name) const;

    Postgres database;
    Scratch home;
    std::array<Node, 3> nodes;
};

}  // namespace hanji
