#include "common/formats/formats.hpp"
#include "common/formats/sgr.hpp"

namespace hanji {

Result<std::string> write_ansi(const Canvas& canvas) {
    std::string text;
    for (int y = 0; y < canvas.size().height; ++y) {
        int end = canvas.size().width;
        while (end > 0 && canvas.shown({end - 1, y}) == Cell()) --end;
        text += styled_text(canvas, y, 0, end) + '\n';
    }
    return text;
}

}  // namespace hanji
