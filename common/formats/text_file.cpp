#include "common/formats/text_file.hpp"

#include <algorithm>

#include "common/formats/cp437.hpp"
#include "common/formats/text_form.hpp"
#include "common/passage/columns.hpp"

namespace hanji {
namespace {

std::string in_encoding(std::string_view text, Encoding encoding) {
    return encode_text(text, {encoding});
}

/// Notes what an edited line no longer has, although nobody could see it to erase it.
void note_losses(std::string_view old, std::string_view line, int row, Losses& losses) {
    const auto count = [](std::string_view text, bool (Piece::*is)() const) {
        return std::ranges::count_if(pieces_of(without_trailing_blanks(text)), is);
    };
    if (count(line, &Piece::is_hidden) < count(old, &Piece::is_hidden))
        losses.add("invisible characters and invalid bytes of an edited row are lost", {0, row});
    const auto has_gap = [](std::string_view text) {
        return without_trailing_blanks(text).find("  ") != std::string_view::npos;
    };
    if (count(line, &Piece::is_tab) < count(old, &Piece::is_tab) && has_gap(line) && !has_gap(old))
        losses.add("tabs of an edited row become spaces", {0, row});
}

}  // namespace

Result<TextFile> TextFile::read(std::string bytes, std::optional<Encoding> encoding) {
    TextFile file;
    file.bytes_ = std::move(bytes);
    std::string_view body = file.bytes_;
    take_trailer(body);
    file.text_end_ = body.size();
    if (!encoding) encoding = encoding_of_picture(body);
    auto [text, form] = decode_text(body, encoding.value_or(Encoding::utf8));
    if ((form.encoding == Encoding::cp437 ? body : text).find('\0') != std::string::npos)
        return fail("it is not text: it has a byte 0");
    file.form_ = std::move(form);
    HANJI_TRY(file.split(encode_text("", file.form_).size()));
    return file;
}

Result<> TextFile::split(std::size_t begin) {
    const std::string_view body = std::string_view(bytes_).substr(0, text_end_);
    std::vector<std::string> ends;
    for (const char* end : {"\n", "\r\n", "\r\r\n", "\r"})
        ends.push_back(in_encoding(end, form_.encoding));
    const std::size_t unit = ends.front().size();
    // A decoder leaves out the first byte order mark that it sees, which must not be a line's own.
    const std::string mark = encode_text("", {form_.encoding, form_.encoding != Encoding::cp437});
    const auto add_line = [&](std::size_t end) {
        places_.push_back({begin, end});
        const std::string_view line = body.substr(begin, end - begin);
        lines_.push_back(form_.encoding == Encoding::utf8
                             ? std::string(line)
                             : decode_text(mark + std::string(line), form_.encoding).text);
    };
    for (std::size_t at = begin; at < body.size();) {
        const auto end = std::ranges::find_if(
            ends, [&](const std::string& each) { return body.substr(at).starts_with(each); });
        if (end == ends.end()) {
            at += unit;
            continue;
        }
        if (lines_.size() == max_lines) return fail("it has more than {} lines", max_lines);
        add_line(at);
        begin = at += end->size();
    }
    if (begin < body.size()) add_line(body.size());
    return {};
}

std::size_t TextFile::start_of(int line) const {
    return line < std::ssize(places_) ? places_[line].begin : text_end_;
}

std::string_view TextFile::bytes_of(int line) const {
    return std::string_view(bytes_).substr(0, places_[line].end).substr(places_[line].begin);
}

std::string_view TextFile::end_of(int line) const {
    return std::string_view(bytes_).substr(0, start_of(line + 1)).substr(places_[line].end);
}

std::string TextFile::encoded(std::string_view text, int row, Losses& losses) const {
    if (form_.encoding != Encoding::cp437) return in_encoding(text, form_.encoding);
    std::string bytes;
    for (const Piece& piece : pieces_of(text)) {
        if (piece.is_tab() || piece.width == 0) {
            bytes += in_encoding(piece.bytes, Encoding::cp437);
        } else {
            bytes += static_cast<char>(
                text_byte_in(CodePage::cp437(), piece.glyph, {piece.column, row}, losses));
            bytes.append(piece.width - 1, '?');
        }
    }
    return bytes;
}

std::string TextFile::with_lines(LineRange range, const std::vector<NewLine>& lines,
                                 const TextFile& original, Losses& losses) const {
    const int count = static_cast<int>(lines_.size());
    const bool is_alike = original.form_.encoding == form_.encoding;
    // A new line ends as the one above it does.
    std::string end = in_encoding(form_.line_end.empty() ? "\n" : form_.line_end, form_.encoding);
    if (range.begin < count && !end_of(range.begin).empty()) end = end_of(range.begin);
    const bool is_at_open_end = range.end == count && count > 0 && end_of(count - 1).empty();

    std::string bytes = bytes_.substr(0, start_of(range.begin));
    if (is_at_open_end && range.size() == 0 && !lines.empty()) bytes += end;
    for (int row = 0; row < std::ssize(lines); ++row) {
        const auto& [text, source] = lines[row];
        if (source && is_alike && text == original.lines_[*source]) {
            bytes += original.bytes_of(*source);
        } else {
            bytes += encoded(text, row, losses);
            if (source) note_losses(original.lines_[*source], text, row, losses);
        }
        if (source && is_alike && !original.end_of(*source).empty()) end = original.end_of(*source);
        if (!is_at_open_end || row + 1 < std::ssize(lines)) bytes += end;
    }
    return bytes.append(bytes_, start_of(range.end));
}

}  // namespace hanji
