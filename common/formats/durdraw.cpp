// Durdraw's .dur: gzipped JSON with the frames of an animation.

#include <boost/json.hpp>

#include "common/formats/codecs.hpp"
#include "common/formats/dos.hpp"
#include "common/formats/gzip.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

namespace json = boost::json;

constexpr std::size_t max_json_bytes = std::size_t{512} << 20;
constexpr std::int64_t max_written_cells = 4'000'000;
constexpr int written_version = 7;

/// Limits the parser's memory. Limiting the text is not enough, since two bytes of JSON can take
/// 24 once parsed.
class LimitedMemory : public json::memory_resource {
    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
        if (bytes > left_) throw std::bad_alloc();
        left_ -= bytes;
        return arena_.allocate(bytes, alignment);
    }
    void do_deallocate(void* /*block*/, std::size_t /*bytes*/, std::size_t /*alignment*/) override {
    }
    bool do_is_equal(const memory_resource& other) const noexcept override {
        return this == &other;
    }

    json::monotonic_resource arena_;
    std::size_t left_ = max_json_bytes;
};

Result<json::value> parse(std::string_view text, LimitedMemory& memory) try {
    json::parser parser(&memory);
    parser.reset(&memory);
    json::error_code error;
    const std::size_t used = parser.write(text, error);
    if (error) return fail("its JSON breaks at byte {}: {}", used + 1, error.message());
    return parser.release();
} catch (const std::bad_alloc&) {
    return fail("its JSON needs more than the limit of {} bytes of memory", max_json_bytes);
}

// What is missing, or of another type, reads as null or empty.

const json::value& member(const json::value& object, std::string_view key) {
    static const json::value none;
    const json::value* found = object.is_object() ? object.get_object().if_contains(key) : nullptr;
    return found != nullptr ? *found : none;
}

std::span<const json::value> elements(const json::value& array) {
    if (!array.is_array()) return {};
    return {array.get_array().data(), array.get_array().size()};
}

std::optional<std::int64_t> number(const json::value& value) {
    return value.is_int64() ? std::optional(value.get_int64()) : std::nullopt;
}

std::string_view text(const json::value& value) {
    return value.is_string() ? std::string_view(value.get_string()) : std::string_view();
}

/// Durdraw has numbered its colours in three ways.
struct Numbering {
    std::int64_t version = written_version;
    bool has_256 = false;

    Colour colour(int code, bool is_ink) const {
        constexpr std::array<int, 17> oldest = {0,  7,  3,  5, 1,  6,  2,  4, 0,
                                                15, 11, 13, 9, 14, 10, 12, 8};
        if (!has_256 && version <= 5) {
            code = oldest[std::min(code, 16)];
        } else if (!has_256) {
            code = is_ink ? std::clamp(code - 1, 0, 15) : code % dos_bright;
        }
        return Colour::indexed(code < 16 ? swap_red_and_blue(code) : code);
    }

    Result<Style> style_at(const json::value& map, Point place) const {
        const auto [outer, inner] = version >= 8 ? Point{place.y, place.x} : place;
        const auto line = std::ssize(elements(map)) > outer ? elements(elements(map)[outer])
                                                            : std::span<const json::value>();
        const auto pair = std::ssize(line) > inner ? elements(line[inner]) : line.first(0);
        const auto code = [&](std::size_t index) {
            return index < pair.size() ? number(pair[index]).value_or(-1) : -1;
        };
        if (code(0) < 0 || code(0) > 255 || code(1) < 0 || code(1) > 255)
            return fail("its colorMap has no colours for cell {},{}", place.x + 1, place.y + 1);
        return style_from_dos(colour(static_cast<int>(code(0)), true),
                              colour(static_cast<int>(code(1)), false));
    }
};

/// Durdraw keeps a code point in each cell, however wide it is.
Glyph take_glyph(std::string_view& row, Point place, Losses& losses) {
    const char32_t code = take_code_point(row).value_or(replacement_character);
    if (is_control(code)) return {};
    const auto glyph = Glyph::parse(to_utf8(code));
    if (glyph && (!glyph->is_wide() || row.starts_with(' '))) return *glyph;
    losses.add("characters that do not fit their cell become ?", place);
    return Glyph('?');
}

Result<> draw_frame(const json::value& frame, const Numbering& numbering, Canvas& canvas,
                    Losses& losses) {
    const auto rows = elements(member(frame, "contents"));
    if (rows.empty()) return fail("it has no contents");
    const json::value& map = member(frame, "colorMap");
    for (int y = 0; y < std::min<std::int64_t>(canvas.size().height, std::ssize(rows)); ++y) {
        std::string_view row = text(rows[y]);
        for (int x = 0; x < canvas.size().width && !row.empty(); ++x) {
            HANJI_ASSIGN(const Style style, numbering.style_at(map, {x, y}));
            const Glyph glyph = take_glyph(row, {x, y}, losses);
            canvas.put({x, y}, Cell(glyph, style));
            if (!glyph.is_wide()) continue;
            row.remove_prefix(1);
            ++x;
        }
    }
    return {};
}

