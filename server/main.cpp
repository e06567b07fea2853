#include <csignal>
#include <thread>

#include <CLI/CLI.hpp>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include "common/system/environment.hpp"
#include "common/system/files.hpp"
#include "server/net/data_folder.hpp"
#include "server/net/server.hpp"

namespace hanji::server {
namespace {

constexpr int exit_usage = 2;

struct Options {
    Endpoint listen;
    std::optional<Endpoint> advertise;
    std::optional<Endpoint> metrics;
    std::string data = data_folder() / "rooms";
    bool is_private = false;
    std::string certificate;
    std::string key;
    bool new_invite = false;
    std::string invite_file;
    Settings settings;
};

template <class Target>
void add_endpoint(CLI::App& app, const char* name, Target& target, const char* summary) {
    const auto store = [name, &target](const std::string& text) {
        const auto endpoint = Endpoint::parse(text);
        if (!endpoint) throw CLI::ValidationError(name, endpoint.error().message);
        target = *endpoint;
    };
    app.add_option_function<std::string>(name, store, summary)->type_name("HOST:PORT");
}

void add_limits(CLI::App& app, Settings& settings) {
    const auto add_count = [&](const char* name, std::size_t& target, std::size_t most,
                               const char* summary) {
        return app.add_option(name, target, summary)
            ->type_name("N")
            ->capture_default_str()
            ->group("Limits")
            ->check(CLI::Range(std::size_t{target == 0 ? 0U : 1U}, most).description(""));
    };
    const auto add_bytes = [&](const char* name, std::size_t& target, std::size_t most,
                               const char* summary) {
        add_count(name, target, most, summary)
            ->type_name("BYTES")
            ->transform(CLI::AsSizeValue(false).description(""));
    };
    const auto add_time = [&](const char* name, Duration& target, const char* summary) {
        app.add_option_function<double>(
               name, [&target](double seconds) { target = Duration(std::llround(seconds * 1000)); },
               summary)
            ->type_name("SECONDS")
            ->default_str(std::to_string(target.count() / 1000))
            ->group("Limits")
            ->check(CLI::Range(0.0, 1e6).description(""));
    };
    constexpr std::size_t plenty = std::size_t{1} << 50;
    add_bytes("--max-frame", settings.room.frame_bytes, max_server_frame_bytes,
              "A frame from a client");
    add_bytes("--max-unpacked", settings.room.unpacked_bytes, plenty,
              "A pasted block, once it is unpacked");
    add_bytes("--max-text", settings.room.text_bytes, max_text_bytes, "The text of a command");
    add_bytes("--max-name", settings.max_name_bytes, max_person_name_bytes, "A person's name");
    add_bytes("--max-room-size", settings.room.stored_bytes, plenty, "A room's file");
    add_count("--max-connections", settings.max_connections, plenty, "Connections at once");
    add_count("--max-rooms", settings.max_rooms, plenty, "Rooms in the folder");
    add_count("--max-rate", settings.room.commands_per_second, plenty,
              "Commands a second from a connection; 0 is any");
    add_time("--handshake", settings.handshake_time, "For a new connection to say who it is");
    add_time("--idle", settings.idle_time, "Until an empty room is unloaded");
}

void describe(CLI::App& app, Options& options) {
    app.set_version_flag("--version", "hanji-server " HANJI_VERSION);
    add_endpoint(app, "--listen", options.listen,
                 "127.0.0.1:7437 by default; port 0 picks a free one");
    app.add_option("--data", options.data, "The folder of the rooms' files")
        ->type_name("DIR")
        ->capture_default_str();
    app.add_flag("--private", options.is_private,
                 "Use TLS and invites, as any listener beyond loopback does");
    add_endpoint(app, "--advertise", options.advertise,
                 "Where invites lead, if not to where it listens");
    auto* certificate =
        app.add_option("--certificate", options.certificate, "A PEM file, in place of its own")
            ->type_name("FILE");
    app.add_option("--key", options.key, "That certificate's key, if it is apart")
        ->type_name("FILE")
        ->needs(certificate);
    app.add_flag("--new-invite", options.new_invite, "Replace the operator's invite");
    app.add_option("--invite-file", options.invite_file,
                   "Write a new operator's invite here, not to stdout")
        ->type_name("FILE");
    add_endpoint(app, "--metrics", options.metrics,
                 "Answer /metrics and /healthz there, on loopback");
    add_limits(app, options.settings);
    app.footer(
        "Examples:\n  hanji-server --data rooms\n  hanji-server --listen 0.0.0.0:7437 "
        "--max-room-size 500M");
}

void log_to_stderr(Severity severity, const std::string& message) {
    static const auto logger = spdlog::stderr_color_mt("hanji");
    constexpr std::array levels = {spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                                   spdlog::level::err};
    logger->log(levels.at(static_cast<std::size_t>(severity)), message);
}

/// Returns the signals that ask the server to stop. Threads inherit their mask, which leaves them
/// to sigwait().
sigset_t prepare_process() {
    sigset_t stop_signals;
    sigemptyset(&stop_signals);
    sigaddset(&stop_signals, SIGINT);
    sigaddset(&stop_signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &stop_signals, nullptr);
    // A closed log and a file at its size limit are errors to report, not reasons to die.
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
    allow_many_descriptors();
    return stop_signals;
}

/// The line for stdout, if there is one. Only a digest is kept, so an invite can be shown only
/// once.
Result<std::string> invite_operator(Keyring& keyring, const Options& options) {
    if (keyring.has_operator() && !options.new_invite) {
        log_to_stderr(Severity::info,
                      "the operator's invite is as before; --new-invite replaces it");
        return "";
    }
    HANJI_ASSIGN(const std::string invite, keyring.invite_operator());
    if (options.invite_file.empty()) return fmt::format("operator's invite: {}\n", invite);
    HANJI_TRY(write_file(options.invite_file, invite + '\n', {.secret = true}));
    return "";
}

Result<> serve(const Options& options) {
    const sigset_t stop_signals = prepare_process();
    Settings settings = options.settings;
    settings.log = log_to_stderr;
    // More threads than cores lets the system share the time when some rooms are very busy.
    settings.threads = std::max(4U, std::thread::hardware_concurrency());
    HANJI_TRY(serve_folder(options.data, settings));
    HANJI_ASSIGN(const bool local, is_loopback(options.listen));
    if (options.is_private || !local || !options.certificate.empty()) {
        HANJI_ASSIGN(settings.privacy,
                     Privacy::in_folder(options.data, options.certificate, options.key));
    }

    Server server(settings);
    HANJI_ASSIGN(const Endpoint bound, server.listen(options.listen, options.advertise));
    std::string lines = fmt::format("listening on hanji://{}\n", bound.text());
    if (options.metrics) {
        HANJI_ASSIGN(const Endpoint monitored, server.monitor(*options.metrics));
        lines += fmt::format("metrics on http://{}/metrics\n", monitored.text());
    }
    HANJI_ASSIGN(const std::string invite,
                 settings.privacy ? invite_operator(*settings.privacy->keyring, options) : "");
    HANJI_TRY(write_file("-", lines + invite));
    log_to_stderr(Severity::info, "rooms are in " + display_name(options.data));

    int received = 0;
    sigwait(&stop_signals, &received);
    log_to_stderr(Severity::info, "stopping");
    return {};
}

int run(int argc, char** argv) {
    CLI::App app("Serves Hanji rooms.", "hanji-server");
    Options options;
    describe(app, options);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? EXIT_SUCCESS : exit_usage;
    }
    const auto served = serve(options);
    if (!served) fmt::print(stderr, "hanji-server: {}\n", served.error().message);
    return served ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace
}  // namespace hanji::server

int main(int argc, char** argv) try {
    return hanji::server::run(argc, argv);
} catch (const std::exception& error) {
    std::ignore = std::fprintf(stderr, "hanji-server: %s\n", error.what());
    return EXIT_FAILURE;
}
