#include <set>

#include "client/editor/gesture.hpp"
#include "client/editor/state.hpp"
#include "common/drawing/segment.hpp"

namespace hanji::editor {
namespace {

/// It must fit among a client's pending commands.
constexpr std::size_t longest_stroke = 10'000;

class BrushGesture : public Gesture {
public:
    BrushGesture(const State& state, bool other_button)
        : Gesture(state.cursor), other_button_(other_button), tip_(tip_of(state)) {}

    std::vector<Command> commands(const State& /*state*/) const override { return dabs_; }

    std::string hint(const State& /*state*/) const override {
        if (dabs_.size() == longest_stroke) return "The stroke is as long as one can be";
        return held ? "Let go to keep  Esc cancels" : "Arrows paint  Enter lifts  Esc cancels";
    }

    // The mouse reports only some of the cells that it passes.
    void cursor_moved(const State& state) override {
        const Size size = state.canvas().size();
        const Rect reach =
            Rect::of({size.width, state.tool == Tool::half ? 2 * size.height : size.height});
        for_each_point_between(
            std::exchange(tip_, tip_of(state)), tip_of(state), reach, [&](Point place) {
                const bool wide = state.tool == Tool::pencil && state.settings.brush.is_wide();
                if (wide) place.x -= (place.x - start.x) & 1;
                if (wide && (place.x < 0 || place.x + 2 > size.width)) return;
                if (dabs_.size() < longest_stroke && passed_.insert(place).second)
                    dabs_.push_back(dab(state, place));
            });
    }

    bool is_worth_keeping() const override { return true; }

private:
    /// The half-block brush counts in half rows.
    static Point tip_of(const State& state) {
        if (state.tool != Tool::half) return state.cursor;
        return {state.cursor.x, 2 * state.cursor.y + (state.settings.lower_half ? 1 : 0)};
    }

    Command dab(const State& state, Point place) const {
        const ToolSettings& settings = state.settings;
        if (state.tool == Tool::half)
            return make_command(Verb::pixel, {place}, "", state.pen).with(settings.takes_away);
        if (state.tool == Tool::shade)
            return make_command(Verb::shade, {place}, "", state.pen)
                .with(settings.takes_away != other_button_);
        if (state.tool == Tool::tint)
            return make_command(Verb::recolour, {place, place}, "", state.pen);
        if (state.tool == Tool::eraser || other_button_)
            return make_command(Verb::erase, {place, place});
        return make_command(Verb::put, {place}, settings.brush.text(), state.pen);
    }

    bool other_button_;
    Point tip_;
    std::set<Point> passed_;
    std::vector<Command> dabs_;
};

}  // namespace

void begin_brush(State& state, bool other_button) {
    state.gesture = std::make_unique<BrushGesture>(state, other_button);
    state.gesture->cursor_moved(state);
}

}  // namespace hanji::editor
