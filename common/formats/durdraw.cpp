// Durdraw's .dur: gzipped JSON with the frames of an animation.

#include <cmath>

#include <boost/json.hpp>

#include "common/formats/codecs.hpp"
#include "common/formats/durdraw_colours.hpp"
#include "common/formats/gzip.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

namespace json = boost::json;
using std::chrono::milliseconds;

constexpr std::size_t max_json_bytes = std::size_t{512} << 20;
constexpr std::int64_t max_written_cells = 4'000'000;
constexpr int usual_version = 7;
/// From this version on, a map of colours goes by rows, and the size has other names.
constexpr int version_with_rows = 8;

/// Limits the parser's memory. Limiting the text is not enough, since two bytes of JSON can take
/// 24 once parsed.
class LimitedMemory : public boost::container::pmr::memory_resource {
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
    boost::system::error_code error;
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

/// 0 unless it is a number.
double real_number(const json::value& value) {
    return value.is_number() ? value.to_number<double>() : 0;
}

/// Boost would write 2 as 2E0.
json::value plain_number(double value) {
    return value == std::round(value) ? json::value(std::llround(value)) : json::value(value);
}

std::string credit_in(const json::value& value) {
    std::string credit = printable(text(value)).substr(0, Properties::max_text_bytes);
    while (!is_utf8(credit)) credit.pop_back();
    return credit;
}

milliseconds duration_of(double seconds) {
    constexpr double longest = Frame::max_duration.count();
    return milliseconds(std::llround(std::clamp(1000 * seconds, 1.0, longest)));
}

/// Durdraw keeps a code point in each cell, however wide it is.
Glyph take_glyph(std::string_view& row, Point place, Losses& losses) {
    const char32_t code = take_code_point(row).value_or(replacement_character);
    if (is_control(code)) return {};
    const auto glyph = Glyph::parse(to_utf8(code));
    if (glyph && (!glyph->is_wide() || row.starts_with(' '))) return *glyph;
    losses.add("characters that do not fit their cell become ?", place);
    return Glyph('?');
}

/// The DurMovie of a file, or of none.
class Movie {
public:
    explicit Movie(const json::value& root)
        : movie_(member(root, "DurMovie")),
          version_(number(member(movie_, "formatVersion")).value_or(usual_version)) {
        colours_.is_old = version_ < usual_version;
        colours_.has_high_inks = colours_.is_old && std::ranges::any_of(frames(), has_high_inks);
        colours_.has_256 = colours_.has_high_inks || text((*this)["colorFormat"]).ends_with("256");
    }

    const json::value& operator[](std::string_view key) const { return member(movie_, key); }
    const json::value& whole() const { return movie_; }
    std::span<const json::value> frames() const { return elements((*this)["frames"]); }
    bool goes_by_rows() const { return version_ >= version_with_rows; }
    DurdrawColours colours() const { return colours_; }

    Result<Size> size() const {
        const auto side = [&](std::string_view name, std::string_view newer_name) {
            return number((*this)[name]).value_or(number((*this)[newer_name]).value_or(0));
        };
        return canvas_size(side("sizeX", "columns"), side("sizeY", "lines"));
    }

    /// Of a frame that has no delay of its own. Nothing if it has no frame rate.
    std::optional<milliseconds> usual_duration() const {
        const double rate = real_number((*this)["framerate"]);
        return rate > 0 ? std::optional(duration_of(1 / rate)) : std::nullopt;
    }

    milliseconds duration(std::size_t frame) const {
        const double delay = real_number(member(frames()[frame], "delay"));
        return delay > 0 ? duration_of(delay) : usual_duration().value_or(Frame::usual_duration);
    }

    std::optional<DurdrawColours::Pair> pair_at(std::size_t frame, Point place) const {
        const auto at = [](std::span<const json::value> array, std::size_t index) {
            return index < array.size() ? elements(array[index]) : array.first(0);
        };
        if (frame >= frames().size() || place.x < 0 || place.y < 0) return std::nullopt;
        const auto [outer, inner] = goes_by_rows() ? Point{place.y, place.x} : place;
        const auto pair = at(at(elements(member(frames()[frame], "colorMap")), outer), inner);
        DurdrawColours::Pair codes{};
        for (std::size_t index = 0; index < codes.size(); ++index) {
            const auto code = index < pair.size() ? number(pair[index]) : std::nullopt;
            if (!code || *code < -1 || *code > 255) return std::nullopt;
            codes[index] = static_cast<int>(*code);
        }
        return codes;
    }

    /// A code point for each cell. It is empty if there is no such row.
    std::u32string row_at(std::size_t frame, int y) const {
        if (frame >= frames().size()) return {};
        const auto rows = elements(member(frames()[frame], "contents"));
        std::u32string codes;
        for (auto row = y >= 0 && y < std::ssize(rows) ? text(rows[y]) : ""; !row.empty();)
            codes += take_code_point(row).value_or(replacement_character);
        return codes;
    }

