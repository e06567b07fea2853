#include "tests/support/programs.hpp"

namespace hanji {

Finished Programs::call(Words arguments, std::string_view input) const {
    arguments.insert(arguments.begin(), "hanji");
    Process process(arguments, folder());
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
    return std::make_unique<Process>(Words{"hanji", "run", "--on", room, "--name", name}, folder());
}

std::string Programs::serve(const Words& options) {
    Words command = {"hanji-server", "--listen", address.server.text(), "--data", "rooms"};
    command.insert(command.end(), options.begin(), options.end());
    server = std::make_unique<Process>(command, folder());
    const std::string line = server->read_line();
    address.server = must(Address::parse(line.substr(line.rfind(' ') + 1))).server;
    return address.text();
}

Client Programs::connect(const std::string& name, ClientOptions options) const {
    options.name = name;
    return must(Client::connect(address, std::move(options)));
}

}  // namespace hanji
