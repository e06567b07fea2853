#pragma once

#include <memory>

#include "client/editor/modes/gesture.hpp"
#include "client/editor/panes/pane.hpp"
#include "client/replay/stats_view.hpp"

namespace hanji::editor {

class Workspace;

/// How the canvas's cells are coloured on the screen.
enum class Shading : std::uint8_t { plain, pixels, blame, heat };

/// The canvas, with the gesture's preview, the selection and the cursors. It is at the top left, so
/// its coordinates are the screen's until it scrolls.
class CanvasPane : public Pane {
public:
    CanvasPane(Context& context, Workspace& workspace) : Pane(context), workspace_(workspace) {}

    /// Switches that shading on, or if it is on, off.
    void toggle(Shading shading);
    Shading shading() const { return shading_; }
    bool shows_stats() const { return shading_ == Shading::blame || shading_ == Shading::heat; }
    /// Keeps the statistics up with the room, while they are shown.
    void update();
    /// Null until the log has been read.
    const EditStats* stats() const { return stats_.get(); }
    std::optional<StatsView> stats_view() const;

    /// Works out what the gesture would do. Call it before draw().
    void make_preview();
    const Preview& preview() const { return preview_; }
    void draw(Surface& surface) const override;

private:
    Workspace& workspace_;
    Preview preview_;
    Shading shading_ = Shading::plain;
    std::shared_ptr<const EditStats> stats_;
};

}  // namespace hanji::editor
