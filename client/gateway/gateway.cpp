#include "client/gateway/gateway.hpp"

#include <thread>

#include <boost/asio/ip/host_name.hpp>

#include "client/net/credentials.hpp"
#include "client/ssh/connection.hpp"
#include "client/web/connection.hpp"
#include "common/net/interfaces.hpp"
#include "common/net/listener.hpp"
#include "common/system/files.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

namespace asio = boost::asio;

/// Without invites, whoever reaches the gateway would own every room.
Result<> check_invites_are_needed(const GatewaySettings& settings) {
    if (!settings.guests.fingerprint.empty()) return {};
    bool is_local = !settings.is_behind_proxy && !settings.url;
    for (const auto& endpoint : {settings.ssh, settings.web}) {
        HANJI_ASSIGN(const bool is_this_local, endpoint ? is_loopback(*endpoint) : true);
        is_local = is_local && is_this_local;
    }
    if (is_local) return {};
    return fail(
        "beyond loopback or behind a proxy, a gateway needs a server with invites; start that with "
        "--private, and give an invite as the address");
}

Result<Certificate> certificate_for(const GatewaySettings& settings) {
    if (!settings.certificate.empty()) {
        HANJI_ASSIGN(const std::string pem,
                     read_file(settings.certificate, Certificate::max_pem_bytes));
        HANJI_ASSIGN(
            const std::string key,
            settings.key.empty() ? pem : read_file(settings.key, Certificate::max_pem_bytes));
        return at_place(display_name(settings.certificate), Certificate::load(pem, key));
    }
    const std::filesystem::path file = settings.folder / "certificate.pem";
    HANJI_ASSIGN(const std::string pem, read_or_make_secret(file, [] {
                     return Certificate::generate_pem(Certificate::KeyKind::p256);
                 }));
    return at_place(display_name(file), Certificate::load(pem, pem));
}

Result<web::Site> site_for(const GatewaySettings& settings, const Endpoint& endpoint) {
    boost::system::error_code ignored;
    const std::string machine = ascii_lower(asio::ip::host_name(ignored));
    web::Site site{.url = settings.url,
                   .host_names = {ascii_lower(endpoint.host), ascii_lower(settings.host), machine,
                                  machine + ".local"},
                   .is_behind_proxy = settings.is_behind_proxy};
    HANJI_ASSIGN(const bool is_local, is_loopback(endpoint));
    if (!settings.certificate.empty() || (!is_local && !settings.is_behind_proxy)) {
        HANJI_ASSIGN(site.certificate, certificate_for(settings));
    }
    return site;
}

}  // namespace

struct Gateway::Parts {
    explicit Parts(GatewaySettings chosen)
        : settings(std::move(chosen)), runtime(settings.guests) {}

    /// Each connection gets a strand of its own, and `serve` runs there.
    Listener::Handlers serving(const std::function<void(Socket)>& serve) {
        return {[this] { return runtime.make_strand(); },
                [serve](Socket socket) {
                    const auto executor = socket.get_executor();
                    asio::post(executor, [serve, socket = std::move(socket)]() mutable {
                        serve(std::move(socket));
                    });
                },
                [this](const std::string& cause) {
                    settings.guests.log("cannot accept connections: " + cause);
                }};
    }

    /// Running out of memory or threads for one guest must not end the others, or the host's
    /// editor.
    void run_handlers() {
        while (!runtime.network.stopped()) {
            try {
                runtime.network.run();
            } catch (const std::exception& error) {
                settings.guests.log(fmt::format("work for a guest has failed: {}", error.what()));
            }
        }
    }

    /// Where guests reach one of the listeners.
    Endpoint advertised(const Endpoint& listening) const {
        return settings.host.empty() ? from_outside(listening)
                                     : Endpoint{settings.host, listening.port};
    }

    GatewaySettings settings;
    std::unique_ptr<ssh::Keys> keys;
    web::Site site;
    guest::Runtime runtime;
    asio::any_io_executor strand = runtime.make_strand();
    Listener ssh_listener{
        strand, serving([this](Socket socket) { ssh::serve(runtime, *keys, std::move(socket)); })};
    Listener web_listener{
        strand, serving([this](Socket socket) { web::serve(runtime, site, std::move(socket)); })};
    std::vector<std::jthread> threads;
};

Gateway::Gateway() = default;

Gateway::~Gateway() {
    stop({"the gateway is stopping", ErrorKind::unavailable});
}

Result<std::unique_ptr<Gateway>> Gateway::start(GatewaySettings given) {
    HANJI_TRY(check_invites_are_needed(given));
    auto gateway = std::make_unique<Gateway>();
    gateway->parts_ = std::make_unique<Parts>(std::move(given));
    Parts& parts = *gateway->parts_;
    GatewaySettings& settings = parts.settings;
    if (settings.ssh) {
        HANJI_ASSIGN(parts.keys, ssh::Keys::open(settings.folder));
        HANJI_ASSIGN(settings.ssh->port, parts.ssh_listener.open(*settings.ssh, "--ssh"));
    }
    if (settings.web) {
        HANJI_ASSIGN(parts.site, site_for(settings, *settings.web));
        HANJI_ASSIGN(settings.web->port, parts.web_listener.open(*settings.web, "--web"));
    }
    parts.runtime.ways_in = std::bind_front(&Gateway::ways_in, gateway.get());
    // At least four, so that one guest's heavy preview does not hold up the others.
    for (unsigned count = std::max(4U, std::thread::hardware_concurrency()); count > 0; --count)
        parts.threads.emplace_back([&parts] { parts.run_handlers(); });
    return gateway;
}

const std::optional<Endpoint>& Gateway::ssh_endpoint() const {
    return parts_->settings.ssh;
}

std::string Gateway::host_fingerprint() const {
    return parts_->keys ? parts_->keys->host_fingerprint() : "";
}

std::string Gateway::web_url() const {
    const GatewaySettings& settings = parts_->settings;
    if (!settings.web) return {};
    if (settings.url) return settings.url->text;
    return fmt::format("{}://{}/", parts_->site.certificate ? "https" : "http",
                       parts_->advertised(*settings.web).text());
}

std::vector<editor::WayIn> Gateway::ways_in(const std::string& invite) const {
    std::vector<editor::WayIn> ways;
    const auto address = Address::parse(invite);
    if (!address) return ways;
    const GatewaySettings& settings = parts_->settings;
    if (settings.web) {
        const bool is_own_certificate = parts_->site.certificate && settings.certificate.empty();
        ways.push_back({is_own_certificate
                            ? "In a browser, which will warn that it does not know the certificate:"
                            : "In a browser:",
                        fmt::format("{}{}#{}", web_url(), address->room, address->token)});
    }
    if (settings.ssh) {
        const Endpoint endpoint = parts_->advertised(*settings.ssh);
        ways.push_back({fmt::format("By ssh, with the host key {}:", host_fingerprint()),
                        fmt::format("ssh -p {} {}.{}@{}", endpoint.port, address->room,
                                    address->token, endpoint.host)});
    }
    return ways;
}

void Gateway::stop(Error farewell) {
    if (!parts_ || parts_->threads.empty()) return;
    parts_->runtime.farewell = std::move(farewell);
    parts_->runtime.stopping.request_stop();
    asio::post(parts_->strand, [this] {
        parts_->ssh_listener.close();
        parts_->web_listener.close();
    });
    // Each connection ends within a few seconds, and the threads then run out of work.
    parts_->threads.clear();
}

}  // namespace hanji
