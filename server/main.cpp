#include <csignal>
#include <thread>

#include <CLI/CLI.hpp>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include "common/system/environment.hpp"
#include "common/system/files.hpp"
#include "server/net/data_folder.hpp"
#include "server/net/server.hpp"

namespace hanji::server {
namespace {

constexpr int exit_usage = 2;

struct Options {
    std::string listen = Endpoint{}.text();
    std::string data = data_folder() / "rooms";
    double idle_seconds = 30;
};

void describe(CLI::App& app, Options& options) {
    app.set_version_flag("--version", "hanji-server " HANJI_VERSION);
    app.add_option("--listen", options.listen, "Where to listen; port 0 picks a free one")
        ->type_name("HOST:PORT")
        ->check([](const std::string& text) {
            const auto endpoint = Endpoint::parse(text);
            return endpoint ? std::string() : endpoint.error().message;
        })
        ->capture_default_str();
    app.add_option("--data", options.data, "The folder of the rooms' files")
        ->type_name("DIR")
        ->capture_default_str();
    app.add_option("--idle", options.idle_seconds,
                   "Unload a room that has stood empty for this long")
        ->type_name("SECONDS")
        ->check(CLI::Range(0.0, 1e6).description(""))
        ->capture_default_str();
}

void log_to_stderr(Severity severity, const std::string& message) {
    static const auto logger = spdlog::stderr_color_mt("hanji");
    constexpr std::array levels = {spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                                   spdlog::level::err};
    logger->log(levels.at(static_cast<std::size_t>(severity)), message);
}

void allow_many_connections() {
    if (rlimit files{}; ::getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        ::setrlimit(RLIMIT_NOFILE, &files);
    }
}

Result<> serve(const Options& options) {
    // Threads inherit this mask, which leaves the signals to sigwait() below.
    sigset_t stop_signals;
    sigemptyset(&stop_signals);
    sigaddset(&stop_signals, SIGINT);
    sigaddset(&stop_signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &stop_signals, nullptr);
    // A closed log and a file at its size limit are errors to report, not reasons to die.
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
    allow_many_connections();

    // More threads than cores lets the system share the time when some rooms are very busy.
    Settings settings{.log = log_to_stderr,
                      .idle_time = Duration(std::llround(options.idle_seconds * 1000)),
                      .threads = std::max(4U, std::thread::hardware_concurrency())};
    HANJI_TRY(serve_folder(options.data, settings));
    Server server(std::move(settings));
    HANJI_ASSIGN(const Endpoint wanted, Endpoint::parse(options.listen));
    HANJI_ASSIGN(const Endpoint bound, server.listen(wanted));
    HANJI_TRY(write_file("-", fmt::format("listening on hanji://{}\n", bound.text())));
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
