// The commands that play, check, sum up and copy a room's recording.

#include "client/bot/progress.hpp"
#include "client/cli/commands.hpp"
#include "client/embed/fork.hpp"
#include "client/replay/moments.hpp"
#include "client/replay/player.hpp"
#include "client/report/stats.hpp"
#include "client/screen/terminal_loop.hpp"
#include "common/log/verify.hpp"
#include "common/system/files.hpp"

namespace hanji::cli {
namespace {

/// Runs a long job on a room's log, with progress, and prints what it returns.
Result<> report_on(const RoomPlace& room, const std::function<Result<std::string>(Archive&)>& job) {
    HANJI_ASSIGN(const auto source, open_archive(room));
    ProgressArchive archive(*source);
    HANJI_ASSIGN(const std::string text, at_place(describe(room), job(archive)));
    archive.clear();
    return write_file("-", text);
}

}  // namespace

Result<> replay(const ReplayArguments& arguments) {
    if (arguments.verify) {
        return report_on(arguments.room, [&](Archive& archive) -> Result<std::string> {
            HANJI_ASSIGN(const Verified found, verify(archive));
            return fmt::format("{}: sound; entries: {}, checkpoints: {}\n",
                               describe(arguments.room), found.entries, found.checkpoints);
        });
    }
    HANJI_ASSIGN(const auto archive, open_archive(arguments.room));
    Player player(*archive, {.speed = arguments.speed});
    return run_in_terminal(player, Doorbell());
}

Result<> print_stats(const StatsArguments& arguments) {
    return report_on(arguments.room, [&](Archive& archive) -> Result<std::string> {
        HANJI_ASSIGN(const Seq last, archive.last_seq());
        Survey survey;
        HANJI_TRY(survey.extend(archive, last));
        return arguments.json ? stats_json(survey) : stats_text(survey);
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

Result<> fork(const ForkArguments& arguments) {
    return report_on(arguments.room, [&](Archive& archive) -> Result<std::string> {
        HANJI_ASSIGN(const Seq last, find_entry(archive, arguments.at));
        HANJI_TRY(fork_room(archive, last, !arguments.no_history, arguments.target));
        return "";
    });
}

}  // namespace hanji::cli
