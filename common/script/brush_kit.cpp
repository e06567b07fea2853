#include "common/script/brush_kit.hpp"

#include "common/base/overloaded.hpp"
#include "common/canvas/find.hpp"
#include "common/drawing/brushwork.hpp"
#include "common/drawing/painter.hpp"
#include "common/lettering/fonts.hpp"
#include "common/lettering/lettering.hpp"

namespace hanji {

Result<std::optional<Command>> BrushKit::carry_out(const BrushLine& line,
                                                   const Supplies& supplies) {
    using Outcome = Result<std::optional<Command>>;
    const Overloaded carry{
        [&](directive::SetSize set) -> Outcome {
            brush.size = set.size;
            return {};
        },
        [&](directive::SetMirror set) -> Outcome {
            brush.mirror = set.mirror;
            return {};
        },
        [&](directive::SetPaints set) -> Outcome {
            brush.paints = set.paints;
            return {};
        },
        [&](directive::Grab wanted) -> Outcome {
            HANJI_ASSIGN(const Canvas canvas, supplies.canvas());
            HANJI_TRY(grab(canvas, wanted.area));
            return {};
        },
        [&](directive::Stamp wanted) -> Outcome {
            if (!stamp_) return fail("there is no stamp yet; write grab X1 Y1 X2 Y2");
            return stamp_at(wanted.place);
        },
        [&](const directive::Lettering& wanted) -> Outcome {
            HANJI_ASSIGN(Canvas letters,
                         letter_in(supplies.fonts, wanted.font, wanted.words, supplies.pen));
            return brushed(transparent_paste(std::make_shared<const Canvas>(std::move(letters)),
                                             wanted.place));
        }};
    return std::visit(carry, line);
}

Command BrushKit::brushed(Command command) const {
    return with_brush(std::move(command), brush);
}

Result<> BrushKit::grab(const Canvas& canvas, Rect area) {
    HANJI_ASSIGN(area, clip(canvas, area));
    if (area.area() > max_stamp_cells) {
        return fail("a stamp has at most {} cells, not {}x{}", max_stamp_cells, area.width(),
                    area.height());
    }
    if (!has_content(canvas, area)) return fail("those cells are blank, so they make no stamp");
    stamp_ = std::make_shared<const Canvas>(canvas.cropped(area));
    return {};
}

Command BrushKit::stamp_at(Point place) const {
    return brushed(transparent_paste(stamp_, place));
}

Result<Canvas> letter_in(FigletFonts* fonts, const std::string& font, std::string_view words,
                         const Style& pen) {
    if (fonts == nullptr) return fail("there are no FIGlet fonts here");
    HANJI_ASSIGN(const auto loaded, fonts->load(font));
    return letter(*loaded, words, pen);
}

Command transparent_paste(std::shared_ptr<const Canvas> block, Point place) {
    Command command = make_command(Verb::paste, {place}).with(Opacity::transparent);
    command.block = std::move(block);
    return command;
}

}  // namespace hanji
