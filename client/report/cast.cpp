#include "client/report/cast.hpp"

#include <boost/json.hpp>

#include "common/formats/picture.hpp"
#include "common/formats/sgr.hpp"
#include "common/log/log_reader.hpp"

namespace hanji {
namespace {

namespace json = boost::json;

/// In a longer recording, entries that come close together share a frame.
constexpr Seq most_single_frames = 5000;
constexpr Duration frame_time{33};

class CastWriter {
public:
    /// `details` go in the header.
    CastWriter(Rect area, const json::object& details) : area_(area), shown_(area.size()) {
        json::object header{{"version", 2}, {"width", area.width()}, {"height", area.height()}};
        header.insert(details.begin(), details.end());
        text_ = json::serialize(header) + '\n';
    }

    /// `time` is from the start.
    void add_frame(Duration time, const Canvas& canvas) {
        std::string output = std::exchange(has_started_, true) ? "" : "\x1b[0m\x1b[2J";
        Canvas next(area_.size());
        const Rect part = area_ & canvas.bounds();
        if (!part.empty()) next.copy(canvas, part, {});
        const Rect changed = difference(shown_, next).bounds();
        for (int y = changed.top; y < changed.bottom; ++y) draw_row(output, next, y, changed);
        shown_ = std::move(next);
        if (!output.empty()) add_output(time, output);
    }

    void add_output(Duration time, std::string_view output) {
        const auto ms = time.count();
        text_ += fmt::format("[{}.{:03}, \"o\", {}]\n", ms / 1000, ms % 1000,
                             json::serialize(json::string_view(output)));
    }

    std::string finish() && { return std::move(text_); }

private:
    void draw_row(std::string& output, const Canvas& next, int y, Rect changed) const {
        // One more on each side, where half of a wide glyph may have appeared or gone.
        int left = std::max(0, changed.left - 1);
        int right = std::min(area_.width(), changed.right + 1);
        const auto same = [&](int x) { return next.shown({x, y}) == shown_.shown({x, y}); };
        while (left < right && same(left)) ++left;
        while (left < right && same(right - 1)) --right;
        if (left == right) return;
        if (next.shown({left, y}).is_right_half()) --left;
        output += fmt::format("\x1b[{};{}H{}", y + 1, left + 1, styled_text(next, y, left, right));
    }

    Rect area_;
    Canvas shown_;
    bool has_started_ = false;
    std::string text_;
};

}  // namespace

Result<std::string> write_cast(Archive& archive, Seq last, Rect area) {
    std::optional<CastWriter> writer;
    Canvas canvas;
    Time start;
    Time due;
    const auto add_frame = [&] {
        if (!writer) {
            start = due;
            writer.emplace(area,
                           json::object{{"timestamp", to_ms(due) / 1000}, {"idle_time_limit", 2}});
        }
        writer->add_frame(due - start, canvas);
    };
    Time time;
    // How far the clock was set back so far. An asciicast's times never run backwards.
    Duration set_back{};
    HANJI_TRY(for_each_entry(archive, 0, last, [&](const Entry& entry) {
        set_back = std::max(set_back, time - entry.time);
        time = entry.time + set_back;
        if (entry.seq == 1 || last <= most_single_frames || time >= due + frame_time) {
            if (entry.seq > 1) add_frame();
            due = time;
        }
        canvas.apply(entry.diff);
        return Result<>();
    }));
    add_frame();
    return std::move(*writer).finish();
}

std::string write_cast(const Artwork& artwork, Rect area) {
    json::object details;
    if (const std::string credits = credits_of(artwork.properties()); !credits.empty())
        details["title"] = credits;
    CastWriter writer(area, details);
    Duration time{};
    for (const Frame& frame : artwork.structure().frames) {
        writer.add_frame(time, shown_frame(artwork, frame.id));
        time += frame.duration;
    }
    // A player ends at the last event, so this one gives the last frame its time.
    writer.add_output(time, sgr_sequence({}));
    return std::move(writer).finish();
}

}  // namespace hanji
