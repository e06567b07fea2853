#include <csignal>

#include "client/cli/commands.hpp"
#include "client/cli/gateway_options.hpp"
#include "client/cli/options.hpp"
#include "common/secure/secrets.hpp"
#include "common/system/environment.hpp"
#include "common/system/files.hpp"
#include "common/system/stop_signals.hpp"
#include "common/text/times.hpp"

namespace hanji::cli {
namespace {

struct GatewayArguments {
    Address server;
    GatewaySettings settings;
};

/// Fails at the start if the server would turn every guest away.
Result<> check_server(Address server) {
    // The invite's own token is never used. A made-up one is enough to reach the server.
    const bool is_private = server.is_invite();
    if (is_private) server.token = new_secret();
    const auto rooms = Client::list_rooms(server);
    if (rooms) return {};
    if (rooms.error().kind != ErrorKind::forbidden) return fail(rooms.error());
    if (is_private) return {};
    return fail("{}: this server is private; give any invite to it, which names its certificate",
                server.text());
}

Result<> run_gateway(const GatewayArguments& arguments) {
    GatewaySettings settings = arguments.settings;
    if (!settings.ssh && !settings.web)
        return fail("give --ssh HOST:PORT, --web HOST:PORT or both");
    settings.guests.server = arguments.server.server;
    settings.guests.fingerprint = arguments.server.fingerprint;
    settings.guests.log = [](const std::string& line) {
        std::ignore =
            write_all(STDERR_FILENO, fmt::format("[{}] {}\n", local_time(current_time()), line));
    };
    HANJI_TRY(check_server(arguments.server));

    const StopSignals stop_signals;
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
    allow_many_descriptors();
    HANJI_ASSIGN(const auto gateway, Gateway::start(settings));
    std::string lines;
    if (const auto& ssh = gateway->ssh_endpoint()) lines += fmt::format("ssh on {}\n", ssh->text());
    if (settings.web) lines += fmt::format("web on {}\n", gateway->web_url());
    if (settings.ssh) lines += fmt::format("host key {}\n", gateway->host_fingerprint());
    HANJI_TRY(write_file("-", lines));
    stop_signals.wait();
    return {};
}

}  // namespace

Usage gateway_command() {
    Usage usage{
        "gateway",
        "Let people into a server's rooms by ssh, or in a browser",
        {"hanji gateway hanji://localhost --web 127.0.0.1:7439",
         "hanji gateway @any.invite --ssh 0.0.0.0:7438 --web 0.0.0.0:7439"},
        {"Of an invite, only the server and its fingerprint are used. Each guest brings a token."}};
    auto& [server, settings] = usage.runs(run_gateway);
    add_address(usage, server);
    usage.add("--ssh", "HOST:PORT", settings.ssh, parse_host_and_port, "Where to take ssh");
    usage.add("--web", "HOST:PORT", settings.web, parse_host_and_port, "Where to serve the page");
    add_gateway_options(usage, settings);
    usage.add("--data", "DIR", settings.folder, parse_path,
              "For its keys and the guests' names; in your data folder by default");
    usage.add("--max-guests", "N", settings.guests.max_guests, Between<std::size_t>{1, 1'000'000},
              "2000 by default");
    usage.add("--handshake", "SECONDS", settings.guests.handshake_time,
              Between<std::chrono::seconds>{1, 3600},
              "For a connection to say who it is; 60 by default");
    return usage;
}

}  // namespace hanji::cli
