#include "client/editor/dialogs/saving.hpp"

#include "client/editor/context.hpp"
#include "client/view/theme.hpp"
#include "client/view/widgets.hpp"

namespace hanji::editor {

class Saving::SaveAnyway : public Dialog {
public:
    SaveAnyway(Saving& saving, std::vector<std::string> objections)
        : saving_(saving), objections_(std::move(objections)) {}

    bool handle(const InputEvent& event, Context& context) override {
        const auto* press = std::get_if<KeyPress>(&event);
        if (press == nullptr) return true;
        if (press->is('y') || press->is('Y')) {
            saving_.save_accepting(objections_);
        } else {
            context.notices.warn("Not saved. The command S writes a copy in another format");
        }
        return false;
    }

    void draw(Surface& surface, const Context& /*context*/) override {
        const int width = std::clamp(surface.size().width - 4, 3, 72);
        std::vector<std::string> lines;
        for (const std::string& objection : objections_) {
            for (const char* lead = "• "; const std::string& line : wrap(objection, width - 2))
                lines.push_back(std::exchange(lead, "  ") + line);
        }
        const Rect inside = draw_panel(surface, {width, static_cast<int>(lines.size())},
                                       fmt::format("Save {} anyway?", saving_.document_->name()),
                                       "Y saves · any other key goes back");
        for (int row = 0; row < inside.height(); ++row)
            surface.write({inside.left, inside.top + row}, lines[row], theme::panel, inside.right);
    }

private:
    Saving& saving_;
    std::vector<std::string> objections_;
};

bool Saving::is_modified() const {
    return document_ != nullptr && !document_->holds(context_.canvas());
}

void Saving::show_remarks() {
    const auto remarks = document_ != nullptr ? document_->remarks() : std::vector<std::string>();
    if (!remarks.empty()) context_.notices.warn(fmt::to_string(fmt::join(remarks, "; ")));
}

void Saving::save() {
    if (document_ == nullptr) return context_.notices.tell("A room saves every edit by itself");
    context_.gesture.commit_if_worth_keeping();
    save_accepting({});
}

void Saving::save_accepting(const std::vector<std::string>& accepted) {
    auto objections = document_->save(accepted);
    if (!objections) return context_.notices.warn("Not saved: " + objections.error().message);
    if (objections->empty()) return context_.notices.tell("Saved " + document_->name());
    context_.dialog.open(std::make_unique<SaveAnyway>(*this, *std::move(objections)));
}

void Saving::quit() {
    context_.gesture.commit_if_worth_keeping();
    const RoomView& room = context_.room();
    const bool stranded = room.pending > 0 && room.connection == Connection::reconnecting;
    context_.requests.quit = !(stranded || is_modified()) || context_.now() < confirm_quit_until_;
    if (context_.requests.quit) return;
    context_.notices.warn(stranded
                              ? fmt::format("Unsaved edits: {}. {} again quits without them",
                                            room.pending, context_.key_of("quit"))
                              : fmt::format("Not saved. {} saves; {} again quits and keeps a draft",
                                            context_.key_of("save"), context_.key_of("quit")));
    confirm_quit_until_ = context_.notices.deadline().value_or(context_.now());
}

}  // namespace hanji::editor
