#include "client/editor/panes/legend.hpp"

#include "client/editor/context.hpp"
#include "client/editor/panes/button_row.hpp"
#include "client/editor/panes/canvas_pane.hpp"
#include "client/view/theme.hpp"

namespace hanji::editor {

int Legend::rows() const {
    return canvas_.shows_stats() ? 1 : 0;
}

void Legend::draw(Surface& surface) const {
    if (rows() == 0) return;
    const int y = context().cursor.viewport().area().bottom;
    fill_bar(surface, y);
    int x = surface.write(
        {1, y}, canvas_.shading() == Shading::blame ? "Last changed by " : "Changes ", theme::bar);
    const auto view = canvas_.stats_view();
    if (!view || view->legend().empty()) {
        surface.write({x, y}, view ? "(none yet)" : "(reading the log…)", theme::bar_faint);
        return;
    }
    // The cursor's cell is described in words too, for terminals without colours.
    const EditStats& stats = *canvas_.stats();
    const FrameId frame = context().studio.plane().frame;
    const auto author = stats.author_of(context().cursor.place(), frame);
    const std::string here = author ? fmt::format(" here: {}, {}x ", stats.authors()[*author].name,
                                                  stats.changes_of(context().cursor.place(), frame))
                                    : "";
    const int limit =
        context().screen().width - (context().screen().width >= 60 ? text_width(here) : 0);
    for (const auto& key : view->legend())
        x = surface.write({x, y}, fmt::format(" {} ", key.label), key.style, limit);
    surface.write({limit, y}, here, theme::bar);
}

}  // namespace hanji::editor
