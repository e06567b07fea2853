// The player of the recording, inside the editor.

#include "client/replay/player.hpp"

#include "client/editor/context.hpp"
#include "client/editor/dialogs/dialogs.hpp"
#include "client/editor/workspace.hpp"

namespace hanji::editor {
namespace {

class PlayerDialog : public Dialog {
public:
    PlayerDialog(Workspace& workspace, Player::Options options) {
        options.restore = [this](Command command) { restoration_ = std::move(command); };
        player_ = workspace.run_on_log(
            [&](Archive& archive) { return std::make_unique<Player>(archive, options); });
    }

    bool update(Context& context) override {
        player_->update(context.now(), context.screen());
        return goes_on(context);
    }
    std::optional<Time> deadline() const override { return player_->deadline(); }
    void draw(Surface& surface, const Context& /*context*/) override {
        surface = player_->render();
    }

    bool handle(const InputEvent& event, Context& context) override {
        player_->handle(event);
        return goes_on(context);
    }

private:
    bool goes_on(Context& context) {
        if (!player_->take_requests().quit) return true;
        // The player may have a thread, which this ends.
        player_.reset();
        if (restoration_ && context.send(*restoration_)) {
            context.notices.tell(fmt::format("Restoring entry {}; {} takes it back",
                                             restoration_->when, context.key_of("undo-mine")));
        }
        return false;
    }

    std::optional<Command> restoration_;
    std::unique_ptr<App> player_;
};

}  // namespace

void open_player(Context& context, Workspace& workspace) {
    if (context.room().connection != Connection::online)
        return context.notices.warn("The history is on the server, which is out of reach");
    const auto selection =
        context.selection ? std::optional(context.selection.area()) : std::nullopt;
    context.dialog.open(std::make_unique<PlayerDialog>(
        workspace,
        Player::Options{.live = true, .selection = selection, .focus = context.cursor.place()}));
}

}  // namespace hanji::editor