    Result<> draw(std::size_t frame, Canvas& canvas, Losses& losses) const {
        const auto rows = elements(member(frames()[frame], "contents"));
        if (rows.empty()) return fail("it has no contents");
        for (int y = 0; y < std::min<std::int64_t>(canvas.size().height, std::ssize(rows)); ++y) {
            std::string_view row = text(rows[y]);
            for (int x = 0; x < canvas.size().width && !row.empty(); ++x) {
                const auto pair = pair_at(frame, {x, y});
                if (!pair) return fail("its colorMap has no colours for cell {},{}", x + 1, y + 1);
                const Cell cell(take_glyph(row, {x, y}, losses), colours_.style_of(*pair));
                if (cell != Cell()) canvas.put({x, y}, cell);
                if (!cell.glyph().is_wide()) continue;
                row.remove_prefix(1);
                ++x;
            }
        }
        return {};
    }

private:
    static bool has_high_inks(const json::value& frame) {
        for (const json::value& line : elements(member(frame, "colorMap"))) {
            for (const json::value& pair : elements(line)) {
                if (!elements(pair).empty() && number(elements(pair)[0]) > 16) return true;
            }
        }
        return false;
    }

    const json::value& movie_;
    std::int64_t version_;
    DurdrawColours colours_;
};

/// The frames that are read. Their ids count from 0, even if a later frame is chosen.
Result<Structure> frames_to_read(const Movie& movie, Size size, std::optional<int> chosen,
                                 Losses& losses) {
    const std::size_t count = movie.frames().size();
    if (chosen && (chosen < 1 || std::cmp_greater(*chosen, count)))
        return fail("there is no frame {}; it has {}", *chosen, count);
    Structure structure{.frames = {}};
    for (FrameId id = 0; id < count; ++id) structure.frames.push_back({id, movie.duration(id)});
    const auto fits = structure.check(size);
    if (count == 1 || (!chosen && fits)) return structure;
    losses.add(fmt::format("of its {} frames, all but frame {} are left out{}", count,
                           chosen.value_or(1), chosen ? "" : ": " + fits.error().message));
    structure.frames = {{0, movie.duration(chosen.value_or(1) - 1)}};
    return structure;
}

/// Writes a picture, with whatever of its file's movie is still true.
class MovieWriter {
public:
    MovieWriter(const Picture& picture, const json::value& old_root, Losses& losses)
        : picture_(picture), old_(old_root), losses_(losses) {
        for (const Frame& frame : frames())
            canvases_.push_back(shown_frame(picture.artwork, frame.id));
        colours_.has_256 =
            old_.colours().has_256 || !std::ranges::all_of(canvases_, fits_16_colours);
    }

    json::object movie() const {
        json::object movie = settings();
        const milliseconds usual = old_.usual_duration().value_or(commonest_duration());
        if (!old_.usual_duration())
            movie["framerate"] = plain_number(1000.0 / static_cast<double>(usual.count()));
        json::array& written = movie["frames"].emplace_array();
        for (std::size_t index = 0; index < frames().size(); ++index) {
            const milliseconds duration = frames()[index].duration;
            const double delay =
                duration == usual ? 0 : static_cast<double>(duration.count()) / 1000;
            json::object frame{{"frameNumber", index + 1}, {"delay", plain_number(delay)}};
            frame["contents"] = contents(index);
            frame["colorMap"] = colour_map(index);
            written.emplace_back(std::move(frame));
        }
        return movie;
    }

private:
    const std::vector<Frame>& frames() const { return picture_.artwork.structure().frames; }

    milliseconds commonest_duration() const {
        std::map<milliseconds, int> counts;
        for (const Frame& frame : frames()) ++counts[frame.duration];
        return std::ranges::max_element(counts, {}, [](const auto& each) { return each.second; })
            ->first;
    }

    json::object settings() const {
        json::object movie{{"formatVersion", usual_version},
                           {"colorFormat", ""},
                           {"preferredFont", "fixed"},
                           {"encoding", "utf-8"},
                           {"name", ""},
                           {"artist", ""},
                           {"framerate", 0},
                           {"extra", nullptr}};
        if (const json::object* old = old_.whole().if_object()) {
            for (const auto& [key, value] : *old) {
                if (key != "frames") movie[key] = value;
            }
        }
        if (!old_.goes_by_rows()) movie["formatVersion"] = usual_version;
        movie["colorFormat"] = colours_.has_256 ? "256" : "16";
        const Properties& credits = picture_.properties();
        const std::string artist =
            credits.author + (credits.group.empty() ? "" : " / " + credits.group);
        if (credit_in(movie["name"]) != credits.title) movie["name"] = credits.title;
        if (credit_in(movie["artist"]) != artist) movie["artist"] = artist;
        for (const char* stale : {"sizeX", "sizeY", "columns", "lines"}) movie.erase(stale);
        movie[old_.goes_by_rows() ? "columns" : "sizeX"] = picture_.canvas.size().width;
        movie[old_.goes_by_rows() ? "lines" : "sizeY"] = picture_.canvas.size().height;
        return movie;
    }

