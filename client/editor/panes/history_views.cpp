// The player, a cell's history, and the views of blame and heat.

#include "client/editor/dialogs/dialogs.hpp"
#include "client/editor/panes/panes.hpp"
#include "client/replay/player.hpp"
#include "client/view/theme.hpp"

namespace hanji::editor {
namespace {

class PlayerDialog : public Dialog {
public:
    PlayerDialog(Archive& archive, Player::Options options) : player_(archive, options) {}

    void update(const Context& context) override { player_.update(context.now, context.screen); }
    std::optional<Time> deadline() const override { return player_.deadline(); }
    void draw(Surface& surface, const Context& /*context*/) override { surface = player_.render(); }

    bool handle(const InputEvent& event, Context& context) override {
        player_.handle(event);
        if (const auto& command = player_.restoration(); command && context.send(*command)) {
            context.notices.tell(fmt::format("Restoring entry {}; {} takes it back", command->when,
                                             context.key_of("undo-mine")));
        }
        return !player_.take_requests().quit;
    }

private:
    Player player_;
};

}  // namespace

void open_player(Context& context) {
    if (context.room.connection != Connection::online)
        return context.notices.warn("The history is on the server, which is out of reach");
    const auto selection =
        context.selection ? std::optional(context.selection.area()) : std::nullopt;
    context.dialog.open(std::make_unique<PlayerDialog>(
        context.workspace.archive(),
        Player::Options{.live = true, .selection = selection, .focus = context.cursor.place()}));
}

void ask_cell_history(Context& context) {
    context.workspace.ask(directive::History{context.cursor.place(), /*for_people=*/true});
}

std::optional<StatsView> stats_view_of(const Context& context) {
    if (!context.stats) return std::nullopt;
    return StatsView(*context.stats, context.shading == Shading::blame ? StatsView::Kind::blame
                                                                       : StatsView::Kind::heat);
}

void draw_legend(Surface& surface, const Context& context) {
    const int y = context.cursor.viewport().area().bottom;
    surface.fill({0, y, context.screen.width, y + 1}, Cell(Glyph(), theme::bar));
    int x = surface.write(
        {1, y}, context.shading == Shading::blame ? "Last changed by " : "Changes ", theme::bar);
    const auto view = stats_view_of(context);
    if (!view || view->legend().empty()) {
        surface.write({x, y}, view ? "(none yet)" : "(reading the log…)", theme::bar_faint);
        return;
    }
    // A word on the cursor's cell keeps the view of use without colours.
    const auto author = context.stats->author_of(context.cursor.place());
    const std::string here =
        author ? fmt::format(" here: {}, {}x ", context.stats->authors()[*author].name,
                             context.stats->changes_of(context.cursor.place()))
               : "";
    const int limit = context.screen.width - (context.screen.width >= 60 ? text_width(here) : 0);
    for (const auto& key : view->legend())
        x = surface.write({x, y}, fmt::format(" {} ", key.label), key.style, limit);
    surface.write({limit, y}, here, theme::bar);
}

}  // namespace hanji::editor
