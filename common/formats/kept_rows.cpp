#include "common/formats/kept_rows.hpp"

#include "common/formats/sgr.hpp"
#include "common/passage/alignment.hpp"

namespace hanji {
namespace {

using Rows = std::vector<std::string>;

/// Rows that look alike are equal here.
Rows looks_of(const Canvas& canvas) {
    Rows rows;
    for (int y = 0; y < canvas.size().height; ++y)
        rows.push_back(styled_text(canvas, y, 0, row_end(canvas, y)));
    return rows;
}

/// Joins runs of the original's text and new rows, each with the colours that it expects.
class Splicer {
public:
    Splicer(const Picture& picture, const TextWriter& writer)
        : writer_(writer),
          content_(picture.original->content),
          starts_(picture.original->row_starts),
          before_(looks_of(picture.original->artwork.canvas())),
          after_(looks_of(picture.canvas)) {
        const int height = static_cast<int>(before_.size());
        const auto tail = std::ranges::lower_bound(starts_, height, {}, &RowStart::row);
        is_open_ended_ = tail == starts_.end();
        // Nothing is known of the colours at an open end, so what follows must set its own.
        const RowStart end = is_open_ended_ ? RowStart{height, content_.size(), unknown_pen()}
                                            : RowStart{height, tail->offset, tail->pen};
        starts_.erase(tail, starts_.end());
        starts_.push_back(end);
    }

    std::string splice() {
        const auto sources = align(before_, after_);
        const int height = static_cast<int>(after_.size());
        for (int y = 0; y < height;) {
            const int kept = sources[y] ? keep(*sources[y], y) : 0;
            if (kept == 0) write(y, sources[y]);
            y += std::max(kept, 1);
        }
        return text_.append(content_.substr(starts_.back().offset));
    }

    /// Each row must be as it is wanted, or as near to that as writing it anew would come.
    bool is_right(const Rows& shown, const Rows& anew) const {
        if (shown.size() != anew.size()) return false;
        for (std::size_t y = 0; y < shown.size(); ++y) {
            if (shown[y] != anew[y] && (y >= after_.size() || shown[y] != after_[y])) return false;
        }
        return true;
    }

    bool has_lost_tabs() const { return has_lost_tabs_; }

private:
    std::string unknown_pen() const {
        return content_.find(escape_byte) != std::string_view::npos ? "?" : "";
    }

    /// The run that has this row of the original. Another start follows it.
    const RowStart* run_with(int row) const {
        return &*std::prev(std::ranges::upper_bound(starts_, row, {}, &RowStart::row));
    }

    std::string_view bytes_of(const RowStart* run) const {
        return content_.substr(run->offset, run[1].offset - run->offset);
    }

    void switch_to(const std::string& pen) {
        if (pen != pen_) text_ += pen.empty() ? sgr_sequence({}) : pen;
        pen_ = pen;
    }

    /// Copies the run that starts at `source`, if the rows from `y` on are its own. Returns how
    /// many.
    int keep(int source, int y) {
        const RowStart* run = run_with(source);
        const int count = run[1].row - run->row;
        if (run->row != source || y + count > std::ssize(after_) ||
            !std::ranges::equal(std::span(before_).subspan(source, count),
                                std::span(after_).subspan(y, count)))
            return 0;
        switch_to(run->pen);
        text_ += bytes_of(run);
        pen_ = run[1].pen;
        if (is_open_ended_ && run + 1 == &starts_.back() && y + count < std::ssize(after_))
            text_ += writer_.line_end(y + count - 1);
        return count;
    }

    void write(int y, std::optional<int> source) {
        switch_to({});
        text_ += writer_.row(y);
        if (source && bytes_of(run_with(*source)).find('\t') != std::string_view::npos)
            has_lost_tabs_ = true;
        if (is_open_ended_ && y + 1 == std::ssize(after_) && !after_[y].empty()) {
            const std::string end = writer_.line_end(y);
            if (text_.ends_with(end)) text_.resize(text_.size() - end.size());
        }
    }

    const TextWriter& writer_;
    std::string_view content_;
    /// The last is where the original's rows end.
    std::vector<RowStart> starts_;
    bool is_open_ended_ = false;
    Rows before_;
    Rows after_;
    std::string text_;
    std::string pen_;
    bool has_lost_tabs_ = false;
};

}  // namespace

std::string with_kept_rows(const Picture& picture, std::string rewritten, const TextWriter& writer,
                           Losses& losses) {
    if (!picture.original || picture.original->row_starts.empty()) return rewritten;
    const auto shown_by = [&](std::string_view bytes) -> std::optional<Rows> {
        Losses ignored;
        const auto read = writer.read(bytes, picture.original->settings, ignored);
        return read ? std::optional(looks_of(read->artwork.canvas())) : std::nullopt;
    };
    Splicer splicer(picture, writer);
    std::string spliced = writer.file(splicer.splice());
    const auto shown = shown_by(spliced);
    const auto anew = shown_by(rewritten);
    if (shown && anew && splicer.is_right(*shown, *anew)) {
        if (splicer.has_lost_tabs()) losses.add("tabs of an edited row become spaces");
        return spliced;
    }
    if (picture.original->form.has_tabs) losses.add("tabs become spaces");
    return rewritten;
}

}  // namespace hanji
