#include "client/editor/dialogs/saving.hpp"

#include "client/view/theme.hpp"
#include "client/view/widgets.hpp"

namespace hanji::editor {
namespace {

void save_accepting(Context& context, const std::vector<std::string>& accepted);

class SaveAnywayDialog : public Dialog {
public:
    explicit SaveAnywayDialog(std::vector<std::string> objections)
        : objections_(std::move(objections)) {}

    bool handle(const InputEvent& event, Context& context) override {
        const auto* press = std::get_if<KeyPress>(&event);
        if (press == nullptr) return true;
        if (press->is('y') || press->is('Y')) {
            save_accepting(context, objections_);
        } else {
            context.notices.warn("Not saved. The command S writes a copy in another format");
        }
        return false;
    }

    void draw(Surface& surface, const Context& context) override {
        const int width = std::clamp(surface.size().width - 4, 3, 72);
        std::vector<std::string> lines;
        for (const std::string& objection : objections_) {
            for (const char* lead = "• "; const std::string& line : wrap(objection, width - 2))
                lines.push_back(std::exchange(lead, "  ") + line);
        }
        const Rect inside =
            draw_panel(surface, {width, static_cast<int>(lines.size())},
                       fmt::format("Save {} anyway?", context.options.document->name()),
                       "Y saves · any other key goes back");
        for (int row = 0; row < inside.height(); ++row)
            surface.write({inside.left, inside.top + row}, lines[row], theme::panel, inside.right);
    }

private:
    std::vector<std::string> objections_;
};

void save_accepting(Context& context, const std::vector<std::string>& accepted) {
    Document& document = *context.options.document;
    auto objections = document.save(accepted);
    if (!objections) return context.notices.warn("Not saved: " + objections.error().message);
    if (objections->empty()) return context.notices.tell("Saved " + document.name());
    context.dialog = std::make_unique<SaveAnywayDialog>(*std::move(objections));
}

}  // namespace

bool is_modified(const Context& context) {
    return context.options.document != nullptr &&
           !context.options.document->holds(context.canvas());
}

void save(Context& context) {
    if (context.options.document == nullptr)
        return context.notices.tell("A room saves every edit by itself");
    context.gesture.commit_if_worth_keeping();
    save_accepting(context, {});
}

void quit(Context& context) {
    context.gesture.commit_if_worth_keeping();
    const bool stranded =
        context.room.pending > 0 && context.room.connection == Connection::reconnecting;
    context.requests.quit =
        !(stranded || is_modified(context)) || context.now < context.confirm_quit_until;
    if (context.requests.quit) return;
    const Keymap& keys = context.options.keymap;
    context.notices.warn(stranded
                             ? fmt::format("Unsaved edits: {}. {} again quits without them",
                                           context.room.pending, keys.key_of("quit"))
                             : fmt::format("Not saved. {} saves; {} again quits and keeps a draft",
                                           keys.key_of("save"), keys.key_of("quit")));
    context.confirm_quit_until = context.notices.deadline().value_or(context.now);
}

}  // namespace hanji::editor
