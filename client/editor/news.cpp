#include "client/editor/news.hpp"

#include <ranges>

#include "client/editor/dialogs.hpp"
#include "common/base/overloaded.hpp"

namespace hanji::editor {
namespace {

void take_in(const Entry& entry, State& state) {
    const std::string& me = state.options.name;
    const bool undone = entry.effect == Effect::undo;
    if (entry.author != me && entry.step_author == me) {
        state.tell(fmt::format("{} {} your step", entry.author, undone ? "undid" : "redid"));
        state.typing.word_starts.clear();
    } else if (entry.author == me && !entry.step_author.empty() && entry.step_author != me) {
        state.tell(fmt::format("You {} {}'s step", undone ? "undid" : "redid", entry.step_author));
    }
}

void show_answer(const Result<std::string>& answer, State& state) {
    if (!answer) return state.warn(answer.error().message);
    std::vector<std::string> lines;
    for (const auto line : std::views::split(*answer, '\n'))
        lines.emplace_back(line.begin(), line.end());
    if (!lines.empty() && lines.back().empty()) lines.pop_back();
    if (lines.size() > 1) return open_text(state, "Answer", std::move(lines));
    state.tell(lines.empty() ? "Nothing to show" : fmt::format("Answer: {}", lines.front()));
}

}  // namespace

bool is_noteworthy(const Entry& entry) {
    return !entry.step_author.empty() && entry.step_author != entry.author;
}

void take_in_news(State& state) {
    const Overloaded take{
        [&](const Entry& entry) { take_in(entry, state); },
        [&](const Refusal& refusal) { state.warn(refusal.reason); },
        [&](const Snapshot& snapshot) {
            if (snapshot.rewound) state.warn("The room was replaced by another copy of it");
        },
    };
    for (const RoomEvent& event : state.workspace.take_events()) std::visit(take, event);
    for (const auto& answer : state.workspace.take_answers()) show_answer(answer, state);
}

}  // namespace hanji::editor
