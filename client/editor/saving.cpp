#include "client/editor/saving.hpp"

#include "client/view/theme.hpp"
#include "client/view/widgets.hpp"

namespace hanji::editor {
namespace {

void save_accepting(State& state, const std::vector<std::string>& accepted);

class SaveAnywayDialog : public Dialog {
public:
    explicit SaveAnywayDialog(std::vector<std::string> objections)
        : objections_(std::move(objections)) {}

    bool handle(const InputEvent& event, State& state) override {
        const auto* press = std::get_if<KeyPress>(&event);
        if (press == nullptr) return true;
        if (press->is('y') || press->is('Y')) {
            save_accepting(state, objections_);
        } else {
            state.warn("Not saved. The command S writes a copy in another format");
        }
        return false;
    }

    void draw(Surface& surface, const State& state) override {
        const int width = std::clamp(surface.size().width - 4, 3, 72);
        std::vector<std::string> lines;
        for (const std::string& objection : objections_) {
            for (const char* lead = "• "; const std::string& line : wrap(objection, width - 2))
                lines.push_back(std::exchange(lead, "  ") + line);
        }
        const Rect inside =
            draw_panel(surface, {width, static_cast<int>(lines.size())},
                       fmt::format("Save {} anyway?", state.options.document->name()),
                       "Y saves · any other key goes back");
        for (int row = 0; row < inside.height(); ++row)
            surface.write({inside.left, inside.top + row}, lines[row], theme::panel, inside.right);
    }

private:
    std::vector<std::string> objections_;
};

void save_accepting(State& state, const std::vector<std::string>& accepted) {
    Document& document = *state.options.document;
    auto objections = document.save(accepted);
    if (!objections) return state.warn("Not saved: " + objections.error().message);
    if (objections->empty()) return state.tell("Saved " + document.name());
    state.dialog = std::make_unique<SaveAnywayDialog>(*std::move(objections));
}

void keep_gesture(State& state) {
    if (state.gesture && state.gesture->is_worth_keeping()) commit_gesture(state);
}

}  // namespace

bool is_modified(const State& state) {
    return state.options.document != nullptr && !state.options.document->holds(state.canvas());
}

void save(State& state) {
    if (state.options.document == nullptr) return state.tell("A room saves every edit by itself");
    keep_gesture(state);
    save_accepting(state, {});
}

void quit(State& state) {
    keep_gesture(state);
    const bool stranded =
        state.room.pending > 0 && state.room.connection == Connection::reconnecting;
    state.requests.quit = !(stranded || is_modified(state)) || state.now < state.confirm_quit_until;
    if (state.requests.quit) return;
    const Keymap& keys = state.options.keymap;
    state.warn(stranded ? fmt::format("Unsaved edits: {}. {} again quits without them",
                                      state.room.pending, keys.key_of("quit"))
                        : fmt::format("Not saved. {} saves; {} again quits and keeps a draft",
                                      keys.key_of("save"), keys.key_of("quit")));
    state.confirm_quit_until = state.notice.until;
}

}  // namespace hanji::editor
