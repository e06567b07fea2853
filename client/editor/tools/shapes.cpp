#include "client/editor/context.hpp"
#include "client/editor/modes/gesture.hpp"
#include "common/drawing/wiring.hpp"

namespace hanji::editor {
namespace {

/// Which way the wall at `place` runs, if there is a straight one.
std::optional<Axis> wall_at(const Canvas& canvas, Point place) {
    const Arms arms = arms_on(canvas, place);
    const bool down = arms[0] != Weight::none && arms[2] != Weight::none;
    const bool across = arms[1] != Weight::none && arms[3] != Weight::none;
    if (down == across) return std::nullopt;
    return down ? Axis::down : Axis::across;
}

int sign_of(int number) {
    return static_cast<int>(number > 0) - static_cast<int>(number < 0);
}

class ShapeGesture : public Gesture {
public:
    using Gesture::Gesture;

    std::vector<Command> commands() const override {
        Context& context = this->context();
        const ToolSettings& settings = context.settings;
        const auto between = [&](Verb verb, std::string_view glyph) {
            return make_command(verb, {start(), context.cursor.place()}, glyph, context.pen.style);
        };
        const std::string brush = context.pen.brush.text();
        // A click that does not drag only moves the cursor.
        if (context.cursor.place() == start() && is_held()) return {};
        switch (context.tool) {
            case Tool::box: return {between(Verb::box, "").with(settings.line_style)};
            case Tool::line:
            case Tool::arrow: return {connector(context)};
            case Tool::rect: return {between(settings.filled ? Verb::rect : Verb::outline, brush)};
            case Tool::oval: return {between(Verb::ellipse, brush).with(settings.filled)};
            default: return {between(Verb::stroke, brush)};
        }
    }

    std::string hint() const override {
        Context& context = this->context();
        const Size size = Rect::spanning(start(), context.cursor.place()).size();
        return fmt::format("{}x{}  {}{}  Esc cancels", size.width, size.height,
                           is_held() ? "Let go to draw" : "Arrows, then Enter",
                           is_connector(context) ? "  Space turns" : "");
    }

    bool handle(KeyPress press) override {
        Context& context = this->context();
        if (!press.is(' ') || !is_connector(context)) return false;
        turned_ = !turned_;
        return true;
    }

    void committed() override {
        Context& context = this->context();
        const Rect box = Rect::spanning(start(), context.cursor.place());
        if (context.tool != Tool::box || box.width() < 3 || box.height() < 3) return;
        context.settings.last_box = box.size();
        // Ready for the label.
        context.move_to({box.left + (box.width() > 5 ? 2 : 1), box.top + 1});
    }

private:
    static bool is_connector(const Context& context) {
        return context.tool == Tool::line || context.tool == Tool::arrow;
    }

    /// It leaves and meets walls at a right angle, and an arrow stops short of the one it points
    /// at.
    Command connector(const Context& context) const {
        Point to = context.cursor.place();
        const auto first_wall = wall_at(context.canvas(), start());
        const auto last_wall = wall_at(context.canvas(), to);
        const bool down_first =
            (first_wall ? first_wall == Axis::across : last_wall == Axis::down) != turned_;
        const bool ends_down = down_first ? to.x == start().x : to.y != start().y;
        const Point last_step =
            ends_down ? Point{0, sign_of(to.y - start().y)} : Point{sign_of(to.x - start().x), 0};
        if (context.tool == Tool::arrow && last_wall == (ends_down ? Axis::across : Axis::down) &&
            to - last_step != start()) {
            to = to - last_step;
        }
        return make_command(context.tool == Tool::arrow ? Verb::arrow : Verb::line, {start(), to},
                            "", context.pen.style)
            .with(context.settings.line_style)
            .with(down_first ? Axis::down : Axis::across);
    }

    bool turned_ = false;
};

}  // namespace

void begin_shape(Context& context) {
    context.gesture.begin(std::make_unique<ShapeGesture>(context));
}

}  // namespace hanji::editor