bool fits_16_colours(const Canvas& canvas) {
    bool fits = true;
    canvas.for_each_patch(canvas.bounds(), [&](Rect, const Cell& cell) {
        const DosStyle style = dos_style_of(cell.style());
        fits =
            fits && style.ink.is_indexed() && style.paper.is_indexed() && !style.has_bright_paper();
    });
    return fits;
}

json::array colours_of(const Cell& cell, bool has_256, Point place, Losses& losses) {
    const DosStyle style = dos_style_of(cell.style());
    note_dropped_attributes(cell.style(), place, losses);
    if (style.blinks) losses.add("blinking is left out", place);
    const auto code = [&](Colour colour) {
        if (colour.is_indexed()) return swap_red_and_blue(colour.index());
        const int index = colour.nearest_index(256);
        if (Colour::indexed(index).rgb() != colour.rgb())
            losses.add("true colours become the nearest of 256", place);
        return index;
    };
    return {code(style.ink) + (has_256 ? 0 : 1), code(style.paper)};
}

json::object frame_of(const Canvas& canvas, bool has_256, Losses& losses) {
    json::array contents(canvas.size().height, json::string());
    json::array map(canvas.size().width, json::value(json::array_kind));
    for_each_point(canvas.bounds(), [&](Point place) {
        const Cell cell = canvas.shown(place);
        if (!cell.glyph().is_one_code_point() && !cell.is_right_half())
            losses.add("characters keep only their first code point", place, cell.glyph().text());
        contents[place.y].get_string() +=
            to_utf8(cell.is_right_half() ? ' ' : cell.glyph().first());
        map[place.x].get_array().emplace_back(colours_of(cell, has_256, place, losses));
    });
    return {{"frameNumber", 1},
            {"delay", 0},
            {"contents", std::move(contents)},
            {"colorMap", std::move(map)}};
}

}  // namespace

bool is_durdraw(std::string_view bytes) {
    const std::string start = gunzip_start(bytes);
    return start.starts_with('{') && start.find("\"DurMovie\"") < 100;
}

Result<Picture> read_durdraw(std::string_view bytes, const ReadSettings& settings, Losses& losses) {
    HANJI_ASSIGN(const std::string unpacked, gunzip(bytes));
    LimitedMemory memory;
    HANJI_ASSIGN(const json::value root, parse(unpacked, memory));
    const json::value& movie = member(root, "DurMovie");
    const auto frames = elements(member(movie, "frames"));
    if (frames.empty()) return fail("it has no DurMovie with frames");
    const int chosen = settings.frame.value_or(1);
    if (chosen < 1 || chosen > std::ssize(frames))
        return fail("there is no frame {}; it has {}", chosen, frames.size());
    if (frames.size() > 1) {
        losses.add(
            fmt::format("of its {} frames, all but frame {} are left out; --frame chooses another",
                        frames.size(), chosen));
    }

    const auto side = [&](std::string_view name, std::string_view newer_name) {
        return number(member(movie, name)).value_or(number(member(movie, newer_name)).value_or(0));
    };
    HANJI_ASSIGN(const Size size, canvas_size(side("sizeX", "columns"), side("sizeY", "lines")));
    const Numbering numbering{number(member(movie, "formatVersion")).value_or(written_version),
                              text(member(movie, "colorFormat")).ends_with("256")};
    Picture picture{.canvas = Canvas(size), .theme = numbering.has_256 ? Theme::dark : Theme::vga};
    HANJI_TRY(at_place(fmt::format("frame {}", chosen),
                       draw_frame(frames[chosen - 1], numbering, picture.canvas, losses)));
    const Sauce credits{.title = printable(text(member(movie, "name"))),
                        .author = printable(text(member(movie, "artist")))};
    if (credits != Sauce{}) picture.sauce = credits;
    json::object kept;
    for (const char* key : {"preferredFont", "encoding", "framerate", "extra"}) {
        if (!member(movie, key).is_null()) kept[key] = member(movie, key);
    }
    picture.durdraw_settings = json::serialize(kept);
    return picture;
}

Result<std::string> write_durdraw(const Picture& picture, const WriteSettings& /*settings*/,
                                  Losses& losses) {
    const auto [width, height] = picture.canvas.size();
    if (picture.canvas.size().area() > max_written_cells)
        return fail("{}x{} is too large for dur; choose a part with --region", width, height);
    const bool has_256 = !fits_16_colours(picture.canvas);
    const Sauce credits = picture.sauce.value_or(Sauce{});
    json::object movie{
        {"formatVersion", written_version},
        {"colorFormat", has_256 ? "256" : "16"},
        {"preferredFont", "fixed"},
        {"encoding", "utf-8"},
        {"name", credits.title},
        {"artist", credits.author + (credits.group.empty() ? "" : " / " + credits.group)},
        {"framerate", 8},
        {"sizeX", width},
        {"sizeY", height},
        {"extra", nullptr}};
    if (!picture.durdraw_settings.empty()) {
        const json::value kept = json::parse(picture.durdraw_settings);
        for (const auto& [key, value] : kept.get_object()) movie[key] = value;
    }
    movie["frames"].emplace_array().emplace_back(frame_of(picture.canvas, has_256, losses));
    // Durdraw knows the format by its first lines.
    return gzip(fmt::format("{{\n  \"DurMovie\": {}\n}}\n", json::serialize(movie)));
}

}  // namespace hanji
