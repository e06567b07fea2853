#include "common/canvas/text_layout.hpp"
#include "common/drawing/painter.hpp"
#include "common/drawing/tools.hpp"

namespace hanji::tools {

Result<Diff> text(const Canvas& canvas, const Command& command) {
    Painter painter(canvas);
    HANJI_TRY(lay_out(command.text, [&](Point offset, const Glyph& glyph) {
        painter.put(command.point() + offset, Cell(glyph, command.pen));
    }));
    return std::move(painter).finish();
}

}  // namespace hanji::tools
