#include "client/cli/shared_gateway.hpp"

#include "client/cli/gateway_options.hpp"

namespace hanji::cli {

void add_sharing_by_gateway(Usage& usage, GatewaySettings& settings) {
    const auto parse = [](const std::string& text) {
        return text.empty() ? Endpoint{""} : parse_host_and_port(text);
    };
    const auto add = [&](const char* name, std::optional<Endpoint>& endpoint, const char* summary) {
        Option& option = usage.add(name, "HOST:PORT", endpoint, parse, summary);
        option.needs = {"--share"};
        option.may_lack_value = true;
    };
    add("--ssh", settings.ssh, "Let friends in by ssh too; HOST:PORT may be left out");
    add("--web", settings.web, "Let them in with a browser; likewise");
    add_gateway_options(usage, settings);
}

Result<std::unique_ptr<Gateway>> start_shared_gateway(GatewaySettings settings,
                                                      const Sharing& sharing,
                                                      const JoinedRoom& room) {
    if (!settings.ssh && !settings.web) return nullptr;
    settings.guests.server = room.shared_at().server;
    settings.guests.fingerprint = room.shared_at().fingerprint;
    if (sharing.advertise) settings.host = sharing.advertise->host;
    allow_many_descriptors();

    // The usual ports are those after the server's. If one is taken, any free ones will do.
    const auto start = [&](bool on_usual_ports) {
        GatewaySettings complete = settings;
        for (std::uint16_t port = default_port; auto* endpoint : {&complete.ssh, &complete.web}) {
            ++port;
            if (*endpoint && (*endpoint)->host.empty())
                *endpoint = {sharing.listen ? sharing.listen->host : "0.0.0.0",
                             on_usual_ports ? port : std::uint16_t{}};
        }
        return Gateway::start(std::move(complete));
    };
    auto gateway = start(/*on_usual_ports=*/true);
    return gateway ? std::move(gateway) : start(/*on_usual_ports=*/false);
}

}  // namespace hanji::cli
