#include "client/editor/panes/palette_bar.hpp"

#include <array>

#include "client/editor/dialogs/dialogs.hpp"
#include "client/editor/editor.hpp"
#include "client/editor/panes/button_row.hpp"
#include "client/view/layered.hpp"
#include "client/view/theme.hpp"

namespace hanji::editor {
namespace {

// The first ten are all in code page 437.
constexpr auto glyph_sets = std::to_array<std::u32string_view>({
    U"░▒▓█▀▄▌▐■·",
    U"┌┐└┘─│├┤┴┬",
    U"╔╗╚╝═║╠╣╩╦",
    U"╒╕╘╛═│╞╡╧╤",
    U"╓╖╙╜─║╟╢╨╥",
    U"┼╬╪╫ΦΘ¢£Ö∩",
    U"☺☻♥♦♣♠≡⌂♫☼",
    U"↑↓→←▲▼►◄↕↔",
    U"«»≥≤⌐¬²÷±°",
    U"παΣσΩδµτ⌠⌡",
    U"▘▝▖▗▚▞▛▜▙▟",
    U"┏┓┗┛━┃┣┫┻┳",
    U"╭╮╰╯╱╲╳┄┆•",
});

void pick_colour(Context& context, Colour colour, bool is_background) {
    Style& style = context.pen.style;
    (is_background ? style.background : style.foreground) = colour;
    context.notices.tell(
        is_background
            ? fmt::format("Background: {}", colour.name())
            : fmt::format("Foreground: {}; a right click sets the background", colour.name()));
}

/// The brush and the two colours, each with its name.
void add_pen(ButtonRow& row, const Glyph& brush, const Style& pen) {
    const auto add = [&](const char* name, std::string sample, Style style,
                         void (*open)(Context&)) {
        row.add(fmt::format(" {} ", name), theme::bar_faint, running(open));
        row.add(std::move(sample), style, running(open));
    };
    add("Brush", brush.text(), pen, open_brush_chooser);
    add("Fore", "█", {pen.foreground}, open_colour_picker);
    add("Back", " ", {.background = pen.background}, open_colour_picker);
    row.skip(1);
}

void add_swatches(ButtonRow& row, int width, const Properties& properties) {
    for (int index = -1; index < 16; ++index) {
        const Colour colour = index < 0 ? Colour() : Colour::indexed(index);
        row.add(std::string(width, ' '), theme::swatch(on_screen(colour, properties)),
                [colour](Editor& editor, bool right_button) {
                    pick_colour(editor.context(), colour, right_button);
                });
    }
}

void add_glyph_strip(ButtonRow& row, std::u32string_view glyphs, int width, bool roomy) {
    row.skip(1);
    if (roomy) row.add("◄ ", theme::bar_faint, running("previous-glyphs"));
    for (std::size_t index = 0; index < glyphs.size(); ++index) {
        const Click use = [index](Editor& editor, bool /*right_button*/) {
            editor.palette_bar().use_glyph(index);
        };
        row.add(std::to_string((index + 1) % 10), theme::bar_faint, use);
        row.add(to_utf8(glyphs[index]), theme::bar, use);
        if (roomy) row.skip(1);
    }
    if (row.used() < width) row.add("►", theme::bar_faint, running("next-glyphs"));
}

}  // namespace

std::u32string_view PaletteBar::glyphs() const {
    return glyph_sets[glyph_set_];
}

void PaletteBar::change_glyph_set(int step) {
    glyph_set_ = (glyph_set_ + glyph_sets.size() + step) % glyph_sets.size();
}

void PaletteBar::use_glyph(std::size_t index) {
    const char32_t glyph = glyphs()[index];
    context().pen.choose(Glyph(glyph));
    if (context().tools.present().uses_brush() || context().gesture || context().selection) return;
    context().typing.type(glyph);
}

void PaletteBar::draw(Surface& surface) const {
    fill_bar(surface, context().screen().height - 2);
}

std::vector<PaneButton> PaletteBar::buttons() const {
    const auto [width, height] = context().screen();
    const bool roomy = width >= 74;
    ButtonRow row(height - 2);
    const Pen& pen = context().pen;
    const Properties& properties = context().room().artwork.properties();
    const Style shown{on_screen(pen.style.foreground, properties),
                      on_screen(pen.style.background, properties), pen.style.attributes};
    if (roomy) add_pen(row, pen.brush, shown);
    if (!roomy) row.add(pen.brush.text(), shown, running(open_colour_picker));
    add_swatches(row, width >= 98 ? 2 : 1, properties);
    add_glyph_strip(row, glyphs(), width, roomy);
    const auto add_if_room = [&](std::string label, std::string_view action) {
        if (row.used() + 1 + text_width(label) > context().screen().width) return;
        row.skip(1);
        row.add(std::move(label), theme::button, running(action));
    };
    if (context().clipboard.has_block()) add_if_room("Paste", "paste-clipboard");
    add_if_room("Layers", "layers-pane");
    add_if_room("Frames", "timeline");
    return std::move(row).take();
}

}  // namespace hanji::editor
