#include <csignal>
#include <thread>

#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include "common/net/interfaces.hpp"
#include "common/system/files.hpp"
#include "common/system/memory.hpp"
#include "common/system/stop_signals.hpp"
#include "server/cli/options.hpp"
#include "server/net/server.hpp"
#include "server/postgres/postgres_catalog.hpp"
#include "server/sqlite/folder_catalog.hpp"

namespace hanji::server {
namespace {

void log_to_stderr(Severity severity, const std::string& message) {
    static const auto logger = spdlog::stderr_color_mt("hanji");
    constexpr std::array levels = {spdlog::level::info, spdlog::level::warn, spdlog::level::err};
    logger->log(levels.at(static_cast<std::size_t>(severity)), message);
}

void prepare_process() {
    // Make a write to a closed pipe, or past the file size limit, fail instead of killing us.
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
    allow_many_descriptors();
    keep_little_free_memory();
}

/// Returns the operator's new invite to print, or "" if the old one stays. That one cannot be shown
/// again, since only its digest is stored.
Result<std::string> invite_operator(AccessStore& access, const Options& options) {
    HANJI_ASSIGN(const std::string invite, access.invite_operator(options.new_invite));
    if (invite.empty()) {
        log_to_stderr(Severity::info,
                      "the operator has an invite already; --new-invite replaces it");
        return "";
    }
    if (options.invite_file.empty()) return fmt::format("operator's invite: {}\n", invite);
    HANJI_TRY(write_file(options.invite_file, invite + '\n', {.secret = true}));
    return "";
}

// These two complete the settings, and return where the rooms are.

Result<std::string> use_folder(const Options& options, bool is_private, Settings& settings) {
    HANJI_ASSIGN(settings.catalog, FolderCatalog::open(options.data, options.max_rooms));
    if (is_private) {
        HANJI_ASSIGN(settings.privacy,
                     Privacy::in_folder(options.data, {options.certificate, options.key}));
    }
    return display_name(options.data);
}

Result<std::string> use_database(const Options& options, bool is_private, Settings& settings) {
    const auto warn = std::bind_front(log_to_stderr, Severity::warning);
    HANJI_ASSIGN(
        const auto catalog,
        at_place("--store", PostgresCatalog::open(*options.store, options.max_rooms, warn)));
    settings.catalog = catalog;
    settings.clock_ahead = catalog->clock_ahead();
    if (is_private) {
        HANJI_ASSIGN(settings.privacy, catalog->privacy({options.certificate, options.key}));
    }
    return catalog->description();
}

}  // namespace

Result<> serve(const Options& options) {
    const StopSignals stop_signals;
    prepare_process();
    Settings settings = options.settings;
    settings.log = log_to_stderr;
    // At least four, however few the cores: only one small commit for each two of these threads
    // can run without waking another.
    settings.threads = std::max(4U, std::thread::hardware_concurrency());
    HANJI_ASSIGN(const bool local, is_loopback(options.listen));
    const bool is_private = options.is_private || !local || !options.certificate.empty();
    HANJI_ASSIGN(const std::string place,
                 (options.store ? use_database : use_folder)(options, is_private, settings));
    if (is_private && !settings.privacy->warning.empty())
        log_to_stderr(Severity::warning, settings.privacy->warning);

    Server server(settings);
    HANJI_ASSIGN(const Endpoint bound, server.listen(options.listen, options.advertise));
    if (options.store) HANJI_TRY(server.enrol(options.node_address.value_or(from_outside(bound))));
    std::string lines = fmt::format("listening on hanji://{}\n", bound.text());
    if (options.metrics) {
        HANJI_ASSIGN(const Endpoint monitored, server.monitor(*options.metrics));
        lines += fmt::format("metrics on http://{}/metrics\n", monitored.text());
    }
    HANJI_ASSIGN(const std::string invite,
                 settings.privacy ? invite_operator(*settings.privacy->access, options) : "");
    HANJI_TRY(write_file("-", lines + invite));
    log_to_stderr(Severity::info, "rooms are in " + place);

    stop_signals.wait();
    log_to_stderr(Severity::info, "stopping");
    return {};
}

}  // namespace hanji::server
