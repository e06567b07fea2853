#include "common/formats/formats.hpp"

namespace hanji {

Result<std::string> write_text(const Canvas& canvas) {
    std::string text;
    for (int y = 0; y < canvas.size().height; ++y) {
        const std::string row = canvas.row_text(y);
        text.append(row, 0, row.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

}  // namespace hanji
