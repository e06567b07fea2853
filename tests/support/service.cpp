#include "tests/support/service.hpp"

#include "tests/support/proxy.hpp"
#include "tests/support/raw_connection.hpp"

namespace hanji {

Service::Service() {
    for (Node& node : nodes) node = {own_endpoint(), own_endpoint()};
}

void Service::start(std::size_t node, const Words& options, const std::string& store) {
    Node& started = nodes.at(node);
    Words command = {"hanji-server",
                     "--store",
                     store.empty() ? database.url() : store,
                     "--listen",
                     started.endpoint.text(),
                     "--metrics",
                     started.monitor.text()};
    command.insert(command.end(), options.begin(), options.end());
    started.process = std::make_unique<Process>(command, home.folder());
    started.process->read_line();
    started.process->read_line();
}

void Service::start_all(const Words& options) {
    for (std::size_t node = 0; node < nodes.size(); ++node) start(node, options);
}

std::vector<Endpoint> Service::endpoints() const {
    std::vector<Endpoint> endpoints;
    for (const Node& node : nodes) endpoints.push_back(node.endpoint);
    return endpoints;
}

std::optional<std::size_t> Service::owner() const {
    const std::string found = database.sql(
        "SELECT host || ':' || port FROM hanji.live_nodes n, hanji.rooms WHERE n.id = owner AND "
        "name = 'test'");
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        if (nodes.at(node).endpoint.text() == found) return node;
    }
    return std::nullopt;
}

std::string Service::http_get(std::size_t node, std::string_view target) const {
    return hanji::http_get(nodes.at(node).monitor, target);
}

double Service::metric(std::size_t node, std::string_view name) const {
    const std::string text = http_get(node, "/metrics");
    const std::string start = fmt::format("\nhanji_{} ", name);
    if (text.find(start) == std::string::npos)
        throw std::runtime_error("there is no metric" + start);
    return std::stod(text.substr(text.find(start) + start.size()));
}

}  // namespace hanji
