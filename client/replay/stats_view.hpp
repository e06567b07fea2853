#pragma once

#include <vector>

#include "common/log/edit_stats.hpp"

namespace hanji {

/// Tints a canvas by what the statistics know of each cell.
class StatsView {
public:
    enum class Kind : std::uint8_t {
        blame,  ///< Who has changed it last.
        heat,   ///< How often it has changed.
    };
    struct Key {
        std::string label;
        Style style;
    };

    /// Without a frame, it is of the first.
    StatsView(const EditStats& stats, Kind kind, std::optional<FrameId> frame = {});

    Cell tinted(Point place, const Cell& cell) const;
    const std::vector<Key>& legend() const { return legend_; }
    /// The canvas that the statistics describe, tinted, with the legend below it.
    Result<Canvas> picture() const;

private:
    const EditStats& stats_;
    Kind kind_;
    FrameId frame_;
    std::vector<Key> legend_;
    /// For the heat map, the least count of each key.
    std::vector<std::uint64_t> thresholds_;
};

}  // namespace hanji
