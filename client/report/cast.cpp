#include "client/report/cast.hpp"

#include <boost/json.hpp>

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
    explicit CastWriter(Rect area) : area_(area), shown_(area.size()) {}

    void add_frame(Time time, const Canvas& canvas) {
        std::string output;
        if (text_.empty()) {
            start_ = time;
            text_ = json::serialize(json::object{{"version", 2},
                                                 {"width", area_.width()},
                                                 {"height", area_.height()},
                                                 {"timestamp", to_ms(time) / 1000},
                                                 {"idle_time_limit", 2}}) +
                    '\n';
            output = "\x1b[0m\x1b[2J";
        }
        Canvas next(area_.size());
        const Rect part = area_ & canvas.bounds();
        if (!part.empty()) next.copy(canvas, part, {});
        const Rect changed = difference(shown_, next).bounds();
        for (int y = changed.top; y < changed.bottom; ++y) draw_row(output, next, y, changed);
        shown_ = std::move(next);
        if (output.empty()) return;
        const auto ms = (time - start_).count();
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
    Time start_;
    std::string text_;
};

}  // namespace

Result<Size> largest_size(Archive& archive, Seq last) {
    Rect largest = Rect::of(default_canvas_size);
    HANJI_TRY(for_each_entry(archive, 0, last, [&](const Entry& entry) {
        if (entry.diff.size)
            largest =
                Rect::of(*entry.diff.size) | (entry.effect == Effect::set_up ? Rect{} : largest);
        return Result<>();
    }));
    return largest.size();
}

Result<std::string> write_cast(Archive& archive, Seq last, Rect area) {
    CastWriter writer(area);
    Canvas canvas;
    Time due;
    Time time;
    // How far the clock was set back so far. An asciicast's times never run backwards.
    Duration set_back{};
    HANJI_TRY(for_each_entry(archive, 0, last, [&](const Entry& entry) {
        set_back = std::max(set_back, time - entry.time);
        time = entry.time + set_back;
        if (entry.seq == 1 || last <= most_single_frames || time >= due + frame_time) {
            if (entry.seq > 1) writer.add_frame(due, canvas);
            due = time;
        }
        canvas.apply(entry.diff);
        return Result<>();
    }));
    writer.add_frame(due, canvas);
    return std::move(writer).finish();
}

}  // namespace hanji
