#pragma once

#include "common/graph/outline.hpp"
#include "common/graph/words.hpp"

namespace hanji::graph {

/// What a README shows without scrolling.
inline constexpr int usual_width = 100;

struct DrawSettings {
    /// The columns to keep within, if that can be done.
    int width = usual_width;
    bool in_ascii = false;
    /// To keep the width, it may run down and not across, or the other way round.
    bool may_turn = true;
    /// Arrows may share a port of a crowded wall.
    bool has_fans = true;
};

/// An edge's label.
struct Caption {
    Words words;
    /// Of each row.
    std::vector<int> indents;
    Size size;
    /// As in Outline::Line.
    int pin = 0;
};

/// Where everything of a graph goes, by its index there.
struct Layout {
    Size size;
    std::vector<Rect> boxes;
    std::vector<Words> labels;
    std::vector<Route> routes;
    std::vector<Caption> captions;
    /// To fit the width, a part runs down and not across, or the other way round.
    bool is_turned = false;
};

/// Tries to keep the width: first with narrower labels, then with another direction or
/// more ranks. The result is the same on every machine.
Result<Layout> lay_out(const Graph& graph, const DrawSettings& settings);

/// Where something lies in the middle of a larger area.
inline Point offset_in(Size outer, Size inner) {
    return {(outer.width - inner.width) / 2, (outer.height - inner.height) / 2};
}

/// The cells of a frame's top wall that its title takes, with a blank and a dash at each end.
inline int title_room(const Words& title) {
    return title.empty() ? 0 : title.size.width + 4;
}

/// A title of several rows stands under the wall.
inline int heading_rows(const Words& title) {
    return title.size.height > 1 ? title.size.height : 0;
}

}  // namespace hanji::graph
