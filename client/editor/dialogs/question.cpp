#include "client/editor/dialogs/question.hpp"

#include "client/editor/context.hpp"
#include "client/editor/dialogs/dialogs.hpp"
#include "client/view/button.hpp"
#include "client/view/theme.hpp"
#include "common/text/unicode.hpp"

namespace hanji::editor {
namespace {

void draw_bars(Surface& surface, std::string_view hint) {
    const auto [width, height] = surface.size();
    surface.fill({0, height - 2, width, height}, Cell(Glyph(), theme::bar));
    surface.write({1, height - 2}, hint, theme::bar_faint);
}

class Question : public Dialog {
public:
    using Taker = std::function<void(Context&, const std::string&)>;

    Question(std::string title, std::string text, Taker take_answer)
        : title_(std::move(title)), take_answer_(std::move(take_answer)) {
        line_.set_text(std::move(text));
    }

    bool handle(const InputEvent& event, Context& context) override {
        const auto outcome = line_.handle(event);
        if (outcome == LineEditor::Outcome::accepted) take_answer_(context, line_.text());
        return outcome == LineEditor::Outcome::editing;
    }
    void draw(Surface& surface, const Context& /*context*/) override {
        draw_question(surface, title_ + ':', line_, "Enter accepts, Esc cancels");
    }

private:
    std::string title_;
    Taker take_answer_;
    LineEditor line_;
};

bool chooses(KeyPress press, const Choice& choice) {
    return to_upper(press.code) == static_cast<char32_t>(choice.label[0]) ||
           (choice.is_usual && press.is(key::enter));
}

class Choices : public Dialog {
public:
    Choices(std::string title, std::vector<Choice> choices)
        : title_(std::move(title)), choices_(std::move(choices)) {}

    bool handle(const InputEvent& event, Context& context) override {
        const auto* press = std::get_if<KeyPress>(&event);
        const auto* mouse = std::get_if<Mouse>(&event);
        if (press == nullptr && (mouse == nullptr || mouse->action != Mouse::Action::press))
            return true;
        for (const auto& button : buttons(context.screen())) {
            const Choice& choice = *button.on_click;
            if (press != nullptr ? chooses(*press, choice) : button.area().contains(mouse->place))
                choice.run(context);
        }
        return false;
    }
    void draw(Surface& surface, const Context& /*context*/) override {
        draw_bars(surface, title_);
        for (const auto& button : buttons(surface.size())) button.draw(surface);
    }

private:
    std::vector<Button<const Choice*>> buttons(Size screen) const {
        constexpr int roomy = 64;
        std::vector<Button<const Choice*>> all;
        for (Point next{1, screen.height - 1}; const Choice& choice : choices_) {
            const std::string text =
                screen.width >= roomy ? choice.label : choice.label.substr(0, 1);
            all.push_back({next, fmt::format(" {} ", text), theme::button, &choice, 1});
            next.x = all.back().area().right + 1;
        }
        return all;
    }

    std::string title_;
    std::vector<Choice> choices_;
};

}  // namespace

void draw_question(Surface& surface, std::string_view title, const LineEditor& line,
                   std::string_view hint) {
    const auto [width, height] = surface.size();
    draw_bars(surface, hint);
    const int start = surface.write({1, height - 1}, title, theme::bar_key) + 1;
    line.draw(surface, {start, height - 1, width, height}, theme::bar);
}

void open_question(Context& context, std::string title, std::string text,
                   Question::Taker take_answer) {
    context.dialog.open(
        std::make_unique<Question>(std::move(title), std::move(text), std::move(take_answer)));
}

void open_choices(Context& context, std::string title, std::vector<Choice> choices) {
    context.dialog.open(std::make_unique<Choices>(std::move(title), std::move(choices)));
}

}  // namespace hanji::editor
