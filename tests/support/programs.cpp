#include "tests/support/programs.hpp"

#include "tests/support/raw_connection.hpp"

namespace hanji {

Words Programs::prefixed(Words command) const {
    command.insert(command.begin(), prefix.begin(), prefix.end());
    return command;
}

void Programs::allow_faults() {
    prefix = {"LD_PRELOAD=" HANJI_FAULTS};
}

Finished Programs::call(Words arguments, std::string_view input) const {
    arguments.insert(arguments.begin(), "hanji");
    Process process(prefixed(arguments), folder());
    process.write(input);
    return process.finish();
}

std::string Programs::hanji(Words arguments, std::string_view input) const {
    Finished finished = call(std::move(arguments), input);
    if (finished.status != 0)
        throw std::runtime_error(fmt::format("status {}: {}", finished.status, finished.err));
    return std::move(finished.out);
}

std::string Programs::script(std::string_view lines, const std::string& room,
                             const std::string& name) const {
    return hanji({"run", "--on", room, "--name", name}, lines);
}

std::unique_ptr<Process> Programs::bot(const std::string& room, const std::string& name) const {
    return std::make_unique<Process>(prefixed({"hanji", "run", "--on", room, "--name", name}),
                                     folder());
}

std::string Programs::serve(const Words& options) {
    Words command = {"hanji-server", "--listen", address.server.text(), "--data", "rooms"};
    command.insert(command.end(), options.begin(), options.end());
    server = std::make_unique<Process>(prefixed(command), folder());
    address.server = must(Address::parse(last_word(server->read_line()))).server;
    return address.text();
}

std::string Programs::serve_with_health(Words options) {
    options.insert(options.end(), {"--metrics", "127.0.0.1:0"});
    std::string room = serve(options);
    const std::string line = server->read_line();
    monitor = must(Address::parse(line.substr(line.find("//") + 2))).server;
    return room;
}

std::string Programs::http_get(std::string_view target) const {
    return hanji::http_get(monitor, target);
}

Client Programs::connect(const std::string& name, ClientOptions options) const {
    options.name = name;
    return must(Client::connect(address, std::move(options)));
}

}  // namespace hanji
