#include "client/editor/room_events.hpp"

#include <ranges>

#include "client/editor/context.hpp"
#include "client/editor/dialogs/dialogs.hpp"
#include "common/base/overloaded.hpp"
#include "common/text/names.hpp"

namespace hanji::editor {
namespace {

void move_along(const Entry& entry, Context& context) {
    const bool is_by_me = is_same_person(entry.author, context.options().name);
    // One's own edits were followed when they were made.
    if (is_by_me && (entry.effect == Effect::write || context.typing.take_return())) return;
    if (const auto* moves = entry.rearrangement_of(context.studio.plane())) context.follow(*moves);
}

void take_in_entry(const Entry& entry, Context& context, bool chat_is_shown) {
    const std::string& me = context.options().name;
    const bool is_by_me = is_same_person(entry.author, me);
    const bool is_my_step = is_same_person(entry.step_author, me);
    const bool undone = entry.effect == Effect::undo;
    // An undo on another frame would go unseen.
    if (const auto frame = entry.only_frame(); frame && is_by_me && !entry.step_author.empty())
        context.studio.go_to({context.studio.plane().layer, *frame});
    move_along(entry, context);
    if (entry.command.verb == Verb::say) {
        if (!chat_is_shown)
            context.notices.tell(fmt::format("{}: {}", entry.author, entry.command.text));
    } else if (!is_by_me && is_my_step) {
        context.notices.tell(
            fmt::format("{} {} your step", entry.author, undone ? "undid" : "redid"));
        context.typing.take_word_starts();
    } else if (is_by_me && !entry.step_author.empty() && !is_my_step) {
        context.notices.tell(
            fmt::format("You {} {}'s step", undone ? "undid" : "redid", entry.step_author));
    }
}

void tell_of(const Rewound& rewound, Context& context) {
    std::vector<std::string> paragraphs = {sentence(rewound.text())};
    if (rewound.before) {
        context.clipboard.hold(*rewound.before);
        paragraphs.push_back(
            fmt::format("The picture as you last saw it is on the clipboard. {} pastes it.",
                        context.key_of("paste-clipboard")));
    }
    open_message(context, "Edits may be missing", paragraphs);
}

bool asks_for_invite(const Query& query) {
    const auto* order = std::get_if<Order>(&query);
    return order != nullptr && std::holds_alternative<order::Invite>(*order);
}

}  // namespace

bool is_noteworthy(const Entry& entry) {
    bool moves_cells = false;
    entry.for_each_edit([&](PlaneId, const Diff&, const Rearrangement* rearrangement) {
        moves_cells = moves_cells || (rearrangement != nullptr && !rearrangement->stages.empty());
    });
    return moves_cells || entry.command.verb == Verb::say || !entry.step_author.empty();
}

void take_in(const RoomEvent& event, Context& context, bool chat_is_shown) {
    const Overloaded take{
        [&](const Entry& entry) { take_in_entry(entry, context, chat_is_shown); },
        [&](const Refusal& refusal) { context.notices.warn(refusal.cause.message); },
        [](const Snapshot&) {},
        [&](const Rewound& rewound) { tell_of(rewound, context); },
        [&](const RoomWarning& warning) {
            open_message(context, "Edits may be missing", {sentence(warning.text)});
        },
    };
    std::visit(take, event);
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

}  // namespace hanji::editor
