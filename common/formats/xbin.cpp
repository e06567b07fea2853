// XBin: video memory with its size, and optionally a palette, a font and run-length coding.

#include <map>

#include "common/formats/bytes.hpp"
#include "common/formats/codecs.hpp"
#include "common/formats/cp437.hpp"
#include "common/formats/dos.hpp"

namespace hanji {
namespace {

constexpr std::string_view signature = "XBIN\x1A";
constexpr std::size_t header_bytes = 11;
constexpr std::size_t palette_bytes = 48;
constexpr std::size_t glyph_count = 256;
constexpr std::size_t longest_run = 64;

enum Flag : std::uint8_t {
    has_palette = 1,
    has_font = 2,
    is_compressed = 4,
    has_ice_colours = 8,
    has_two_fonts = 16,
};

/// The top two bits of a run's first byte say which bytes its cells share.
enum Shared : std::uint8_t { same_glyph = 0x40, same_attribute = 0x80 };

/// The palette has six bits a channel.
Rgb widened(int red, int green, int blue) {
    const auto widen = [](int six) {
        return static_cast<std::uint8_t>(six << 2 | (six & 63) >> 4);
    };
    return {widen(red), widen(green), widen(blue)};
}

Result<DosPalette> take_palette(std::string_view& bytes) {
    HANJI_ASSIGN(std::string_view entries, take_bytes(bytes, palette_bytes, "the palette"));
    DosPalette palette = standard_dos_palette();
    for (Colour& colour : palette) {
        const Rgb exact = widened(byte_at(entries, 0), byte_at(entries, 1), byte_at(entries, 2));
        if (exact != dos_rgb(colour)) colour = Colour(exact);
        entries.remove_prefix(3);
    }
    return palette;
}

Result<> take_run(std::string_view& bytes, std::string& memory) {
    HANJI_ASSIGN(const std::string_view head, take_bytes(bytes, 1, "the next run"));
    const std::size_t count = byte_at(head, 0) % longest_run + 1;
    const bool one_glyph = (byte_at(head, 0) & same_glyph) != 0;
    const bool one_attribute = (byte_at(head, 0) & same_attribute) != 0;
    HANJI_ASSIGN(const std::string_view run,
                 take_bytes(bytes, (one_glyph ? 1 : count) + (one_attribute ? 1 : count), "a run"));
    for (std::size_t cell = 0; cell < count; ++cell) {
        if (one_glyph == one_attribute) {
            memory += run.substr(one_glyph ? 0 : 2 * cell, 2);
        } else {
            memory += {run[one_glyph ? 0 : 1 + cell], run[one_glyph ? 1 + cell : 0]};
        }
    }
    return {};
}

/// Leaves at least a row's bytes in `memory`. A run should end with its row, but not all do.
Result<> take_row(std::string_view& bytes, std::size_t size, bool compressed, std::string& memory) {
    if (!compressed) {
        HANJI_ASSIGN(memory, take_bytes(bytes, size, "the row"));
    }
    while (memory.size() < size) HANJI_TRY(take_run(bytes, memory));
    return {};
}

bool is_blank_in(std::string_view font, std::size_t glyph) {
    const std::size_t height = font.size() / glyph_count;
    return font.substr(glyph * height, height).find_first_not_of('\0') == std::string_view::npos;
}

Glyph glyph_of(std::uint8_t byte, std::string_view font) {
    const char32_t code = from_cp437(byte);
    if (code != ' ' || is_blank_in(font, byte)) return Glyph(code);
    return Glyph(byte == 0 ? visible_null : visible_space);
}

Result<std::string> take_font(std::string_view& bytes, std::size_t height, int flags,
                              Losses& losses) {
    const std::size_t fonts = (flags & has_two_fonts) != 0 ? 2 : 1;
    HANJI_ASSIGN(const auto font, take_bytes(bytes, fonts * glyph_count * height, "the font"));
    if (fonts == 2) losses.add("the second half of its font of 512 glyphs is left out");
    return std::string(font.substr(0, glyph_count * height));
}

/// How many cells show each colour, by its code.
using ColourUses = std::map<std::uint32_t, std::int64_t>;

ColourUses colour_uses(const Canvas& canvas) {
    ColourUses uses;
    canvas.for_each_patch(canvas.bounds(), [&](Rect area, const Cell& cell) {
        const DosStyle style = dos_style_of(cell.style());
        uses[style.paper.code()] += area.area();
        if (!cell.glyph().is(' ')) uses[style.ink.code()] += area.area();
    });
    return uses;
}

bool has_all(const DosPalette& palette, const ColourUses& uses) {
    return std::ranges::all_of(uses, [&](const auto& use) {
        const Colour colour = Colour::from_code(use.first).value_or(Colour());
        return dos_rgb(palette[nearest_in(palette, colour)]) == dos_rgb(colour);
    });
}

/// Whether every background is among the first eight colours, which frees a bit for blinking.
bool can_blink(const Canvas& canvas, const DosPalette& palette) {
    bool can = true;
    canvas.for_each_patch(canvas.bounds(), [&](Rect, const Cell& cell) {
        can = can && nearest_in(palette, dos_style_of(cell.style()).paper) < dos_bright;
    });
    return can;
}

/// The standard colours that are used keep their places, and the commonest others take the rest.
DosPalette choose_palette(const ColourUses& uses) {
    std::vector<std::pair<std::int64_t, std::uint32_t>> ranked;
    for (const auto& [code, count] : uses) ranked.emplace_back(-count, code);
    std::ranges::sort(ranked);

    DosPalette palette = standard_dos_palette();
    std::vector<Colour> chosen;
    std::vector<int> free;
    for (int slot = 0; slot < 16; ++slot) {
        if (uses.contains(palette[slot].code())) {
            chosen.push_back(palette[slot]);
        } else {
            free.push_back(slot);
        }
    }
    // If there are more colours than slots, first pick those that are far from any chosen one.
    for (const int least_distance : {ranked.size() > palette.size() ? 20'000 : 0, 2000, 0}) {
        for (const auto& [count, code] : ranked) {
            const Rgb wanted = dos_rgb(Colour::from_code(code).value_or(Colour()));
            const Rgb held = widened(wanted.red >> 2, wanted.green >> 2, wanted.blue >> 2);
            const auto is_close = [&](Colour colour) {
                return colour_distance(dos_rgb(colour), held) <= least_distance;
            };
            if (free.empty() || std::ranges::any_of(chosen, is_close)) continue;
            chosen.push_back(palette[free.front()] = Colour(held));
            free.erase(free.begin());
        }
    }
    return palette;
}

/// How many cells from the start of `row` share the bytes that `shared` names.
std::size_t run_length(std::string_view row, int shared) {
    std::size_t count = 1;
    while (count < std::min(longest_run, row.size() / 2) &&
           ((shared & same_glyph) == 0 || row[2 * count] == row[0]) &&
           ((shared & same_attribute) == 0 || row[2 * count + 1] == row[1])) {
        ++count;
    }
    return count;
}

/// The kind of run that saves most at the start of `row`, or 0.
int best_run(std::string_view row) {
    if (run_length(row, same_glyph | same_attribute) > 1) return same_glyph | same_attribute;
    if (run_length(row, same_attribute) > 2) return same_attribute;
    return run_length(row, same_glyph) > 2 ? same_glyph : 0;
}

void append_row(std::string& bytes, std::string_view row) {
    while (!row.empty()) {
        const int shared = best_run(row);
        const auto is_better_from = [&](std::size_t cell) {
            const std::string_view rest = row.substr(2 * cell);
            return shared == 0 ? best_run(rest) != 0
                               : run_length(rest, same_glyph | same_attribute) > 3;
        };
        std::size_t count = run_length(row, shared);
        for (std::size_t cell = 1; cell < count && shared != (same_glyph | same_attribute);
             ++cell) {
            if (is_better_from(cell)) count = cell;
        }
        bytes += static_cast<char>(shared | (count - 1));
        if ((shared & same_glyph) != 0) bytes += row[0];
        if ((shared & same_attribute) != 0) bytes += row[1];
        for (; count > 0; --count, row.remove_prefix(2)) {
            if ((shared & same_glyph) == 0) bytes += row[0];
            if ((shared & same_attribute) == 0) bytes += row[1];
        }
    }
}

/// Where the font draws something for a space, blanks need another byte.
void keep_blanks_blank(std::string& memory, const Picture& picture) {
    std::size_t blank = ' ';
    for (std::size_t byte = 0; byte < glyph_count && !is_blank_in(picture.font, blank); ++byte)
        blank = byte;
    std::size_t at = 0;
    for_each_point(picture.canvas.bounds(), [&](Point place) {
        if (picture.canvas.shown(place).glyph().is(' ')) memory[at] = static_cast<char>(blank);
        at += 2;
    });
}

}  // namespace

bool is_xbin(std::string_view bytes) {
    return bytes.starts_with(signature);
}

Result<Picture> read_xbin(std::string_view bytes, const ReadSettings& settings, Losses& losses) {
    if (!is_xbin(bytes)) return fail("it does not start as an XBin file does");
    Picture picture{.sauce = take_sauce(bytes), .theme = Theme::vga};
    HANJI_ASSIGN(const std::string_view header, take_bytes(bytes, header_bytes, "the header"));
    HANJI_ASSIGN(const Size size, canvas_size(little_endian(header.substr(5, 2)),
                                              little_endian(header.substr(7, 2))));
    const int flags = byte_at(header, 10);
    HANJI_ASSIGN(const DosPalette palette,
                 (flags & has_palette) != 0 ? take_palette(bytes) : standard_dos_palette());
    picture.palette = palette;
    if ((flags & has_font) != 0) {
        HANJI_ASSIGN(picture.font, take_font(bytes, byte_at(header, 9), flags, losses));
    }

    const bool ice_colours = settings.ice_colours.value_or((flags & has_ice_colours) != 0);
    const std::size_t row_bytes = std::size_t{2} * size.width;
    picture.canvas = Canvas(size);
    std::string memory;
    for (int y = 0; y < size.height; ++y, memory.erase(0, row_bytes)) {
        HANJI_TRY(at_place(fmt::format("row {} of {}", y + 1, size.height),
                           take_row(bytes, row_bytes, (flags & is_compressed) != 0, memory)));
        std::string_view row = memory;
        for (int x = 0; x < size.width; ++x, row.remove_prefix(2)) {
            const Cell cell(glyph_of(byte_at(row, 0), picture.font),
                            style_of_attribute(byte_at(row, 1), palette, ice_colours));
            if (cell != Cell()) picture.canvas.put({x, y}, cell);
        }
    }
    return picture;
}

Result<std::string> write_xbin(const Picture& picture, const WriteSettings& settings,
                               Losses& losses) {
    const Canvas& canvas = picture.canvas;
    const ColourUses uses = colour_uses(canvas);
    const DosPalette palette = picture.palette && has_all(*picture.palette, uses)
                                   ? *picture.palette
                                   : choose_palette(uses);
    const bool is_standard = palette == standard_dos_palette();
    // Common viewers ignore the iCE flag and always show blinking as a bright background. So keep
    // blinking only when a file is saved in place.
    const bool ice_colours = !settings.in_place || !can_blink(canvas, palette);

    std::string bytes(signature);
    append_little_endian(bytes, canvas.size().width, 2);
    append_little_endian(bytes, canvas.size().height, 2);
    bytes += static_cast<char>(picture.font.empty() ? 16 : picture.font.size() / glyph_count);
    bytes += static_cast<char>(is_compressed | (is_standard ? 0 : has_palette) |
                               (picture.font.empty() ? 0 : has_font) |
                               (ice_colours ? has_ice_colours : 0));
    for (const Colour colour : std::span(palette).first(is_standard ? 0 : palette.size())) {
        const Rgb rgb = dos_rgb(colour);
        for (const int part : {rgb.red, rgb.green, rgb.blue}) bytes += static_cast<char>(part >> 2);
    }
    bytes += picture.font;

    std::string memory = video_memory(canvas, palette, ice_colours, losses);
    keep_blanks_blank(memory, picture);
    const std::size_t row_bytes = std::size_t{2} * canvas.size().width;
    for (std::size_t at = 0; at < memory.size(); at += row_bytes)
        append_row(bytes, std::string_view(memory).substr(at, row_bytes));

    if (!picture.sauce) return bytes;
    Sauce sauce = sauce_for(picture, Sauce::Data::xbin, 0);
    sauce.flags = 0;
    sauce.font_name.clear();
    append_sauce(bytes, sauce, losses);
    return bytes;
}

}  // namespace hanji
