#pragma once

#include <functional>

#include "client/editor/context.hpp"
#include "client/replay/stats_view.hpp"
#include "client/view/button.hpp"

// The parts of the editor's screen. The canvas is at the top left, so that its coordinates are the
// screen's until it scrolls. Below it are the tool bar, the palette and the status bar.
namespace hanji::editor {

inline constexpr int bar_rows = 3;

using Button = hanji::Button<Context>;

// canvas_pane.cpp
void draw_canvas(Surface& surface, const Context& context);

// bars.cpp
/// Everything that can be clicked outside the canvas. Drawing and the mouse go by the same list.
std::vector<Button> buttons_of(const Context& context);

// history_views.cpp
std::optional<StatsView> stats_view_of(const Context& context);
/// Takes the row below the canvas.
void draw_legend(Surface& surface, const Context& context);

// status_bar.cpp
void draw_status_bar(Surface& surface, const Context& context);

// side_pane.cpp
/// Empty while it is closed.
Rect side_pane_area(const Context& context);
void add_people_buttons(std::vector<Button>& buttons, const Context& context);
void draw_side_pane(Surface& surface, const Context& context);

}  // namespace hanji::editor
