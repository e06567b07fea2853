#include "client/editor/dialogs/saving.hpp"

#include <fmt/ranges.h>

#include "client/editor/context.hpp"
#include "client/editor/dialogs/dialogs.hpp"
#include "client/editor/dialogs/prompt.hpp"
#include "client/view/widgets.hpp"
#include "common/script/scanner.hpp"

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
        const int width = message_width(surface);
        std::vector<std::string> lines;
        for (const std::string& objection : objections_) {
            for (const char* lead = "• "; const std::string& line : wrap(objection, width - 2))
                lines.push_back(std::exchange(lead, "  ") + line);
        }
        draw_message(surface, lines, fmt::format("Save {} anyway?", saving_.document_->name()),
                     "Y saves · any other key goes back");
    }

private:
    Saving& saving_;
    std::vector<std::string> objections_;
};

bool Saving::is_modified() const {
    if (document_ != nullptr) return !document_->holds(context_.room().artwork);
    const RoomView& room = context_.room();
    return room.shared_file && room.shared_file->is_behind(room.seq);
}

SharedFile Saving::shared_file() const {
    if (document_ == nullptr) return {title()};
    // While it is modified the SEQ is left out, so that an edit is no news.
    return {title(), /*is_picture=*/true, is_modified(), is_modified() ? 0 : context_.room().seq,
            document_->is_art()};
}

std::string Saving::title() const {
    if (document_ != nullptr) return document_->name();
    const auto& shared = context_.room().shared_file;
    return shared && !context_.options().is_host ? shared->name : context_.options().title;
}

void Saving::notice_end() {
    const RoomView& room = context_.room();
    if (room.connection != Connection::ended || std::exchange(has_noticed_end_, true)) return;
    std::vector<std::string> paragraphs = {
        sentence(room.trouble),
        fmt::format("Close this, and {} keeps a copy of the picture.", context_.key_of("save"))};
    if (room.pending > 0 && document_ == nullptr && context_.options().keeps_unsent)
        paragraphs.back() += " Your unsent edits will also be offered when you next join.";
    open_message(context_, "Disconnected", std::move(paragraphs));
}

void Saving::show_remarks() {
    const auto remarks = document_ != nullptr ? document_->remarks() : std::vector<std::string>();
    if (!remarks.empty()) context_.notices.warn(fmt::to_string(fmt::join(remarks, "; ")));
}

void Saving::save() {
    const RoomView& room = context_.room();
    if (document_ != nullptr) {
        context_.gesture.commit_if_worth_keeping();
        save_accepting({});
    } else if (room.connection != Connection::online) {
        const std::string name = title();
        prompt_.open_with(
            fmt::format("S {}", in_quotes(name.substr(0, name.rfind('.')) + "-copy.ansi")));
    } else if (room.shared_file && room.shared_file->is_picture) {
        context_.notices.tell(
            fmt::format("Only the host saves {}; the command S writes a copy", title()));
    } else {
        context_.notices.tell("A room saves every edit by itself");
    }
}

void Saving::save_accepting(const std::vector<std::string>& accepted) {
    auto objections = document_->save(accepted);
    if (!objections) return context_.notices.warn("Not saved: " + objections.error().message);
    if (objections->empty()) return context_.notices.tell("Saved " + document_->name());
    context_.dialog.open(std::make_unique<SaveAnyway>(*this, *std::move(objections)));
}

std::string Saving::objection_to_leaving(std::string_view again) const {
    const RoomView& room = context_.room();
    const bool has_guests = context_.options().is_host && room.head_count > 1;
    const std::string guests =
        has_guests ? fmt::format("Guests here: {}. ", room.head_count - 1) : "";
    if (document_ != nullptr && is_modified())
        return fmt::format("{}Not saved. {} saves; {} and keeps a draft", guests,
                           context_.key_of("save"), again);
    if (has_guests) return fmt::format("{}{}, and stops sharing", guests, again);
    if (room.pending == 0 || room.connection != Connection::reconnecting) return {};
    if (context_.options().keeps_unsent)
        return fmt::format("{}, and keeps the unsaved edits", again);
    return fmt::format("{}. The unsaved edits are lost unless the server is back within a minute",
                       again);
}

void Saving::quit() {
    context_.gesture.commit_if_worth_keeping();
    const std::string objection = objection_to_leaving(context_.key_of("quit") + " again quits");
    context_.requests.quit = objection.empty() || context_.now() < confirm_quit_until_;
    if (context_.requests.quit) return;
    context_.notices.warn(objection);
    confirm_quit_until_ = context_.notices.deadline().value_or(context_.now());
}

}  // namespace hanji::editor
