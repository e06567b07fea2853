#include "client/editor/dialogs/lettering.hpp"

#include "client/editor/context.hpp"
#include "client/editor/dialogs/question.hpp"
#include "client/editor/modes/floating.hpp"
#include "client/editor/panes/button_row.hpp"
#include "client/editor/workspace.hpp"
#include "client/view/theme.hpp"
#include "common/lettering/fonts.hpp"
#include "common/text/unicode.hpp"

namespace hanji::editor {
namespace {

/// Letters start out transparent, whatever was chosen for pastes.
class FloatingLetters : public Floating {
public:
    FloatingLetters(Context& context, Canvas letters)
        : Floating(context),
          letters_(std::make_shared<const Canvas>(std::move(letters))),
          opacity_before_(context.clipboard.opacity()) {
        context.clipboard.set_opacity(Opacity::transparent);
    }
    ~FloatingLetters() override { context().clipboard.set_opacity(opacity_before_); }

    std::vector<Command> commands() const override {
        const Size size = letters_->size();
        const Point corner = corner_within_canvas(Rect::at(end(), size));
        Command paste = make_command(Verb::paste, {corner}).with(context().clipboard.opacity());
        paste.block = letters_;
        return {context().reaching(Rect::at(corner, size), context().brushes.brushed(paste))};
    }

private:
    std::shared_ptr<const Canvas> letters_;
    Opacity opacity_before_;
};

}  // namespace

class Lettering::Open : public Dialog {
public:
    Open(Lettering& lettering, std::vector<std::string> fonts)
        : lettering_(lettering), fonts_(std::move(fonts)) {
        const auto last = std::ranges::find(fonts_, lettering.font_);
        choose(last == fonts_.end() ? 0 : last - fonts_.begin());
    }

    bool handle(const InputEvent& event, Context& context) override {
        auto outcome = LineEditor::Outcome::editing;
        const auto* mouse = std::get_if<Mouse>(&event);
        if (const int step = step_of(event); step != 0) {
            choose(chosen_ + step);
        } else if (mouse != nullptr) {
            const Viewport& viewport = context.cursor.viewport();
            if (viewport.area().contains(mouse->place))
                context.move_to(viewport.to_canvas(mouse->place));
        } else {
            outcome = line_.handle(event);
        }
        if (outcome == LineEditor::Outcome::cancelled) {
            context.gesture.discard();
            return false;
        }
        show();
        if (outcome == LineEditor::Outcome::editing || !trouble_.empty()) return true;
        if (is_sample()) context.gesture.discard();
        return false;
    }

    void draw(Surface& surface, const Context& /*context*/) override {
        const std::string help = "Up and Down change the font, Enter places, Esc cancels";
        draw_question(surface, "Letters:", line_, trouble_.empty() ? help : trouble_);
        draw_fonts(surface, surface.size().height - 3);
    }

    /// Floats the letters as they would be now.
    void show() {
        lettering_.context_.gesture.discard();
        const auto floats = float_letters();
        trouble_ = floats ? "" : floats.error().message;
    }

private:
    static int step_of(const InputEvent& event) {
        constexpr int page = 10;
        if (const auto* mouse = std::get_if<Mouse>(&event))
            return mouse->action == Mouse::Action::wheel ? mouse->direction.y : 0;
        const auto* press = std::get_if<KeyPress>(&event);
        if (press == nullptr) return 0;
        if (press->is(key::down) || press->is(key::tab)) return 1;
        if (press->is(key::up)) return -1;
        if (press->is(key::page_down)) return page;
        return press->is(key::page_up) ? -page : 0;
    }

    /// The chosen font, among its neighbours.
    void draw_fonts(Surface& surface, int y) const {
        const int width = surface.size().width;
        fill_bar(surface, y);
        int x = surface.write({1, y}, fmt::format("Font {}/{}:", chosen_ + 1, fonts_.size()),
                              theme::bar_key);
        const std::ptrdiff_t before = std::min<std::ptrdiff_t>(chosen_, width / 40);
        for (auto index = chosen_ - before; index < std::ssize(fonts_) && x + 1 < width; ++index)
            x = surface.write({x + 1, y}, fonts_[index],
                              index == chosen_ ? theme::chosen : theme::bar);
    }

    void choose(std::ptrdiff_t index) {
        const auto count = std::ssize(fonts_);
        chosen_ = (index % count + count) % count;
        lettering_.font_ = fonts_[chosen_];
    }

    /// Until there are words, the font shows its own name.
    bool is_sample() const { return trimmed(line_.text()).empty(); }

    Result<> float_letters() {
        Context& context = lettering_.context_;
        const std::string& font = lettering_.font_;
        HANJI_ASSIGN(Canvas letters,
                     letter_in(lettering_.workspace_.fonts(), font,
                               is_sample() ? font : line_.text(), context.pen.style));
        if (!Rect::of(context.largest_canvas()).contains(letters.bounds())) {
            return fail("that needs a canvas of {}x{}", letters.size().width,
                        letters.size().height);
        }
        context.gesture.begin(std::make_unique<FloatingLetters>(context, std::move(letters)));
        return {};
    }

    Lettering& lettering_;
    std::vector<std::string> fonts_;
    std::ptrdiff_t chosen_ = 0;
    LineEditor line_;
    std::string trouble_;
};

void Lettering::open() {
    FigletFonts* fonts = workspace_.fonts();
    if (fonts == nullptr) return context_.notices.warn("There are no FIGlet fonts here");
    auto names = fonts->names();
    if (!names) return context_.notices.warn(names.error().message);
    context_.deselect();
    auto dialog = std::make_unique<Open>(*this, *std::move(names));
    dialog->show();
    context_.dialog.open(std::move(dialog));
}

}  // namespace hanji::editor
