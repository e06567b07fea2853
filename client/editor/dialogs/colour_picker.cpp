#include <array>

#include "client/editor/context.hpp"
#include "client/editor/dialogs/dialogs.hpp"
#include "client/view/layered.hpp"
#include "client/view/line_editor.hpp"
#include "client/view/theme.hpp"
#include "client/view/widgets.hpp"
#include "common/text/unicode.hpp"

namespace hanji::editor {
namespace {

// The rows: the default and the 16, six of the colour cube, the greys, and red, green and blue.
constexpr int picker_columns = 36;
constexpr int grey_row = 7;
constexpr int first_slider = 8;
constexpr int rows = 11;
constexpr std::array channels = {&Rgb::red, &Rgb::green, &Rgb::blue};

int length_of_row(int row) {
    return row == 0 ? 17 : row == grey_row ? 24 : picker_columns;
}

/// The colour at `place`. A slider changes one channel of `present`.
Colour colour_at(Point place, Colour present) {
    if (place.y == 0) return place.x == 0 ? Colour() : Colour::indexed(place.x - 1);
    if (place.y < first_slider)
        return Colour::indexed(16 + (place.y - 1) * picker_columns + place.x);
    Rgb rgb = present.rgb({255, 255, 255});
    rgb.*channels.at(place.y - first_slider) =
        static_cast<std::uint8_t>(place.x * 255 / (picker_columns - 1));
    return Colour(rgb);
}

int slider_column(Colour colour, int row) {
    return (colour.rgb({255, 255, 255}).*channels.at(row - first_slider) * (picker_columns - 1) +
            127) /
           255;
}

Point place_of(Colour colour) {
    if (colour.is_rgb()) return {slider_column(colour, first_slider), first_slider};
    if (colour.is_default() || colour.index() < 16) return {static_cast<int>(colour.code()), 0};
    return {(colour.index() - 16) % picker_columns, 1 + (colour.index() - 16) / picker_columns};
}

class ColourPicker : public Dialog {
public:
    explicit ColourPicker(const Style& pen) : pen_(pen), place_(place_of(pen.foreground)) {}

    bool handle(const InputEvent& event, Context& context) override {
        if (const auto* mouse = std::get_if<Mouse>(&event)) return handle_mouse(*mouse, context);
        const auto* press = std::get_if<KeyPress>(&event);
        if (const auto direction = press != nullptr ? direction_of(*press) : std::nullopt) {
            step(*direction);
        } else if (press != nullptr && press->is(key::tab)) {
            switch_colour();
        } else {
            const auto outcome = typed_.handle(event);
            const auto parsed = Colour::parse(trimmed(typed_.text()));
            if (parsed) place_ = place_of(colour() = *parsed);
            if (outcome == LineEditor::Outcome::accepted && (parsed || typed_.text().empty()))
                context.pen.style = pen_;
            if (outcome == LineEditor::Outcome::accepted && !parsed && !typed_.text().empty())
                context.notices.warn(parsed.error().message);
            return outcome == LineEditor::Outcome::editing;
        }
        return true;
    }

    void draw(Surface& surface, const Context& context) override {
        swatch_width_ = surface.size().width >= 2 * picker_columns + 4 ? 2 : 1;
        const std::string title =
            fmt::format("{}: {}", background_ ? "Background" : "Foreground",
                        typed_.text().empty() ? colour().name() : typed_.text() + "_");
        inside_ =
            draw_panel(surface, {picker_columns * swatch_width_, rows}, title,
                       swatch_width_ == 2
                           ? "Arrows, or type a name or #rrggbb · Tab: other colour · Enter takes"
                           : "Tab: other · Enter takes");
        scrolled_ = std::clamp(place_.y - inside_.height() + 1, 0, rows);
        for (int y = scrolled_; y < std::min(rows, scrolled_ + inside_.height()); ++y) {
            for (int x = 0; x < length_of_row(y); ++x) {
                const bool marked = y >= first_slider && x == slider_column(colour(), y);
                const std::string text = Point{x, y} == place_ ? "<>"
                                         : marked ? std::string{"RGB"[y - first_slider], ' '}
                                                  : "  ";
                surface.write({inside_.left + x * swatch_width_, inside_.top + y - scrolled_},
                              text.substr(0, swatch_width_),
                              theme::swatch(on_screen(colour_at({x, y}, colour()),
                                                      context.room().artwork.properties())),
                              inside_.right);
            }
        }
        if (scrolled_ == 0)
            surface.write({inside_.right - 8, inside_.top}, " Sample ", pen_, inside_.right);
    }

private:
    Colour& colour() { return background_ ? pen_.background : pen_.foreground; }

    void switch_colour() {
        background_ = !background_;
        place_ = place_of(colour());
        typed_.set_text({});
    }

    void go_to(Point place) {
        place_ = {std::clamp(place.x, 0, length_of_row(place.y) - 1), place.y};
        colour() = colour_at(place_, colour());
        typed_.set_text({});
    }

    void step(Point direction) {
        const int row = std::clamp(place_.y + direction.y, 0, rows - 1);
        if (row < first_slider || direction.y == 0) return go_to({place_.x + direction.x, row});
        place_ = {slider_column(colour(), row), row};
    }

    bool handle_mouse(const Mouse& mouse, Context& context) {
        const bool inside = inside_.contains(mouse.place);
        if (mouse.action == Mouse::Action::press) {
            if (!inside) return false;
            if ((mouse.button == Mouse::Button::right) != background_) switch_colour();
            pressed_ = true;
        }
        if (!pressed_ || mouse.action == Mouse::Action::wheel) return true;
        if (inside)
            go_to({(mouse.place.x - inside_.left) / swatch_width_,
                   mouse.place.y - inside_.top + scrolled_});
        if (mouse.action != Mouse::Action::release) return true;
        context.pen.style = pen_;
        pressed_ = false;
        // Stay open after a click on a slider, since an exact colour needs several of them.
        return place_.y >= first_slider;
    }

    Style pen_;
    bool background_ = false;
    Point place_;
    LineEditor typed_;
    bool pressed_ = false;
    // Where it was drawn last.
    Rect inside_;
    int swatch_width_ = 1;
    int scrolled_ = 0;
};

}  // namespace

void open_colour_picker(Context& context) {
    context.dialog.open(std::make_unique<ColourPicker>(context.pen.style));
}

}  // namespace hanji::editor
