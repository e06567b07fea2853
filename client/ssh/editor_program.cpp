#include "client/ssh/editor_program.hpp"

#include "client/guest/visit.hpp"
#include "client/input/decoder.hpp"
#include "client/ssh/name_prompt.hpp"
#include "client/terminal/terminal_writer.hpp"

namespace hanji::ssh {
namespace {

using guest::Visit;
using Stage = Visit::Stage;

std::string last_words(const Visit::Ending& ending) {
    std::string words = ending.copy;
    if (ending.cause) words += fmt::format("hanji: {}\n", ending.cause->message);
    if (ending.unsaved > 0)
        words += fmt::format("hanji: edits that may not have been saved: {}\n", ending.unsaved);
    return words;
}

class EditorProgram : public Program, public std::enable_shared_from_this<EditorProgram> {
public:
    EditorProgram(Launch launch, const Terminal& terminal)
        : launch_(std::move(launch)),
          visit_(std::make_shared<Visit>(launch_.runtime, launch_.strand, launch_.guest,
                                         editor::Options{.keymap = guest::RoomScreen::keymap()},
                                         launch_.changed)),
          prompt_(launch_.guest.room, launch_.has_key),
          writer_(traits_of(terminal.variables)),
          escape_timer_(launch_.strand.executor) {
        visit_->resize(terminal.size);
        visit_->start();
    }
    ~EditorProgram() override { visit_->end(); }

    bool has_ended() const override { return visit_->stage() == Stage::ended; }

    /// What is typed early waits in the channel, until there is something to take it.
    bool wants_input() const override {
        return visit_->stage() == Stage::needs_name || visit_->stage() == Stage::inside;
    }

    void feed(std::string_view bytes) override {
        deliver_typed_ahead();
        if (bytes.empty()) return visit_->end();
        deliver(decoder_.feed(bytes));
        escape_timer_.cancel();
        const auto wait = decoder_.time_to_wait();
        if (!wait) return;
        guest::run_after(escape_timer_, *wait, weak_from_this(), [this] {
            if (escape_timer_.expiry() > std::chrono::steady_clock::now()) return;
            deliver(decoder_.give_up());
            launch_.changed();
        });
    }

    void resize(Size size) override {
        visit_->resize(size);
        writer_.repaint();
    }

    Output take_output() override {
        deliver_typed_ahead();
        switch (visit_->stage()) {
            case Stage::needs_name:
                return {writer_.show(prompt_.render(visit_->size(), visit_->objection_to_name()))};
            case Stage::inside: return {next_frame()};
            case Stage::ended: {
                const std::string words = last_words(visit_->ending());
                return {.out = writer_.release() + words, .status = words.empty() ? 0 : 1};
            }
            default: return {};
        }
    }

private:
    void deliver_typed_ahead() {
        // After a name that was refused, it was not meant for the next one.
        if (visit_->stage() == Stage::needs_name) typed_ahead_.clear();
        if (visit_->stage() == Stage::inside && !typed_ahead_.empty())
            visit_->handle(std::exchange(typed_ahead_, {}));
    }

    void deliver(const std::vector<InputEvent>& events) {
        std::span rest(events);
        for (; !rest.empty() && visit_->stage() == Stage::needs_name; rest = rest.subspan(1)) {
            const auto outcome = prompt_.handle(rest.front());
            if (outcome == LineEditor::Outcome::accepted) visit_->join_as(prompt_.name());
            if (outcome == LineEditor::Outcome::cancelled) visit_->end();
        }
        if (visit_->stage() == Stage::joining)
            typed_ahead_.insert(typed_ahead_.end(), rest.begin(), rest.end());
        visit_->handle(rest);
    }

    std::string next_frame() {
        if (!std::exchange(has_joined_, true)) keep_name();
        std::string bytes = writer_.serve(visit_->take_requests());
        if (auto frame = visit_->take_frame()) bytes += writer_.show(*std::move(frame));
        return bytes;
    }

    void keep_name() const {
        const guest::Guest& guest = visit_->guest();
        if (!launch_.has_key) return;
        if (const auto kept = launch_.keys.keep_name(guest.secret, guest.name); !kept)
            launch_.runtime.log(guest, "will be asked for a name again: " + kept.error().message);
    }

    Launch launch_;
    std::shared_ptr<Visit> visit_;
    NamePrompt prompt_;
    bool has_joined_ = false;
    /// What came with the name.
    std::vector<InputEvent> typed_ahead_;

    InputDecoder decoder_;
    TerminalWriter writer_;
    boost::asio::steady_timer escape_timer_;
};

}  // namespace

std::shared_ptr<Program> start_editor(Launch launch) {
    const Terminal terminal = launch.terminal.value();
    return std::make_shared<EditorProgram>(std::move(launch), terminal);
}

}  // namespace hanji::ssh
