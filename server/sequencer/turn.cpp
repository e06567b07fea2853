#include "server/sequencer/turn.hpp"

#include "common/wire/command_list.hpp"
#include "proto/wire.pb.h"

namespace hanji::server {

std::chrono::microseconds Turn::clock() const {
    return limits_.stopwatch ? limits_.stopwatch() : std::chrono::microseconds();
}

void Turn::run(Journal& journal, bool only_quick) {
    constexpr std::chrono::milliseconds longest{2};
    // Reading the clock would show in the rate of quick commands.
    const int commands_between_looks = only_quick ? 32 : 1;
    const auto start = clock();
    CommandReader reader(parameters_.message->commands());
    bool may_repeat = true;
    while (outcome_.accepted < parameters_.most && !journal.is_batch_full()) {
        const Seq before = journal.seq();
        const auto has_run = run_next(reader, journal, only_quick);
        if (!has_run) {
            outcome_.refusal = has_run.error();
            outcome_.refusal_made_entry = journal.seq() != before;
        }
        if (!has_run.value_or(false)) break;
        ++outcome_.accepted;
        may_repeat = may_repeat && repeat_put(reader, journal);
        if (outcome_.accepted % commands_between_looks == 0 && clock() - start >= longest) break;
    }
    if (!only_quick) journal.seal_full_batch();
    outcome_.time = clock() - start;
}

Result<bool> Turn::run_next(CommandReader& reader, Journal& journal, bool only_quick) {
    const auto leave_for_later = [&] {
        outcome_.stopped_at_slow_command = true;
        return false;
    };
    const int index = parameters_.first + outcome_.accepted;
    if (outcome_.accepted == 0) HANJI_TRY(limits_.check_room(parameters_.room_bytes));
    const proto::Command* encoded = reader.encoded(index);
    const bool has_block = encoded != nullptr && encoded->has_block();
    if (has_block && only_quick) return leave_for_later();
    if (has_block) HANJI_TRY(limits_.check_block(*encoded));
    const auto read = [&] { return reader.read(index); };
    HANJI_ASSIGN(const Command* command, has_block ? journal.memory().watch(read) : read());

    HANJI_TRY(limits_.check_text(*command));
    if (parameters_.is_halted) return fail("an earlier command was refused");
    const bool is_guarded =
        parameters_.policy.is_protected && journal.is_guarded(*command, author_.name);
    HANJI_TRY(check_permission(parameters_.role, parameters_.policy, command->verb, is_guarded));
    if (only_quick && !journal.is_quick(*command)) return leave_for_later();
    if (RestorePlan::is_needed_for(command->verb)) return restore(*command, journal);
    HANJI_TRY(journal.run(*command, author_, parameters_.now));
    return true;
}

// Dots differ only in place and glyph, so the checks of the first hold for the others.
bool Turn::repeat_put(const CommandReader& reader, Journal& journal) {
    constexpr std::size_t longest_code_point = 4;
    const std::size_t most =
        std::min<std::size_t>(parameters_.most - outcome_.accepted, journal.most_repeats());
    if (most == 0 || limits_.text_bytes < longest_code_point) return true;
    const DotRun run = reader.read_next_dots(static_cast<int>(most), journal.canvas().bounds());
    if (run.dots.empty()) return true;
    if (!journal.repeat_put(run, author_)) return false;
    outcome_.accepted += static_cast<int>(run.dots.size());
    return true;
}

Result<bool> Turn::restore(const Command& command, Journal& journal) {
    if (const auto plan = std::exchange(parameters_.plan, nullptr)) {
        if (!*plan) return fail(plan->error());
        HANJI_TRY(journal.run(**plan, author_, parameters_.now));
        return true;
    }
    HANJI_TRY(journal.check_kind_of_room(command));
    HANJI_ASSIGN(outcome_.plan, RestorePlan::make(command, journal.moment(), journal.seq()));
    return false;
}

}  // namespace hanji::server
