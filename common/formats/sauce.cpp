#include "common/formats/sauce.hpp"

#include "common/formats/bytes.hpp"
#include "common/formats/cp437.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

constexpr std::string_view record_id = "SAUCE00";
constexpr std::string_view comments_id = "COMNT";
constexpr std::size_t record_bytes = 128;
constexpr std::size_t comment_bytes = 64;

/// A field's place in the record.
struct Slot {
    std::size_t at;
    std::size_t size;

    std::string_view of(std::string_view record) const { return record.substr(at, size); }
};

constexpr Slot title_slot{7, 35};
constexpr Slot author_slot{42, 20};
constexpr Slot group_slot{62, 20};
constexpr Slot date_slot{82, 8};
constexpr Slot size_slot{90, 4};
constexpr Slot data_slot{94, 1};
constexpr Slot file_type_slot{95, 1};
constexpr Slot columns_slot{96, 2};
constexpr Slot rows_slot{98, 2};
constexpr Slot comment_count_slot{104, 1};
constexpr Slot flags_slot{105, 1};
constexpr Slot font_slot{106, 22};

/// The flags have a bit for iCE colours, two for the letter spacing and two for the aspect.
constexpr int spacing_shift = 1;
constexpr int aspect_shift = 3;

int choice_at(int flags, int shift) {
    // The value 3 is not defined.
    return (flags >> shift & 3) % 3;
}

/// SAUCE asks for CP437, but some editors write UTF-8, and cut it anywhere at the field's end.
std::optional<std::string_view> as_utf8(std::string_view field, bool is_full) {
    const auto is_ascii = [](unsigned char byte) { return byte < 0x80; };
    // In CP437, a block followed by a shade is valid UTF-8 by chance, so those are no evidence.
    const auto is_ascii_or_block = [&](unsigned char byte) {
        return is_ascii(byte) || (byte >= 0xB0 && byte <= 0xB2) || (byte >= 0xDB && byte <= 0xDF);
    };
    for (int cut = is_full ? 3 : 0; cut > 0 && !is_utf8(field) && !is_ascii(field.back()); --cut)
        field.remove_suffix(1);
    if (!is_printable(field) || std::ranges::all_of(field, is_ascii_or_block)) return std::nullopt;
    return field;
}

std::string text_of(std::string_view field) {
    const std::string_view used = field.substr(0, field.find('\0'));
    std::string text;
    if (const auto utf8 = as_utf8(used, used.size() == field.size())) {
        text = *utf8;
    } else {
        for (const char byte : used) append_utf8(text, from_cp437(static_cast<std::uint8_t>(byte)));
    }
    text.erase(text.find_last_not_of(' ') + 1);
    return text;
}

/// Removes as much from the start of `text` as a field holds, and returns that field. It is in
/// CP437 if that can say it, and else in UTF-8.
std::string take_field(std::string_view& text, std::size_t size, char padding) {
    std::string field;
    std::string_view rest = text;
    while (!rest.empty() && field.size() < size) {
        const auto byte = to_cp437(take_code_point(rest).value_or(replacement_character));
        field += static_cast<char>(byte.value_or('?'));
    }
    field.resize(size, padding);
    const std::string_view taken = text.substr(0, text.size() - rest.size());
    if (text_of(field) != taken.substr(0, taken.find_last_not_of(' ') + 1)) {
        std::size_t length = std::min(size, text.size());
        while (length > 1 && !is_utf8(text.substr(0, length))) --length;
        field = text.substr(0, length);
        field.resize(size, padding);
        rest = text.substr(length);
    }
    text = rest;
    return field;
}

void put_text(std::string& record, Slot slot, const std::string& text, Losses& losses,
              char padding = ' ') {
    if (text_of(slot.of(record)) == text) return;
    std::string_view rest = text;
    record.replace(slot.at, slot.size, take_field(rest, slot.size, padding));
    if (!trimmed(rest).empty())
        losses.add(fmt::format("SAUCE cannot hold all of {}", quoted_excerpt(text)));
}

void put_number(std::string& record, Slot slot, std::int64_t value) {
    std::string bytes;
    append_little_endian(bytes, value, static_cast<int>(slot.size));
    record.replace(slot.at, slot.size, bytes);
}

std::vector<std::string> comments_in(std::string_view block) {
    std::vector<std::string> lines;
    for (std::size_t at = comments_id.size(); at < block.size(); at += comment_bytes)
        lines.push_back(text_of(block.substr(at, comment_bytes)));
    return lines;
}

/// A line that is too long goes on in the next.
std::string comment_block(const std::vector<std::string>& comments, Losses& losses) {
    if (comments.empty()) return {};
    std::string lines;
    for (std::string_view rest : comments) {
        lines += take_field(rest, comment_bytes, ' ');
        while (!rest.empty()) lines += take_field(rest, comment_bytes, ' ');
    }
    if (lines.size() > Properties::max_comments * comment_bytes) {
        losses.add(fmt::format("SAUCE holds only {} lines of comments, of {} bytes each",
                               Properties::max_comments, comment_bytes));
        lines.resize(Properties::max_comments * comment_bytes);
    }
    return std::string(comments_id) + lines;
}

