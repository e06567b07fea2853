#include "common/formats/sauce.hpp"

#include "common/formats/bytes.hpp"
#include "common/formats/cp437.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

constexpr std::string_view record_id = "SAUCE00";
constexpr std::string_view comments_id = "COMNT";
constexpr std::size_t record_bytes = 128;
constexpr std::size_t title_bytes = 35;
constexpr std::size_t name_bytes = 20;
constexpr std::size_t date_bytes = 8;
constexpr std::size_t font_bytes = 22;
constexpr std::size_t comment_bytes = 64;

std::string text_of(std::string_view field) {
    std::string text;
    for (const char byte : field.substr(0, field.find('\0')))
        append_utf8(text, from_cp437(static_cast<std::uint8_t>(byte)));
    text.erase(text.find_last_not_of(' ') + 1);
    return text;
}

void append_field(std::string& bytes, std::string_view text, std::size_t size, Losses& losses,
                  char padding = ' ') {
    std::string field;
    bool fits = true;
    for (std::string_view rest = text; !rest.empty();) {
        const auto byte = to_cp437(take_code_point(rest).value_or(replacement_character));
        fits = fits && byte && field.size() < size;
        field += static_cast<char>(byte.value_or('?'));
    }
    if (!fits) losses.add(fmt::format("SAUCE cannot hold all of {}", quoted_excerpt(text)));
    field.resize(size, padding);
    bytes += field;
}

void take_comments(std::string_view& bytes, std::size_t lines, Sauce& sauce) {
    const std::size_t size = comments_id.size() + lines * comment_bytes;
    if (size > bytes.size()) return;
    const std::string_view block = bytes.substr(bytes.size() - size);
    if (!block.starts_with(comments_id)) return;
    for (std::size_t at = comments_id.size(); at < size; at += comment_bytes)
        sauce.comments.push_back(text_of(block.substr(at, comment_bytes)));
    bytes.remove_suffix(size);
}

}  // namespace

std::optional<int> Sauce::width() const {
    constexpr int last_type_with_width = 2;
    if (data == Data::binary_text && file_type > 0) return 2 * file_type;
    if (data == Data::character && file_type <= last_type_with_width && columns > 0) return columns;
    return std::nullopt;
}

void Sauce::set_ice_colours(bool ice) {
    flags = static_cast<std::uint8_t>(ice ? flags | ice_flag : flags & ~ice_flag);
}

std::string Sauce::credits() const {
    std::string text = title;
    if (!author.empty()) text += (text.empty() ? "by " : " by ") + author;
    if (!group.empty()) text += (text.empty() ? "" : " / ") + group;
    return text;
}

std::optional<Sauce> take_sauce(std::string_view& bytes) {
    // An editor or a transfer may have added a line end after the record.
    constexpr std::size_t most_added = 4;
    const std::size_t tail = std::min(bytes.size(), record_bytes + most_added);
    const std::size_t start = bytes.find(record_id.substr(0, 5), bytes.size() - tail);
    if (start == std::string_view::npos || bytes.size() - start < record_bytes) return std::nullopt;
    std::string_view record = bytes.substr(start, record_bytes);
    // Plain text may have "SAUCE" here by chance. A real record has a data type of 0 to 8, which
    // are bytes that text does not use.
    constexpr std::size_t data_type_at = 94;
    if (byte_at(record, data_type_at) > 8) return std::nullopt;
    bytes = bytes.substr(0, start);

    const auto take = [&](std::size_t count) { return *take_bytes(record, count, {}); };
    Sauce sauce;
    take(record_id.size());
    sauce.title = text_of(take(title_bytes));
    sauce.author = text_of(take(name_bytes));
    sauce.group = text_of(take(name_bytes));
    sauce.date = text_of(take(date_bytes));
    take(4);  // The file's size, which is often wrong.
    sauce.data = static_cast<Sauce::Data>(take(1)[0]);
    sauce.file_type = byte_at(take(1), 0);
    sauce.columns = static_cast<int>(little_endian(take(2)));
    sauce.rows = static_cast<int>(little_endian(take(2)));
    take(4);
    const std::size_t comment_lines = byte_at(take(1), 0);
    sauce.flags = byte_at(take(1), 0);
    sauce.font_name = text_of(take(font_bytes));
    if (comment_lines > 0) take_comments(bytes, comment_lines, sauce);
    return sauce;
}

void append_sauce(std::string& bytes, const Sauce& sauce, Losses& losses) {
    const auto content_size = std::ssize(bytes);
    bytes += end_of_file_byte;
    if (!sauce.comments.empty()) bytes += comments_id;
    for (const std::string& line : sauce.comments) append_field(bytes, line, comment_bytes, losses);

    bytes += record_id;
    append_field(bytes, sauce.title, title_bytes, losses);
    append_field(bytes, sauce.author, name_bytes, losses);
    append_field(bytes, sauce.group, name_bytes, losses);
    append_field(bytes, sauce.date, date_bytes, losses);
    append_little_endian(bytes, content_size, 4);
    append_little_endian(bytes, static_cast<int>(sauce.data), 1);
    append_little_endian(bytes, sauce.file_type, 1);
    append_little_endian(bytes, sauce.columns, 2);
    append_little_endian(bytes, sauce.rows, 2);
    append_little_endian(bytes, 0, 4);
    append_little_endian(bytes, std::ssize(sauce.comments), 1);
    append_little_endian(bytes, sauce.flags, 1);
    append_field(bytes, sauce.font_name, font_bytes, losses, '\0');
}

}  // namespace hanji
