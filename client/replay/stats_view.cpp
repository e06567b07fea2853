#include "client/replay/stats_view.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "client/view/theme.hpp"
#include "common/canvas/text_layout.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

/// From deep blue through red to pale yellow.
constexpr std::array heat_colours = {18, 55, 126, 196, 208, 220, 230};

std::vector<StatsView::Key> blame_legend(const EditStats& stats) {
    std::vector<StatsView::Key> legend;
    std::set<int> taken;
    for (const EditStats::Author& author : stats.authors()) {
        // People keep their usual colours, unless two would share one.
        constexpr std::size_t most_tries = 12;
        Colour colour = theme::colour_of_person(author.name);
        for (std::size_t next = 1; next < most_tries && taken.contains(colour.index()); ++next) {
            colour = theme::colour_of_person(author.name, next);
        }
        taken.insert(colour.index());
        legend.push_back({author.name, theme::swatch(colour)});
    }
    return legend;
}

}  // namespace

StatsView::StatsView(const EditStats& stats, Kind kind, std::optional<FrameId> frame)
    : stats_(stats),
      kind_(kind),
      frame_(frame.value_or(stats.artwork().structure().frames.front().id)) {
    if (kind == Kind::blame) {
        legend_ = blame_legend(stats);
        return;
    }
    // The steps grow by a factor, since a few cells are usually far hotter than the rest.
    const std::uint64_t most = stats.most_changes();
    for (std::uint64_t least = 1; least <= most;) {
        const std::size_t level = thresholds_.size();
        const double share = static_cast<double>(level + 1) / heat_colours.size();
        const std::uint64_t greatest =
            std::max<std::uint64_t>(least, std::llround(std::pow(most, share)));
        thresholds_.push_back(least);
        legend_.push_back(
            {greatest == least ? std::to_string(least) : fmt::format("{}-{}", least, greatest),
             theme::swatch(Colour::indexed(heat_colours.at(level)))});
        least = greatest + 1;
    }
}

Cell StatsView::tinted(Point place, const Cell& cell) const {
    const auto in_style = [&](const Style& tint) {
        // A block would hide the tint behind it, so it takes the tint itself.
        const bool is_block = cell.glyph().first() >= U'▀' && cell.glyph().first() <= U'▟';
        return cell.restyled(is_block ? Style{tint.background} : tint);
    };
    if (kind_ == Kind::blame) {
        const auto author = stats_.author_of(place, frame_);
        return in_style(author ? legend_[*author].style : Style{});
    }
    const auto level = std::ranges::upper_bound(thresholds_, stats_.changes_of(place, frame_)) -
                       thresholds_.begin();
    return in_style(level > 0 ? legend_[level - 1].style : Style{});
}

Result<Canvas> StatsView::picture() const {
    const Canvas canvas = stats_.artwork().flattened(frame_);
    int width = canvas.size().width;
    for (const Key& key : legend_) width = std::max(width, text_width(key.label) + 2);

    Diff legend;
    Point next{0, canvas.size().height + 1};
    for (const Key& key : legend_) {
        const std::string label = fmt::format(" {} ", key.label);
        if (next.x + text_width(label) > width) next = {0, next.y + 1};
        HANJI_TRY(lay_out(label, [&](Point offset, const Glyph& glyph) {
            legend.put(next + offset, Cell(glyph, key.style));
        }));
        next.x += text_width(label) + 1;
    }
    HANJI_ASSIGN(const Size size, at_place("with its legend", canvas_size(width, next.y + 1)));
    Canvas result(size);
    for_each_point(canvas.bounds(), [&](Point place) {
        result.fill(Rect::at(place), tinted(place, canvas.shown(place)));
    });
    result.apply(legend);
    return result;
}

}  // namespace hanji
