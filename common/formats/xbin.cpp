// XBin: video memory with its size, and optionally a palette, a font and run-length coding.

#include <map>

#include "common/formats/bytes.hpp"
#include "common/formats/codecs.hpp"
#include "common/formats/trailer.hpp"
#include "common/formats/video_memory.hpp"
#include "common/raster/typeface.hpp"

namespace hanji {
namespace {

constexpr std::string_view signature = "XBIN\x1A";
constexpr std::size_t font_height_at = 9;
constexpr std::size_t flags_at = 10;
constexpr std::size_t header_bytes = 11;
constexpr std::size_t glyph_count = 256;
constexpr std::size_t longest_run = 64;

enum Flag : std::uint8_t {
    has_palette = 1,
    has_font = 2,
    is_compressed = 4,
    has_ice_colours = 8,
    has_two_fonts = 16,
    /// Synchronet's addition.
    has_blink_fonts = 32 | 64,
};

/// The top two bits of a run's first byte say which bytes its cells share.
enum Shared : std::uint8_t { same_glyph = 0x40, same_attribute = 0x80 };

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

/// Adds a row to `memory`, which then has `size` bytes. A run should end with its row, but not all
/// do, so it may have more.
Result<> take_row(std::string_view& bytes, std::size_t size, bool compressed, std::string& memory) {
    if (!compressed) {
        HANJI_ASSIGN(const auto row, take_bytes(bytes, size - memory.size(), "the row"));
        memory += row;
    }
    while (memory.size() < size) HANJI_TRY(take_run(bytes, memory));
    return {};
}

Result<> take_font(std::string_view& bytes, std::string_view header, Properties& properties) {
    const int height =
        header[font_height_at] == 0 ? vga_font_height : byte_at(header, font_height_at);
    if (height > BitmapFont::max_height)
        return fail("its font is {} pixels high, and XBin allows {}", height,
                    BitmapFont::max_height);
    const std::size_t sets = (header[flags_at] & has_two_fonts) != 0 ? 2 : 1;
    HANJI_ASSIGN(const auto rows, take_bytes(bytes, sets * glyph_count * height, "the font"));
    adopt_font(properties, height, rows);
    return {};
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

/// Whether every background is among the first eight colours, which frees a bit for blinking.
bool can_blink(const Canvas& canvas, const Palette& palette) {
    bool can = true;
    canvas.for_each_patch(canvas.bounds(), [&](Rect, const Cell& cell) {
        can = can && nearest_in(palette, dos_style_of(cell.style(), palette).paper) < dos_bright;
    });
    return can;
}

/// The standard colours that are used keep their places, and the commonest others take the rest.
Palette choose_palette(const ColourUses& uses) {
    std::vector<std::pair<std::int64_t, std::uint32_t>> ranked;
    for (const auto& [code, count] : uses) ranked.emplace_back(-count, code);
    std::ranges::sort(ranked);

    Palette palette = vga_palette();
    std::vector<Rgb> chosen;
    std::vector<int> free;
    for (int number = 0; number < 16; ++number) {
        const int slot = swap_red_and_blue(number);
        if (uses.contains(Colour::indexed(slot).code())) {
            chosen.push_back(palette[slot]);
        } else {
            free.push_back(slot);
        }
    }
    // If there are more colours than slots, first pick those that are far from any chosen one.
    for (const int least_distance : {ranked.size() > palette.size() ? 20'000 : 0, 2000, 0}) {
        for (const auto& [count, code] : ranked) {
            const Rgb held =
                from_six_bits(to_six_bits(dos_rgb(Colour::from_code(code).value_or(Colour()))));
            const auto is_close = [&](Rgb colour) {
                return colour_distance(colour, held) <= least_distance;
            };
            if (free.empty() || std::ranges::any_of(chosen, is_close)) continue;
            chosen.push_back(palette[free.front()] = held);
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

/// The runs that the file has for a row, if they still say `row`. Otherwise nothing.
std::string_view original_runs(const Original* original, int y, std::string_view row) {
    if (original == nullptr || std::cmp_not_equal(2 * original->artwork.size().width, row.size()))
        return {};
    const std::vector<RowStart>& starts = original->row_starts;
    const auto start = std::ranges::lower_bound(starts, y, {}, &RowStart::row);
    if (starts.end() - start < 2 || start[0].row != y || start[1].row != y + 1 ||
        std::string_view(original->content).substr(y * row.size(), row.size()) != row)
        return {};
    return std::string_view(original->bytes)
        .substr(start[0].offset, start[1].offset - start[0].offset);
}

std::string packed(std::string_view memory, Size size, const Original* original) {
    std::string bytes;
    const std::size_t row_bytes = std::size_t{2} * size.width;
    for (int y = 0; y < size.height; ++y) {
        const std::string_view row = memory.substr(y * row_bytes, row_bytes);
        const std::string_view runs = original_runs(original, y, row);
        bytes += runs;
        if (runs.empty()) append_row(bytes, row);
    }
    return bytes;
}

std::string palette_bytes_of(const Palette& palette, Losses& losses) {
    std::string bytes;
    for (int number = 0; number < 16; ++number)
        bytes += to_six_bits(palette[swap_red_and_blue(number)]);
    if (palette_from_six_bits(bytes).value_or(vga_palette()) != palette)
        losses.add("the palette's colours are rounded to 6 bits a channel");
    return bytes;
}

/// XBin cannot name a font, so it holds any but the usual one.
std::optional<BitmapFont> font_to_hold(const Properties& properties) {
    if (properties.font) return properties.font;
    const auto named = font_named(properties.font_name);
    return named != font_named({}) ? named : std::nullopt;
}

/// The header says what SAUCE's flags would, so a record has only the credits.
std::optional<Sauce> sauce_of(const Picture& picture, const WriteSettings& settings) {
    const Properties& all = picture.properties();
    Properties credits{all.title, all.author, all.group, all.date, all.comments};
    const bool had_one = picture.original && picture.original->sauce;
    if (!had_one && credits == Properties{}) return std::nullopt;
    Sauce sauce = sauce_for(picture, settings, Sauce::Data::xbin, 0, credits);
    sauce.flags = had_one && settings.in_place ? picture.original->sauce->flags : 0;
    if (had_one && picture.original->sauce->font_name == all.font_name &&
        picture.original_in("xb") != nullptr)
        sauce.font_name = all.font_name;
    return sauce;
}

}  // namespace

bool is_xbin(std::string_view bytes) {
    return bytes.starts_with(signature);
}

Result<Original> read_xbin(std::string_view bytes, const ReadSettings& settings, Losses& losses) {
    if (!is_xbin(bytes)) return fail("it does not start as an XBin file does");
    Original original{.sauce = take_sauce(bytes)};
    HANJI_ASSIGN(const std::string_view header, take_bytes(bytes, header_bytes, "the header"));
    HANJI_ASSIGN(const Size size, canvas_size(little_endian(header.substr(5, 2)),
                                              little_endian(header.substr(7, 2))));
    const int flags = byte_at(header, flags_at);
    if ((flags & has_blink_fonts) != 0)
        return fail("it has Synchronet's fonts for blinking, which Hanji does not read");

    Properties properties = classic_properties(original.sauce, settings);
    properties.ice_colours = settings.ice_colours.value_or((flags & has_ice_colours) != 0);
    properties.spacing = {};
    properties.aspect = {};
    if ((flags & has_palette) != 0) {
        HANJI_ASSIGN(const auto colours, take_bytes(bytes, vga_palette_bytes, "the palette"));
        properties.palette = palette_from_six_bits(colours);
    }
    if ((flags & has_font) != 0) HANJI_TRY(take_font(bytes, header, properties));

    const std::size_t row_bytes = std::size_t{2} * size.width;
    const auto note_start = [&](int row) {
        if (original.content.size() == row * row_bytes)
            original.row_starts.push_back(
                {row, static_cast<std::size_t>(bytes.data() - header.data())});
    };
    note_start(0);
    for (int row = 1; row <= size.height; ++row) {
        HANJI_TRY(at_place(
            fmt::format("row {} of {}", row, size.height),
            take_row(bytes, row * row_bytes, (flags & is_compressed) != 0, original.content)));
        note_start(row);
    }
    original.content.resize(size.height * row_bytes);
    original.ending = bytes;
    HANJI_TRY(read_video_memory(original, size.width, properties, losses));
    return original;
}

Result<std::string> write_xbin(const Picture& picture, const WriteSettings& settings,
                               Losses& losses) {
    const Properties& properties = picture.properties();
    const Canvas canvas =
        numbered_frame(picture.artwork, picture.artwork.structure().frames.front().id);
    const Original* original = picture.original_in("xb");
    const int old_flags =
        original != nullptr ? byte_at(original->bytes, flags_at) : int{is_compressed};
    const bool has_fixed_palette = properties.palette || (old_flags & has_palette) != 0;
    const Palette palette = has_fixed_palette ? properties.palette.value_or(vga_palette())
                                              : choose_palette(colour_uses(canvas));
    // Common viewers ignore the iCE flag, and always show blinking as a bright background. So a
    // picture blinks only if it was made for video memory.
    const bool may_blink =
        settings.in_place || has_video_memory(picture) || properties.font || properties.palette;
    const bool ice_colours = properties.ice_colours || !may_blink || !can_blink(canvas, palette);
    const auto font = font_to_hold(properties);
    if (properties.spacing == LetterSpacing::nine)
        losses.add("xb has no letter spacing of 9 pixels");

    int flags = old_flags & is_compressed;
    if (ice_colours) flags |= has_ice_colours;
    if (has_fixed_palette || palette != vga_palette()) flags |= has_palette;
    if (font) flags |= has_font;
    if (font && font->rows.size() > glyph_count * font->height) flags |= has_two_fonts;
    std::string bytes(signature);
    append_little_endian(bytes, canvas.size().width, 2);
    append_little_endian(bytes, canvas.size().height, 2);
    const bool had_no_font = original != nullptr && (old_flags & has_font) == 0;
    const int plain_height = had_no_font ? original->bytes[font_height_at] : vga_font_height;
    bytes += static_cast<char>(font ? font->height : plain_height);
    bytes += static_cast<char>(flags);
    if ((flags & has_palette) != 0) bytes += palette_bytes_of(palette, losses);
    if (font) bytes += font->rows;

    const std::string memory = video_memory(
        canvas, picture,
        {font ? code_page_of(properties) : CodePage::cp437(), palette, ice_colours}, losses);
    bytes += (flags & is_compressed) != 0 ? packed(memory, canvas.size(), original) : memory;
    append_trailer(bytes, picture, settings, sauce_of(picture, settings), losses);
    return bytes;
}

}  // namespace hanji
