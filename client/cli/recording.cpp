// The commands that play, check, sum up and copy a room's recording.

#include "client/cli/commands.hpp"
#include "client/cli/joining.hpp"
#include "client/cli/options.hpp"
#include "client/embed/fork.hpp"
#include "client/live/threaded_app.hpp"
#include "client/net/credentials.hpp"
#include "client/replay/moments.hpp"
#include "client/replay/player.hpp"
#include "client/report/progress.hpp"
#include "client/report/stats.hpp"
#include "client/screen/terminal_loop.hpp"
#include "common/log/verify.hpp"
#include "common/system/files.hpp"

namespace hanji::cli {
namespace {

struct ReplayArguments {
    RoomPlace room;
    double speed = 1;
    bool verify = false;
};

struct StatsArguments {
    RoomPlace room;
    bool json = false;
};

struct RecoverArguments {
    std::string file;
    std::string target;
};

struct RestoreArguments {
    RoomPlace backup;
    std::string target;
};

struct ForkArguments {
    RoomPlace room;
    std::string target;
    std::string at;
    bool no_history = false;
};

Result<double> parse_speed(const std::string& text) {
    const double speed = parse_decimal(text.substr(0, text.find_last_not_of('x') + 1)).value_or(0);
    if (speed > 0) return std::clamp(speed, PlaybackClock::slowest, PlaybackClock::fastest);
    return fail("{} is no speed; write a number above 0, such as 0.5 or 20", quoted_excerpt(text));
}

/// Runs a long job on a room's log, with progress, and prints what it returns.
Result<> report_on(const RoomPlace& room, const std::function<Result<std::string>(Archive&)>& job) {
    HANJI_ASSIGN(const auto source, open_log(room));
    ProgressArchive archive(*source);
    HANJI_ASSIGN(const std::string text, at_place(describe(room), job(archive)));
    archive.clear();
    return write_file("-", text);
}

Result<> replay(const ReplayArguments& arguments) {
    if (arguments.verify) {
        return report_on(arguments.room, [&](Archive& archive) -> Result<std::string> {
            HANJI_ASSIGN(const Verified found, verify(archive));
            return fmt::format("{}: sound; entries: {}, checkpoints: {}\n",
                               describe(arguments.room), found.entries, found.checkpoints);
        });
    }
    const std::stop_source stop;
    HANJI_ASSIGN(const auto archive, open_log(arguments.room, stop.get_token()));
    const WakeEvent wake;
    ThreadedApp player(
        std::make_unique<Player>(*archive, Player::Options{.speed = arguments.speed}), stop,
        wake.signaller());
    return run_in_terminal(player, wake);
}

Result<> print_stats(const StatsArguments& arguments) {
    return report_on(arguments.room, [&](Archive& archive) -> Result<std::string> {
        HANJI_ASSIGN(const Seq last, archive.last_seq());
        EditStats stats;
        HANJI_TRY(stats.extend(archive, last));
        return arguments.json ? stats_json(stats) : stats_text(stats);
    });
}

Result<> recover(const RecoverArguments& arguments) {
    const std::filesystem::path target =
        arguments.target.empty()
            ? std::filesystem::path(arguments.file).replace_extension().native() +
                  "-recovered.hanji"
            : arguments.target;
    HANJI_ASSIGN(const Salvaged salvaged, recover_room(arguments.file, target));
    for (const std::string& remark : salvaged.remarks)
        fmt::print(stderr, "{}: {}\n", display_name(arguments.file), remark);
    return write_file("-",
                      fmt::format("{}: entries: {}\n", display_name(target), salvaged.entries));
}

Result<> restore(const RestoreArguments& arguments) {
    if (Address::has_scheme(arguments.target))
        return fail("restore needs the room's file, on the server's machine");
    HANJI_ASSIGN(const auto backup, open_log(arguments.backup));
    ProgressArchive archive(*backup);
    HANJI_ASSIGN(const auto kept, restore_room(archive, arguments.target));
    archive.clear();
    return write_file(
        "-",
        fmt::format("{}: restored{}\n", display_name(arguments.target),
                    kept.empty() ? "" : "; the room that was there is now " + display_name(kept)));
}

Result<> fork(const ForkArguments& arguments) {
    const std::string& target = arguments.target;
    std::optional<Address> server;
    // A new file whose name begins with @ is still just that.
    if (std::error_code error;
        Address::has_scheme(target) ||
        (target.starts_with('@') && std::filesystem::exists(target.substr(1), error))) {
        HANJI_ASSIGN(server, find_address(target));
    }
    return report_on(arguments.room, [&](Archive& archive) -> Result<std::string> {
        HANJI_ASSIGN(const Seq last, find_entry(archive, arguments.at));
        const bool with_history = !arguments.no_history;
        HANJI_TRY(server ? fork_room(archive, last, with_history, *server)
                         : fork_room(archive, last, with_history, target));
        return "";
    });
}

}  // namespace

Usage replay_command() {
    Usage usage{"replay",
                "Play a room's recording, or check it",
                {"hanji replay plan.hanji --speed 10", "hanji replay plan.hanji --verify"}};
    auto& arguments = usage.runs(replay);
    add_room(usage, arguments.room);
    usage.add("--speed", "X", arguments.speed, parse_speed, "Times as fast as it happened");
    usage.add_flag("--verify", arguments.verify, "Check the whole log against its checkpoints")
        .excludes = {"--speed"};
    return usage;
}

Usage stats_command() {
    Usage usage{"stats", "Sum up who drew what, when and where", {"hanji stats plan.hanji"}};
    auto& arguments = usage.runs(print_stats);
    add_room(usage, arguments.room);
    usage.add_flag("--json", arguments.json, "One JSON object");
    return usage;
}

Usage recover_command() {
    Usage usage{"recover",
                "Copy what is sound in a damaged room",
                {"hanji recover plan.hanji rescued.hanji"}};
    auto& arguments = usage.runs(recover);
    usage.add("FILE", "", arguments.file, "It is left as it is").is_required = true;
    usage.add("NEW", "", arguments.target, "The file to make; FILE-recovered.hanji by default");
    return usage;
}

Usage restore_command() {
    Usage usage{"restore",
                "Put a backup in the place of a room",
                {"hanji restore backup.hanji rooms/plan.hanji"}};
    auto& arguments = usage.runs(restore);
    usage.add("BACKUP", "", arguments.backup, parse_room_place, "It is left as it is").is_required =
        true;
    usage.add("FILE", "", arguments.target, "The room's file, which is kept as FILE.replaced")
        .is_required = true;
    return usage;
}

Usage fork_command() {
    Usage usage{"fork",
                "Copy a room, even a live one; this is the backup",
                {"hanji fork hanji://localhost/plan backup.hanji",
                 "hanji fork plan.hanji hanji://localhost/plan",
                 "hanji fork plan.hanji clean.hanji --at draft --no-history"}};
    auto& arguments = usage.runs(fork);
    add_room(usage, arguments.room);
    usage.add("NEW", "", arguments.target, "The file to make, or the address of a new room")
        .is_required = true;
    usage.add("--at", "SEQ", arguments.at, "The last entry or mark to copy");
    usage.add_flag("--no-history", arguments.no_history, "Copy only the canvas");
    return usage;
}

}  // namespace hanji::cli
