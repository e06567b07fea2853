// UTF-8 with colours, for today's terminals.

#include "common/formats/codecs.hpp"
#include "common/formats/sgr.hpp"
#include "common/formats/terminal_text.hpp"

namespace hanji {

Result<std::string> write_ansi(const Picture& picture, const WriteSettings& settings,
                               Losses& losses) {
    const Canvas& canvas = picture.canvas;
    std::string text;
    for (int y = 0; y < canvas.size().height; ++y)
        text += styled_text(canvas, y, 0, row_end(canvas, y)) + '\n';
    return finish_text_file(std::move(text), picture, settings, losses);
}

}  // namespace hanji
