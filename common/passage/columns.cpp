#include "common/passage/columns.hpp"

#include <algorithm>

#include "common/canvas/text_layout.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

constexpr std::string_view blanks = " \t";

/// The column after the last visible glyph.
int end_of_ink(const std::vector<Piece>& pieces) {
    const auto last = std::find_if(pieces.rbegin(), pieces.rend(),
                                   [](const Piece& piece) { return !piece.glyph.is(' '); });
    return last == pieces.rend() ? 0 : last->end();
}

}  // namespace

std::vector<Piece> pieces_of(std::string_view line) {
    std::vector<Piece> pieces;
    pieces.reserve(line.size());
    for (int column = 0; !line.empty(); column = pieces.back().end()) {
        Piece& piece = pieces.emplace_back(Piece{take_grapheme(line), column});
        if (piece.is_tab()) {
            piece.width = tab_stop - column % tab_stop;
        } else if (auto glyph = Glyph::parse(piece.bytes)) {
            piece.width = glyph->width();
            piece.glyph = *std::move(glyph);
        } else if (!is_utf8(piece.bytes) || piece.bytes.size() > Glyph::max_bytes) {
            piece.width = 1;
            piece.glyph = Glyph(replacement_character);
        }
    }
    return pieces;
}

std::string look_of(std::string_view line, int left) {
    std::string look;
    for (const Piece& piece : pieces_of(line)) {
        if (piece.is_tab()) {
            look.append(std::clamp(piece.end() - left, 0, piece.width), ' ');
        } else if (piece.width > 0 && piece.column >= left) {
            piece.glyph.append_to(look);
        }
    }
    look.resize(without_trailing_blanks(look).size());
    return look;
}

int columns_of(std::string_view line) {
    return line.empty() ? 0 : pieces_of(line).back().end();
}

std::string_view first_columns(std::string_view line, int count) {
    std::size_t length = 0;
    for (const Piece& piece : pieces_of(line)) {
        if (piece.column >= count || piece.end() > count) break;
        length += piece.bytes.size();
    }
    return line.substr(0, length);
}

bool is_blank(std::string_view line) {
    return line.find_first_not_of(blanks) == std::string_view::npos;
}

std::string_view indentation_of(std::string_view line) {
    return line.substr(0, line.find_first_not_of(blanks));
}

std::string_view without_trailing_blanks(std::string_view line) {
    return line.substr(0, line.find_last_not_of(blanks) + 1);
}

std::string spelled_like(std::string_view wanted, std::string_view model) {
    const std::vector<Piece> old = pieces_of(model);
    const std::vector<Piece> pieces = pieces_of(wanted);
    std::string line;
    auto next = old.begin();
    for (auto piece = pieces.begin(); piece != pieces.end();) {
        for (; next != old.end() && next->end() <= piece->column; ++next) {
            if (next->width == 0) line += next->bytes;
        }
        if (next != old.end() && next->is_tab()) {
            // Text may have been typed into the start of the tab, which still reaches its stop.
            const auto after = std::find_if(piece, pieces.end(), [&](const Piece& each) {
                return !each.glyph.is(' ') || each.end() > next->end();
            });
            if (after != piece && std::prev(after)->end() == next->end()) {
                line += '\t';
                piece = after;
                continue;
            }
        }
        const bool is_same = next != old.end() && !next->is_tab() &&
                             next->column == piece->column && next->width == piece->width &&
                             next->glyph == piece->glyph;
        line += is_same ? next->bytes : piece->bytes;
        ++piece;
    }
    // Trailing blanks can have a meaning, as in Markdown. They stay if the line ends where it did.
    const int end = pieces.empty() ? 0 : pieces.back().end();
    if (end > 0 && end == end_of_ink(old)) {
        for (; next != old.end(); ++next) {
            if (next->column >= end) line += next->bytes;
        }
    }
    return line;
}

}  // namespace hanji
