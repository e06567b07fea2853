// The player of the recording, inside the editor.

#include "client/replay/player.hpp"

#include "client/editor/context.hpp"
#include "client/editor/dialogs/dialogs.hpp"

namespace hanji::editor {
namespace {

class PlayerDialog : public Dialog {
public:
    PlayerDialog(Archive& archive, Player::Options options) : player_(archive, options) {}

    void update(const Context& context) override {
        player_.update(context.now(), context.screen());
    }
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

void open_player(Context& context, Archive& archive) {
    if (context.room().connection != Connection::online)
        return context.notices.warn("The history is on the server, which is out of reach");
    const auto selection =
        context.selection ? std::optional(context.selection.area()) : std::nullopt;
    context.dialog.open(std::make_unique<PlayerDialog>(
        archive,
        Player::Options{.live = true, .selection = selection, .focus = context.cursor.place()}));
}

}  // namespace hanji::editor
