#include "client/editor/room_events.hpp"

#include <ranges>

#include "client/editor/dialogs/dialogs.hpp"
#include "common/base/overloaded.hpp"
#include "common/drawing/table.hpp"

namespace hanji::editor {
namespace {

/// Keeps the cursor on the cell that it was on, when somebody inserts or deletes a line before it.
void move_along(const Command& command, Context& context) {
    if (!check_arguments(command)) return;
    context.cursor.move_with_cells(command);
    context.typing.forget_last_glyph();
}

void take_in(const Entry& entry, Context& context) {
    const std::string& me = context.options.name;
    const bool undone = entry.effect == Effect::undo;
    if (entry.command.verb == Verb::say) {
        if (!context.side_pane_open)
            context.notices.tell(fmt::format("{}: {}", entry.author, entry.command.text));
    } else if (entry.command.verb == Verb::insert || entry.command.verb == Verb::remove) {
        if (entry.author != me && !context.gesture) move_along(entry.command, context);
    } else if (entry.author != me && entry.step_author == me) {
        context.notices.tell(
            fmt::format("{} {} your step", entry.author, undone ? "undid" : "redid"));
        context.typing.take_word_starts();
    } else if (entry.author == me && !entry.step_author.empty() && entry.step_author != me) {
        context.notices.tell(
            fmt::format("You {} {}'s step", undone ? "undid" : "redid", entry.step_author));
    }
}

bool asks_for_invite(const Query& query) {
    const auto* order = std::get_if<Order>(&query);
    return order != nullptr && std::holds_alternative<order::Invite>(*order);
}

void show_answer(const AnsweredQuery& answered, Context& context) {
    const Result<std::string>& answer = answered.text;
    if (!answer) return context.notices.warn(answer.error().message);
    std::vector<std::string> lines;
    for (const auto line : std::views::split(*answer, '\n'))
        lines.emplace_back(line.begin(), line.end());
    if (!lines.empty() && lines.back().empty()) lines.pop_back();
    if (lines.size() == 1 && asks_for_invite(answered.query))
        return open_invite(context, lines.front());
    if (lines.size() > 1 || answer->find('\t') != std::string::npos)
        return open_text(context, "Answer", std::move(lines));
    context.notices.tell(lines.empty() ? "Done" : fmt::format("» {}", lines.front()));
}

}  // namespace

bool is_noteworthy(const Entry& entry) {
    const Verb verb = entry.command.verb;
    return verb == Verb::say || verb == Verb::insert || verb == Verb::remove ||
           (!entry.step_author.empty() && entry.step_author != entry.author);
}

void follow_stats(Context& context) {
    const auto stats = context.shows_stats() ? context.workspace.stats(context.room.seq) : nullptr;
    context.stats = stats.value_or(nullptr);
    if (stats) return;
    context.shading = Shading::plain;
    context.notices.warn(stats.error().message);
}

void take_in_room_events(Context& context) {
    const Overloaded take{
        [&](const Entry& entry) { take_in(entry, context); },
        [&](const Refusal& refusal) { context.notices.warn(refusal.cause.message); },
        [&](const Snapshot& snapshot) {
            if (snapshot.rewound)
                context.notices.warn("The room was replaced by another copy of it");
        },
    };
    for (const RoomEvent& event : context.handle.take_events()) std::visit(take, event);
    for (const auto& answer : context.workspace.take_answers()) show_answer(answer, context);
}

}  // namespace hanji::editor
