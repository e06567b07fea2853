#include "client/editor/modes/pasted_graph.hpp"

#include <fmt/ranges.h>

#include "client/editor/context.hpp"
#include "client/editor/dialogs/dialogs.hpp"
#include "client/editor/modes/placed_picture.hpp"
#include "common/notation/notation.hpp"

namespace hanji::editor {
namespace {

using notation::Language;

Result<> float_graph(Context& context, Language language, std::string_view text, bool in_ascii) {
    const int width = std::min(graph::usual_width, context.largest_canvas().width);
    HANJI_ASSIGN(graph::Drawing drawing, draw(language, text, {width, in_ascii}));
    HANJI_TRY(float_picture(context, drawing.canvas));
    std::ranges::move(drawing.remarks, std::back_inserter(drawing.losses));
    if (!drawing.losses.empty())
        context.notices.warn(fmt::to_string(fmt::join(drawing.losses, "; ")));
    return {};
}

}  // namespace

bool offer_to_draw(Context& context, const std::string& text) {
    const auto language = notation::language_of(text);
    if (!language || !context.has_shapes()) return false;
    const Choice as_text{"Text", [text](Context& asked) { asked.clipboard.write(text); }};
    const auto drawing = [=](bool in_ascii) {
        return [=](Context& asked) {
            const auto floats = float_graph(asked, *language, text, in_ascii);
            if (floats) return;
            open_choices(asked, "Not drawn: " + floats.error().message, {as_text});
        };
    };
    open_choices(
        context,
        fmt::format("This is {}. Draw it, or paste its text? Esc cancels",
                    language == Language::dot ? "DOT" : "Mermaid"),
        {{"Draw", drawing(false), /*is_usual=*/true}, {"ASCII drawing", drawing(true)}, as_text});
    return true;
}

}  // namespace hanji::editor
