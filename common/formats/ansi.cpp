#include "common/formats/formats.hpp"
#include "common/formats/sgr.hpp"

namespace hanji {

Result<std::string> write_ansi(const Canvas& canvas) {
    std::string text;
    for (int y = 0; y < canvas.size().height; ++y) {
        int end = canvas.size().width;
        while (end > 0 && canvas.shown({end - 1, y}) == Cell()) --end;

        Style current;
        for (int x = 0; x < end; ++x) {
            const Cell cell = canvas.shown({x, y});
            if (cell.is_right_half()) continue;
            if (Cell(cell.glyph(), current) != cell) {
                current = cell.style();
                text += sgr_sequence(current);
            }
            cell.glyph().append_to(text);
        }
        // A colour left on would paint the rest of a wider terminal's line.
        if (current != Style{}) text += sgr_sequence({});
        text += '\n';
    }
    return text;
}

}  // namespace hanji
