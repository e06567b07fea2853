#include "tests/support/gateway.hpp"

namespace hanji {

std::string WithGateway::serve_open(const Words& gateway_options) {
    std::string room = serve();
    start_gateway(room, gateway_options);
    return room;
}

std::string WithGateway::serve_private(const Words& gateway_options) {
    serve({"--private"});
    owner = last_word(server->read_line());
    owner.replace(owner.rfind('/') + 1, std::string::npos, "test");
    script("new 30 5\nput 1 1 o", owner, "olga");
    start_gateway(owner, gateway_options);
    return owner;
}

void WithGateway::start_gateway(const std::string& server_address, const Words& options) {
    gateway.reset();
    Words command = {"hanji", "gateway",          server_address, "--ssh", ssh_endpoint.text(),
                     "--web", web_endpoint.text()};
    command.insert(command.end(), options.begin(), options.end());
    gateway = std::make_unique<Process>(command, folder());
    ssh_endpoint = must(Endpoint::parse(last_word(gateway->read_line())));
    url = last_word(gateway->read_line());
    if (web_endpoint.port == 0)
        web_endpoint = must(Address::parse(url.substr(url.find("//") + 2))).server;
}

std::string WithGateway::token(const std::string& role) const {
    return must(Address::parse(hanji({"admin", owner, "invite", role}))).token;
}

Words WithGateway::ssh(const std::string& key) const {
    Words command = {"ssh",
                     "-F/dev/null",
                     fmt::format("-p{}", ssh_endpoint.port),
                     "-oLogLevel=error",
                     "-oStrictHostKeyChecking=accept-new",
                     "-oUserKnownHostsFile=known_hosts",
                     "-oIdentitiesOnly=yes"};
    if (!key.empty() && !has(key))
        Process({"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key}, folder()).finish();
    command.push_back(key.empty() ? "-oPubkeyAuthentication=no" : "-i" + key);
    return command;
}

Words WithGateway::ssh_as(const std::string& user, const Words& words,
                          const std::string& key) const {
    Words command = ssh(key);
    command.push_back(user + "@127.0.0.1");
    command.insert(command.end(), words.begin(), words.end());
    return command;
}

Finished WithGateway::over_ssh(const std::string& user, const Words& words, std::string_view input,
                               const std::string& key) const {
    Process process(ssh_as(user, words, key), folder());
    process.write(input);
    return process.finish();
}

}  // namespace hanji
