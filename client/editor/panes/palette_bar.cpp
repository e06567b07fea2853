#include "client/editor/panes/palette_bar.hpp"

#include <array>

#include "client/editor/dialogs/dialogs.hpp"
#include "client/editor/editor.hpp"
#include "client/editor/panes/button_row.hpp"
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

void add_palette(ButtonRow& row, const Context& context, bool roomy) {
    const Glyph& brush = context.pen.brush;
    if (roomy) row.skip(1);
    row.add(roomy ? brush.text() + (brush.is_wide() ? "a" : "Aa") : brush.text(), context.pen.style,
            running(open_colour_picker));
    if (roomy) row.skip(1);
    for (int index = -1; index < 16; ++index) {
        const Colour colour = index < 0 ? Colour() : Colour::indexed(index);
        const char ink = colour == context.pen.style.foreground ? 'f' : ' ';
        const char paper = colour == context.pen.style.background ? 'b' : ' ';
        row.add(roomy ? std::string{ink, paper} : std::string{ink == ' ' ? paper : ink},
                theme::swatch(colour), [colour](Editor& editor, bool right_button) {
                    Style& style = editor.context().pen.style;
                    (right_button ? style.background : style.foreground) = colour;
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

void PaletteBar::change_glyph_set(int step) {
    glyph_set_ = (glyph_set_ + glyph_sets.size() + step) % glyph_sets.size();
}

void PaletteBar::use_glyph(std::size_t index) {
    const char32_t glyph = glyph_sets[glyph_set_][index];
    context().pen.brush = Glyph(glyph);
    if (context().tools.present().uses_brush() || context().gesture || context().selection) return;
    context().typing.type(glyph);
}

void PaletteBar::draw(Surface& surface) const {
    fill_bar(surface, context().screen().height - 2);
}

std::vector<Button> PaletteBar::buttons() const {
    const auto [width, height] = context().screen();
    const bool roomy = width >= 74;
    ButtonRow row(height - 2);
    add_palette(row, context(), roomy);
    add_glyph_strip(row, glyph_sets[glyph_set_], width, roomy);
    if (context().clipboard.has_block() && row.used() + 6 <= width) {
        row.skip(1);
        row.add("Paste", theme::button, running("paste-clipboard"));
    }
    return std::move(row).take();
}

}  // namespace hanji::editor
