// The tool bar, the palette and the glyph strip.

#include "client/editor/dialogs/dialogs.hpp"
#include "client/editor/modes/controls.hpp"
#include "client/editor/modes/selection.hpp"
#include "client/editor/panes/panes.hpp"
#include "client/view/theme.hpp"

namespace hanji::editor {
namespace {

// The first ten are all in code page 437.
constexpr auto sets = std::to_array<std::u32string_view>({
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

using Click = std::function<void(Context&, bool)>;

Click running(std::function<void(Context&)> action) {
    return
        [action = std::move(action)](Context& context, bool /*right_button*/) { action(context); };
}

Click running(std::string_view action) {
    return running(find_action(action)->run);
}

/// Lays buttons out from left to right.
class Row {
public:
    Row(std::vector<Button>& buttons, int y) : buttons_(buttons), next_{0, y} {}

    void add(std::string text, Style style, Click on_click = {}, int key_column = -1) {
        next_.x = buttons_
                      .emplace_back(
                          Button{next_, std::move(text), style, std::move(on_click), key_column})
                      .area()
                      .right;
    }
    void skip(int columns) { next_.x += columns; }
    int used() const { return next_.x; }

private:
    std::vector<Button>& buttons_;
    Point next_;
};

void add_tools(Row row, const Context& context) {
    constexpr int full_width = 78;
    const bool roomy = context.screen.width >= full_width;
    for (std::size_t index = 0; index < tool_table().size(); ++index) {
        const ToolSpec& spec = tool_table()[index];
        const bool chosen = index == context.tools.present_index();
        const std::string key = context.key_of(spec.action);
        const std::size_t letter = key.size() == 5 && key.starts_with("Alt-")
                                       ? ascii_lower(spec.label).find(ascii_lower(key).back())
                                       : std::string::npos;
        const Click choose = running([index](Context& clicked) {
            if (clicked.tools.present_index() == index)
                return clicked.tools.present().next_option();
            clicked.tools.choose(index);
        });
        row.skip(1);
        if (roomy || chosen) {
            row.add(std::string(spec.label), chosen ? theme::chosen : theme::bar, choose,
                    static_cast<int>(letter));
        } else {
            row.add(
                letter == std::string::npos ? std::string(spec.label.substr(0, 1)) : key.substr(4),
                theme::bar, choose);
        }
    }
}

/// In place of the tools, while there is a selection or a floating block.
void add_block_actions(Row row, const Context& context) {
    const bool roomy = context.screen.width >= 64;
    const auto add = [&](std::string_view label, Click click) {
        row.skip(1);
        row.add(roomy ? fmt::format(" {} ", label) : std::string(label), theme::button,
                std::move(click));
    };
    if (context.gesture) {
        add("Drop", running([](Context& clicked) { clicked.gesture.commit(); }));
        add(context.clipboard.opacity() == Opacity::opaque ? "Tab: opaque" : "Tab: transparent",
            running([](Context& clicked) { clicked.clipboard.toggle_opacity(); }));
        add("Cancel", running([](Context& clicked) { clicked.gesture.cancel(); }));
        return;
    }
    add("Copy", running("copy-selection"));
    add("Cut", running("cut-selection"));
    add("Paste", running("paste-clipboard"));
    if (roomy) add("Move", running("move-selection"));
    add(roomy ? "Flip↔" : "↔", running("flip-across"));
    add(roomy ? "Flip↕" : "↕", running("flip-down"));
    add("Fill", running([](Context& clicked) { clicked.selection.fill(); }));
    add("Tint", running([](Context& clicked) { clicked.selection.tint(); }));
    add("Erase", running([](Context& clicked) { clicked.selection.erase(); }));
}

void add_palette(Row& row, const Context& context, bool roomy) {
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
                theme::swatch(colour), [colour](Context& clicked, bool right_button) {
                    (right_button ? clicked.pen.style.background : clicked.pen.style.foreground) =
                        colour;
                });
    }
}

void add_glyph_strip(Row& row, const Context& context, bool roomy) {
    const std::u32string_view glyphs = glyph_sets()[context.glyph_set];
    row.skip(1);
    if (roomy) row.add("◄ ", theme::bar_faint, running("previous-glyphs"));
    for (std::size_t index = 0; index < glyphs.size(); ++index) {
        const Click use = running([index](Context& clicked) { use_strip_glyph(clicked, index); });
        row.add(std::to_string((index + 1) % 10), theme::bar_faint, use);
        row.add(to_utf8(glyphs[index]), theme::bar, use);
        if (roomy) row.skip(1);
    }
    if (row.used() < context.screen.width) row.add("►", theme::bar_faint, running("next-glyphs"));
}

}  // namespace

std::span<const std::u32string_view> glyph_sets() {
    return sets;
}

std::vector<Button> buttons_of(const Context& context) {
    std::vector<Button> buttons;
    const int top = context.screen.height - bar_rows;
    if ((context.selection && !context.mouse_selects) ||
        (context.gesture && context.gesture->is_floating_block())) {
        add_block_actions({buttons, top}, context);
    } else {
        add_tools({buttons, top}, context);
    }
    const bool roomy = context.screen.width >= 74;
    Row pens(buttons, top + 1);
    add_palette(pens, context, roomy);
    add_glyph_strip(pens, context, roomy);
    if (context.clipboard.has_block() && pens.used() + 6 <= context.screen.width) {
        pens.skip(1);
        pens.add("Paste", theme::button, running("paste-clipboard"));
    }
    add_people_buttons(buttons, context);
    return buttons;
}

}  // namespace hanji::editor
