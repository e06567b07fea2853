#pragma once

#include <functional>

#include "client/editor/state.hpp"
#include "client/replay/stats_view.hpp"
#include "client/view/button.hpp"

// The parts of the editor's screen. The canvas is at the top left, so that its coordinates are the
// screen's until it scrolls. Below it are the tool bar, the palette and the status bar.
namespace hanji::editor {

inline constexpr int bar_rows = 3;

using Button = hanji::Button<State>;

// canvas_pane.cpp
void draw_canvas(Surface& surface, const State& state);

// bars.cpp
/// Everything that can be clicked outside the canvas. Drawing and the mouse go by the same list.
std::vector<Button> buttons_of(const State& state);

// history_views.cpp
std::optional<StatsView> stats_view_of(const State& state);
/// Takes the row below the canvas.
void draw_legend(Surface& surface, const State& state);

// status_bar.cpp
void draw_status_bar(Surface& surface, const State& state);

// side_pane.cpp
/// Empty while it is closed.
Rect side_pane_area(const State& state);
void add_people_buttons(std::vector<Button>& buttons, const State& state);
void draw_side_pane(Surface& surface, const State& state);

}  // namespace hanji::editor
