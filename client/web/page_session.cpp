#include "client/web/page_session.hpp"

#include <boost/json.hpp>

#include "client/guest/batch_work.hpp"
#include "client/view/theme.hpp"
#include "client/web/page_setup.hpp"
#include "common/base/overloaded.hpp"
#include "common/formats/formats.hpp"

namespace hanji::web {

namespace json = boost::json;
using Stage = guest::Visit::Stage;

PageSession::PageSession(guest::Runtime& runtime, Strand strand, guest::Guest guest,
                         std::function<void()> changed)
    : runtime_(runtime),
      strand_(std::move(strand)),
      guest_(std::move(guest)),
      changed_(std::move(changed)) {}

PageSession::~PageSession() {
    closed_.request_stop();
    if (visit_) visit_->end();
}

Result<> PageSession::receive(std::string_view message) {
    HANJI_ASSIGN(const PageInput given, parse_page_input(message));
    if (std::holds_alternative<input::Hello>(given) == (visit_ != nullptr))
        return fail("a hello comes first, and once");
    const Overloaded take{
        [&](const input::Hello& hello) { start(hello); },
        [&](const input::Name& chosen) {
            has_asked_name_ = false;
            visit_->join_as(chosen.name);
        },
        [&](input::Resize resize) { visit_->resize(resize.screen); },
        [&](const input::Events& events) { visit_->handle(events); },
        [&](const input::Use& use) {
            visit_->with_editor([&](editor::Editor& editor) { editor.use_control(use.control); });
        },
        [&](const input::Say& say) {
            if (const auto said = visit_->say(say.words); !said) failure_ = said.error().message;
        },
        [&](input::GoTo go) {
            visit_->with_editor(
                [&](editor::Editor& editor) { editor.follow().jump_to(go.person); });
        },
        [&](const input::Download& wanted) { download(wanted); },
        [&](input::Ping) { owes_answer_ = true; }};
    std::visit(take, given);
    return {};
}

void PageSession::start(const input::Hello& hello) {
    guest_.token = hello.token;
    guest_.secret = hello.secret;
    guest_.name = hello.name;
    editor::Options options{.keymap = page_keymap(),
                            .first_place = hello.place,
                            .has_bars = false,
                            .delegated_actions = {"chat", "people", "export"}};
    visit_ =
        std::make_shared<guest::Visit>(runtime_, strand_, guest_, std::move(options), changed_);
    visit_->resize(hello.screen);
    visit_->start();
}

void PageSession::download(const input::Download& wanted) {
    if (visit_->stage() != Stage::inside || std::exchange(is_exporting_, true)) return;
    const Format* format = format_named(wanted.format);
    const Artwork artwork = visit_->room().artwork;
    // Art has colours and margins of its own.
    const bool is_art = theme_of(artwork.properties()) == Theme::vga;
    ExportSettings settings{
        .format = wanted.format, .trim = !is_art, .writing = {.name = guest_.room}};
    if (format != nullptr && format->is_image() && !is_art) settings.writing.theme = wanted.theme;
    if (editor::Editor* editor = visit_->screen().editor())
        choose_frame(settings, artwork, editor->context().studio.plane().frame);
    if (wanted.format == "png") settings.writing.scale = 2;
    const auto done = guest::posting(strand_, weak_from_this(), [this](Result<std::string> file) {
        exported_ = std::move(file);
        changed_();
    });
    const auto make = [&runtime = runtime_, artwork, settings, stop = closed_.get_token()] {
        return export_artwork(runtime, artwork, settings, stop);
    };
    runtime_.jobs.run(make, done);
}

std::optional<PageSession::Message> PageSession::take_message() {
    if (!visit_) return std::nullopt;
    json::object message;
    if (auto file = std::exchange(exported_, std::nullopt)) {
        is_exporting_ = false;
        if (*file) return Message{**std::move(file), /*is_file=*/true};
        failure_ = file->error().message;
    }
    if (!failure_.empty()) message["failed"] = std::exchange(failure_, {});
    if (visit_->stage() == Stage::needs_name && !std::exchange(has_asked_name_, true))
        message["askName"] = visit_->objection_to_name();
    if (visit_->stage() == Stage::inside) add_frame(message);
    if (has_ended() && !std::exchange(has_told_ending_, true)) add_ending(message);
    if (!std::exchange(owes_answer_, false) && message.empty()) return std::nullopt;
    return Message{json::serialize(message)};
}

void PageSession::add_frame(json::object& message) {
    auto frame = visit_->take_frame();
    if (!frame) return;
    if (!std::exchange(has_setup_, true)) {
        const std::string& name = visit_->guest().name;
        message["setup"] = page_setup();
        message["you"] = json::array{name, theme::colour_of_person(name).code()};
    }
    const TerminalRequests requests = visit_->take_requests();
    if (requests.clipboard) message["clipboard"] = *requests.clipboard;
    if (!requests.action.empty()) message["action"] = requests.action;

    json::object state;
    describe(visit_->room(), state);
    if (const editor::Editor* editor = visit_->screen().editor())
        describe(editor->controls(), state);
    json::array& snug = state["snugScreens"].emplace_array();
    if (const omok::Table* table = visit_->screen().table()) {
        for (const Size size : table->snug_screens())
            snug.push_back(json::array{size.width, size.height});
    }
    writer_.show(*std::move(frame), std::move(state), message);
}

void PageSession::add_ending(json::object& message) {
    const auto& [cause, unsaved, copy] = visit_->ending();
    const ErrorKind kind = cause ? cause->kind : ErrorKind::refused;
    message["ended"] = json::object{{"cause", cause ? cause->message : "you have left the room"},
                                    {"mayPass", kind == ErrorKind::unavailable},
                                    {"forbidden", kind == ErrorKind::forbidden},
                                    {"unsaved", unsaved},
                                    {"copy", copy}};
}

}  // namespace hanji::web
