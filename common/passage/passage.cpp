#include "common/passage/passage.hpp"

#include "common/passage/columns.hpp"

namespace hanji {

std::string LineRange::text() const {
    return size() > 1 ? fmt::format("{}-{}", begin + 1, end) : std::to_string(begin + 1);
}

Lines body_of(const Lines& text, const Passage& passage) {
    Lines body(text.begin() + passage.lines.begin, text.begin() + passage.lines.end);
    if (!passage.closing.empty()) body.back().resize(body.back().size() - passage.closing.size());
    if (!passage.opening.empty()) body.front().replace(0, passage.opening.size(), passage.margin);
    return body;
}

Lines rows_of(const Lines& text, const Passage& passage) {
    const int left = columns_of(passage.margin);
    Lines rows = body_of(text, passage);
    for (std::string& row : rows) row = look_of(row, left);
    return rows;
}

Result<Canvas> canvas_of(const Lines& text, const Passage& passage) {
    const int left = columns_of(passage.margin);
    const Lines body = body_of(text, passage);
    int width = 1;
    for (const std::string& line : body)
        width = std::max(width, columns_of(without_trailing_blanks(line)) - left);
    HANJI_ASSIGN(const Size size, canvas_size(width, std::max(passage.lines.size(), 1)));
    Canvas canvas(size);
    for (int y = 0; y < std::ssize(body); ++y) {
        for (const Piece& piece : pieces_of(body[y])) {
            if (piece.column >= left && !piece.glyph.is(' '))
                canvas.put({piece.column - left, y}, Cell(piece.glyph, {}));
        }
    }
    return canvas;
}

}  // namespace hanji
