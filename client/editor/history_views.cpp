// The player, a cell's history, and the views of blame and heat.

#include "client/editor/dialogs.hpp"
#include "client/editor/panes.hpp"
#include "client/replay/player.hpp"
#include "client/view/theme.hpp"

namespace hanji::editor {
namespace {

class PlayerDialog : public Dialog {
public:
    PlayerDialog(Archive& archive, Player::Options options) : player_(archive, options) {}

    void update(const State& state) override { player_.update(state.now, state.screen); }
    std::optional<Time> deadline() const override { return player_.deadline(); }
    void draw(Surface& surface, const State& /*state*/) override { surface = player_.render(); }

    bool handle(const InputEvent& event, State& state) override {
        player_.handle(event);
        if (const auto& command = player_.restoration(); command && state.send(*command)) {
            state.tell(fmt::format("Restoring entry {}; {} takes it back", command->when,
                                   state.options.keymap.key_of("undo-mine")));
        }
        return !player_.take_requests().quit;
    }

private:
    Player player_;
};

}  // namespace

void open_player(State& state) {
    if (state.room.connection != Connection::online)
        return state.warn("The history is on the server, which is out of reach");
    const auto selection = state.selection ? std::optional(state.selection->area) : std::nullopt;
    state.dialog = std::make_unique<PlayerDialog>(
        state.workspace.archive(),
        Player::Options{.live = true, .selection = selection, .focus = state.cursor});
}

void ask_cell_history(State& state) {
    state.workspace.ask(directive::History{state.cursor, /*for_people=*/true});
}

std::optional<StatsView> stats_view_of(const State& state) {
    if (!state.stats) return std::nullopt;
    return StatsView(*state.stats, state.shading == Shading::blame ? StatsView::Kind::blame
                                                                   : StatsView::Kind::heat);
}

void draw_legend(Surface& surface, const State& state) {
    const int y = state.viewport.area().bottom;
    surface.fill({0, y, state.screen.width, y + 1}, Cell(Glyph(), theme::bar));
    int x = surface.write({1, y}, state.shading == Shading::blame ? "Last changed by " : "Changes ",
                          theme::bar);
    const auto view = stats_view_of(state);
    if (!view || view->legend().empty()) {
        surface.write({x, y}, view ? "(none yet)" : "(reading the log…)", theme::bar_faint);
        return;
    }
    // A word on the cursor's cell keeps the view of use without colours.
    const auto author = state.stats->author_of(state.cursor);
    const std::string here =
        author ? fmt::format(" here: {}, {}x ", state.stats->authors()[*author].name,
                             state.stats->changes_of(state.cursor))
               : "";
    const int limit = state.screen.width - (state.screen.width >= 60 ? text_width(here) : 0);
    for (const auto& key : view->legend())
        x = surface.write({x, y}, fmt::format(" {} ", key.label), key.style, limit);
    surface.write({limit, y}, here, theme::bar);
}

}  // namespace hanji::editor
