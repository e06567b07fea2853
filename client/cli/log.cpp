// The commands that list a room's entries.

#include <thread>

#include <unistd.h>

#include "client/cli/commands.hpp"
#include "client/cli/joining.hpp"
#include "client/cli/options.hpp"
#include "client/replay/entry_text.hpp"
#include "client/replay/moments.hpp"
#include "client/report/entry_json.hpp"
#include "client/report/progress.hpp"
#include "common/log/log_reader.hpp"
#include "common/system/environment.hpp"
#include "common/system/files.hpp"
#include "common/system/wake_event.hpp"
#include "common/text/names.hpp"

namespace hanji::cli {
namespace {

struct LogArguments {
    RoomPlace room;
    bool json = false;
    std::string author;
    std::string from;
    std::string to;
};

struct WatchArguments {
    RoomPlace room;
    std::string from;
};

/// Writes to stdout in large pieces.
class BufferedStdout {
public:
    Result<> add(std::string_view line) {
        constexpr std::size_t flush_bytes = std::size_t{64} * 1024;
        held_ += line;
        return held_.size() < flush_bytes ? Result<>() : flush();
    }
    Result<> flush() { return write_file("-", std::exchange(held_, {})); }

private:
    std::string held_;
};

std::string entry_line(const Entry& entry) {
    return fmt::format("{}\t{}\t{}\t{}\n", entry.seq, iso_time(entry.time), entry.author,
                       describe_command(entry));
}

/// The entry before the one that --from names. The next entry to come may be named too.
Result<Seq> entry_before(Archive& archive, const std::string& from) {
    HANJI_ASSIGN(const Seq last, archive.last_seq());
    if (from == std::to_string(last + 1)) return last;
    HANJI_ASSIGN(const Seq first, find_entry(archive, from));
    return std::max<Seq>(first, 1) - 1;
}

Result<> list_entries(Archive& archive, const LogArguments& arguments) {
    HANJI_ASSIGN(const Seq after,
                 arguments.from.empty() ? 0 : entry_before(archive, arguments.from));
    HANJI_ASSIGN(const Seq last, find_entry(archive, arguments.to));
    BufferedStdout lines;
    auto listed = for_each_entry(archive, after, last, [&](const Entry& entry) {
        if (!arguments.author.empty() && !is_same_person(entry.author, arguments.author))
            return Result<>();
        return lines.add(arguments.json ? entry_json(entry) : entry_line(entry));
    });
    HANJI_TRY(lines.flush());
    return listed;
}

Result<> follow(Archive& archive, const std::string& from, const std::function<void()>& wait) {
    HANJI_ASSIGN(const Seq after, from.empty() ? archive.last_seq() : entry_before(archive, from));
    BufferedStdout lines;
    for (LogReader reader(archive, after);;) {
        const auto entry = reader.next();
        if (entry && *entry != nullptr) {
            HANJI_TRY(lines.add(entry_json(**entry)));
            continue;
        }
        HANJI_TRY(lines.flush());
        if (!entry) return fail(entry.error());
        wait();
    }
}

Result<> print_log(const LogArguments& arguments) {
    HANJI_ASSIGN(const auto archive, open_log(arguments.room));
    ProgressArchive reported(*archive);
    // On a terminal, the lines are their own sign of progress.
    return at_place(describe(arguments.room),
                    list_entries(::isatty(STDOUT_FILENO) != 0 ? *archive : reported, arguments));
}

Result<> watch(const WatchArguments& arguments) {
    if (!std::holds_alternative<Address>(arguments.room)) {
        HANJI_ASSIGN(const auto archive, open_log(arguments.room));
        // Poll, because a commit shows only in SQLite's shared memory, which inotify cannot watch.
        return at_place(describe(arguments.room), follow(*archive, arguments.from, [] {
                            std::this_thread::sleep_for(Duration(50));
                        }));
    }
    const WakeEvent wake;
    ClientOptions options;
    options.name = login_name();
    options.watch_only = true;
    options.offline_limit = std::chrono::years(1);
    options.on_change = wake.signaller();
    HANJI_ASSIGN(JoinedRoom room, join_room(arguments.room, std::move(options)));
    // Reading the log, and not the client's events, leaves no gap however slow stdout is.
    Seq seen = 0;
    return at_place(describe(arguments.room), follow(room.client().archive(), arguments.from, [&] {
                        for (RoomView view = room.client().view();
                             view.connection != Connection::ended; view = room.client().view()) {
                            if (std::exchange(seen, view.seq) != view.seq) return;
                            wake.wait_with(-1);
                        }
                    }));
}

}  // namespace

Usage log_command() {
    Usage usage{"log",
                "List a room's entries",
                {"hanji log plan.hanji", "hanji log plan.hanji --json --author ann --from 100"}};
    auto& arguments = usage.runs(print_log);
    add_room(usage, arguments.room);
    usage.add_flag("--json", arguments.json, "A line of JSON for each entry");
    usage.add("--author", "NAME", arguments.author, "Only this person's entries");
    usage.add("--from", "SEQ", arguments.from, "The first entry or mark");
    usage.add("--to", "SEQ", arguments.to, "The last entry or mark");
    return usage;
}

Usage watch_command() {
    Usage usage{"watch",
                "Follow a room's log, as JSON lines",
                {"hanji watch hanji://localhost/plan --from 1"}};
    auto& arguments = usage.runs(watch);
    add_room(usage, arguments.room);
    usage.add("--from", "SEQ", arguments.from,
              "The first entry or mark; the next to come by default");
    return usage;
}

}  // namespace hanji::cli