std::string blank_record() {
    std::string record(record_id);
    record.resize(size_slot.at, ' ');
    record.resize(record_bytes, '\0');
    return record;
}

}  // namespace

std::optional<int> Sauce::width() const {
    if (data == Data::binary_text && file_type > 0) return 2 * file_type;
    const bool has_width =
        is(ascii) || is(ansi) || is(animation) || is(pcboard) || is(avatar) || is(tundra);
    return has_width && columns > 0 ? std::optional(columns) : std::nullopt;
}

Properties Sauce::properties() const {
    return {.title = title,
            .author = author,
            .group = group,
            .date = date,
            .comments = comments,
            .font_name = font_name,
            .ice_colours = (flags & 1) != 0,
            .spacing = static_cast<LetterSpacing>(choice_at(flags, spacing_shift)),
            .aspect = static_cast<Aspect>(choice_at(flags, aspect_shift))};
}

void Sauce::set(const Properties& properties) {
    title = properties.title;
    author = properties.author;
    group = properties.group;
    date = properties.date;
    // Properties do not tell one empty comment line from none, so keep the record's empty line.
    if (!properties.comments.empty() || comments != std::vector<std::string>(1))
        comments = properties.comments;
    font_name = properties.font_name;
    int bits = (flags & ~1) | (properties.ice_colours ? 1 : 0);
    for (const auto& [shift, choice] :
         {std::pair{spacing_shift, static_cast<int>(properties.spacing)},
          {aspect_shift, static_cast<int>(properties.aspect)}}) {
        if (choice_at(bits, shift) != choice) bits = (bits & ~(3 << shift)) | choice << shift;
    }
    flags = static_cast<std::uint8_t>(bits);
}

std::optional<Sauce> take_sauce(std::string_view& bytes) {
    // An editor or a transfer may have added a line end after the record.
    constexpr std::size_t most_added = 4;
    const std::size_t tail = std::min(bytes.size(), record_bytes + most_added);
    const std::size_t start = bytes.find(record_id.substr(0, 5), bytes.size() - tail);
    if (start == std::string_view::npos || bytes.size() - start < record_bytes) return std::nullopt;
    const std::string_view record = bytes.substr(start, record_bytes);
    const auto number = [&](Slot slot) { return static_cast<int>(little_endian(slot.of(record))); };
    // Plain text may have "SAUCE" here by chance. A real record has a data type of 0 to 8, which
    // are bytes that text does not use.
    if (number(data_slot) > static_cast<int>(Sauce::Data::executable)) return std::nullopt;
    bytes = bytes.substr(0, start);

    const std::size_t size = comments_id.size() + number(comment_count_slot) * comment_bytes;
    std::string_view block = size <= bytes.size() ? bytes.substr(bytes.size() - size) : "";
    if (number(comment_count_slot) == 0 || !block.starts_with(comments_id)) block = {};
    bytes.remove_suffix(block.size());
    // The file's size is left alone, since it is often wrong.
    return Sauce{.title = text_of(title_slot.of(record)),
                 .author = text_of(author_slot.of(record)),
                 .group = text_of(group_slot.of(record)),
                 .date = text_of(date_slot.of(record)),
                 .comments = comments_in(block),
                 .data = static_cast<Sauce::Data>(number(data_slot)),
                 .file_type = static_cast<std::uint8_t>(number(file_type_slot)),
                 .columns = number(columns_slot),
                 .rows = number(rows_slot),
                 .flags = static_cast<std::uint8_t>(number(flags_slot)),
                 .font_name = text_of(font_slot.of(record)),
                 .bytes = std::string(block) + std::string(record)};
}

std::string sauce_bytes(const Sauce& sauce, std::size_t content_size, Losses& losses) {
    const std::string old = sauce.bytes.empty() ? blank_record() : sauce.bytes;
    std::string block = old.substr(0, old.size() - record_bytes);
    std::string record = old.substr(block.size());
    if (comments_in(block) != sauce.comments) block = comment_block(sauce.comments, losses);

    put_text(record, title_slot, sauce.title, losses);
    put_text(record, author_slot, sauce.author, losses);
    put_text(record, group_slot, sauce.group, losses);
    put_text(record, date_slot, sauce.date, losses);
    put_number(record, size_slot, static_cast<std::int64_t>(content_size));
    put_number(record, data_slot, static_cast<int>(sauce.data));
    put_number(record, file_type_slot, sauce.file_type);
    put_number(record, columns_slot, sauce.columns);
    put_number(record, rows_slot, sauce.rows);
    put_number(record, comment_count_slot, static_cast<int>(block.size() / comment_bytes));
    put_number(record, flags_slot, sauce.flags);
    put_text(record, font_slot, sauce.font_name, losses, '\0');
    return block + record;
}

}  // namespace hanji