    /// Where a frame was in the file, if it comes from there.
    std::size_t old_index(std::size_t index) const {
        const int first = picture_.original ? picture_.original->settings.frame.value_or(1) : 1;
        return std::size_t{frames()[index].id} + first - 1;
    }

    char32_t code_of(const Cell& cell, Point place, std::u32string_view old_row) const {
        if (cell.is_right_half()) return ' ';
        // Durdraw leaves controls in cells, which are read as spaces.
        const int x = place.x + picture_.offset.x;
        if (cell.glyph().is(' ') && x >= 0 && x < std::ssize(old_row) && is_control(old_row[x]))
            return old_row[x];
        if (!cell.glyph().is_one_code_point())
            losses_.add("characters keep only their first code point", place, cell.glyph().text());
        return cell.glyph().first();
    }

    json::array contents(std::size_t index) const {
        const Canvas& canvas = canvases_[index];
        json::array rows;
        for (int y = 0; y < canvas.size().height; ++y) {
            const std::u32string old_row = old_.row_at(old_index(index), y + picture_.offset.y);
            std::string row;
            for (int x = 0; x < canvas.size().width; ++x)
                append_utf8(row, code_of(canvas.shown({x, y}), {x, y}, old_row));
            rows.emplace_back(row);
        }
        return rows;
    }

    json::array colour_map(std::size_t index) const {
        const Canvas& canvas = canvases_[index];
        const bool by_rows = old_.goes_by_rows();
        json::array map(by_rows ? canvas.size().height : canvas.size().width,
                        json::value(json::array_kind));
        for_each_point(canvas.bounds(), [&](Point place) {
            const Cell cell = canvas.shown(place);
            auto pair = old_.pair_at(old_index(index), place + picture_.offset);
            if (!pair || old_.colours() != colours_ ||
                cell.restyled(colours_.style_of(*pair)) != cell)
                pair = colours_.pair_of(cell.style(), place, losses_);
            map[by_rows ? place.y : place.x].get_array().emplace_back(
                json::array{(*pair)[0], (*pair)[1]});
        });
        return map;
    }

    const Picture& picture_;
    Movie old_;
    Losses& losses_;
    std::vector<Canvas> canvases_;
    DurdrawColours colours_;
};

}  // namespace

bool is_durdraw(std::string_view bytes) {
    const std::string start = gunzip_start(bytes);
    return start.starts_with('{') && start.find("\"DurMovie\"") < 100;
}

Result<Original> read_durdraw(std::string_view bytes, const ReadSettings& settings,
                              Losses& losses) {
    Original original;
    HANJI_ASSIGN(original.content, gunzip(bytes));
    LimitedMemory memory;
    HANJI_ASSIGN(const json::value root, parse(original.content, memory));
    const Movie movie(root);
    if (movie.frames().empty()) return fail("it has no DurMovie with frames");
    HANJI_ASSIGN(const Size size, movie.size());
    HANJI_ASSIGN(const Structure structure, frames_to_read(movie, size, settings.frame, losses));

    Artwork::Planes planes;
    for (const Frame& frame : structure.frames) {
        const std::size_t index = frame.id + settings.frame.value_or(1) - 1;
        Canvas& plane = planes.try_emplace({0, frame.id}, size).first->second;
        HANJI_TRY(at_place(fmt::format("frame {}", index + 1), movie.draw(index, plane, losses)));
    }
    HANJI_ASSIGN(original.artwork,
                 Artwork::make(size, structure, planes,
                               {.title = credit_in(movie["name"]),
                                .author = credit_in(movie["artist"]),
                                .theme = movie.colours().has_256 ? Theme::dark : Theme::vga}));
    return original;
}

Result<std::string> write_durdraw(const Picture& picture, const WriteSettings& /*settings*/,
                                  Losses& losses) {
    const Size size = picture.canvas.size();
    const auto frames = std::ssize(picture.artwork.structure().frames);
    if (frames * size.area() > max_written_cells) {
        return fail(
            "{}x{} is too large for dur, whose frames have at most {} cells together; choose a "
            "part with --region",
            size.width, size.height, max_written_cells);
    }
    const Original* original = picture.original_in("dur");
    LimitedMemory memory;
    HANJI_ASSIGN(const json::value old_root,
                 parse(original != nullptr ? std::string_view(original->content) : "{}", memory));
    // Durdraw knows the format by its first lines.
    return gzip(fmt::format("{{\n  \"DurMovie\": {}\n}}\n",
                            json::serialize(MovieWriter(picture, old_root, losses).movie())));
}

}  // namespace hanji
