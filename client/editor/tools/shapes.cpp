// The tools that go from one point to another.

#include "client/editor/context.hpp"
#include "client/editor/tools/toolbox.hpp"
#include "common/drawing/table.hpp"
#include "common/drawing/wiring.hpp"

namespace hanji::editor {
namespace {

class ShapeGesture : public Gesture {
public:
    using Gesture::Gesture;

    std::vector<Command> commands() const final {
        // A click that does not drag only moves the cursor.
        if (end() == start() && is_held()) return {};
        return {shape()};
    }

    std::string hint() const final {
        const Size size = Rect::spanning(start(), end()).size();
        return fmt::format("{}x{}  {}{}  Esc cancels", size.width, size.height,
                           is_held() ? "Let go to draw" : "Arrows, then Enter", further_keys());
    }

protected:
    virtual Command shape() const = 0;
    virtual std::string further_keys() const { return {}; }
};

class ShapeTool : public Tool {
public:
    ShapeTool(Context& context, ShapeSettings& settings) : Tool(context), settings_(settings) {}

    void chosen_by_key() override { use(Trigger::key); }

protected:
    ShapeSettings& settings() const { return settings_; }

private:
    ShapeSettings& settings_;
};

/// Draws with line characters, in a style that Tab changes.
class LinedShapeTool : public ShapeTool {
public:
    using ShapeTool::ShapeTool;

    std::string option() const override { return std::string(style_names()[style_index()]); }
    void next_option() override {
        settings().line_style = static_cast<LineStyle>((style_index() + 1) % style_names().size());
    }

private:
    static std::span<const std::string_view> style_names() {
        return find_command(Verb::box)->parameters.back().choices;
    }
    std::size_t style_index() const { return static_cast<std::size_t>(settings().line_style); }
};

class BoxGesture : public ShapeGesture {
public:
    BoxGesture(Context& context, const LineStyle& style, Size& last_size)
        : ShapeGesture(context), style_(style), last_size_(last_size) {}

    void committed() override {
        const Rect box = Rect::spanning(start(), end());
        if (box.width() < 3 || box.height() < 3) return;
        last_size_ = box.size();
        // The cursor goes inside, ready for a label.
        context().move_to({box.left + (box.width() > 5 ? 2 : 1), box.top + 1});
    }

private:
    Command shape() const override {
        return make_command(Verb::box, {start(), end()}, "", context().pen.style).with(style_);
    }

    const LineStyle& style_;
    Size& last_size_;
};

class BoxTool : public LinedShapeTool {
public:
    using LinedShapeTool::LinedShapeTool;

    void use(Trigger /*trigger*/) override {
        context().gesture.begin(
            std::make_unique<BoxGesture>(context(), settings().line_style, last_size_));
    }

    /// A box begun by key starts as large as the last one.
    void chosen_by_key() override {
        use(Trigger::key);
        context().move_to(Rect::at(context().cursor.place(), last_size_).last());
    }

private:
    Size last_size_{1, 1};
};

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

class ConnectorGesture : public ShapeGesture {
public:
    ConnectorGesture(Context& context, Verb verb, const LineStyle& style)
        : ShapeGesture(context), verb_(verb), style_(style) {}

    bool handle(KeyPress press) override {
        if (press.is(' ')) turned_ = !turned_;
        return press.is(' ');
    }

private:
    std::string further_keys() const override { return "  Space turns"; }

    /// It leaves and meets walls at a right angle. An arrow stops short of the wall that
    /// it points at.
    Command shape() const override {
        const Point from = start();
        Point to = end();
        const auto first_wall = wall_at(context().canvas(), from);
        const auto last_wall = wall_at(context().canvas(), to);
        const bool down_first =
            (first_wall ? first_wall == Axis::across : last_wall == Axis::down) != turned_;
        const bool ends_down = down_first ? to.x == from.x : to.y != from.y;
        const Point last_step =
            ends_down ? Point{0, sign_of(to.y - from.y)} : Point{sign_of(to.x - from.x), 0};
        if (verb_ == Verb::arrow && last_wall == (ends_down ? Axis::across : Axis::down) &&
            to - last_step != from) {
            to = to - last_step;
        }
        return make_command(verb_, {from, to}, "", context().pen.style)
            .with(style_)
            .with(down_first ? Axis::down : Axis::across);
    }

    Verb verb_;
    const LineStyle& style_;
    bool turned_ = false;
};

template <Verb Draws>
class ConnectorTool : public LinedShapeTool {
public:
    using LinedShapeTool::LinedShapeTool;

    void use(Trigger /*trigger*/) override {
        context().gesture.begin(
            std::make_unique<ConnectorGesture>(context(), Draws, settings().line_style));
    }
};

/// A stroke, a rectangle or an ellipse, made of the brush's glyph.
class BrushShapeGesture : public ShapeGesture {
public:
    BrushShapeGesture(Context& context, Verb verb, const bool& filled)
        : ShapeGesture(context), verb_(verb), filled_(filled) {}

private:
    Command shape() const override {
        const Pen& pen = context().pen;
        const Verb verb = verb_ == Verb::rect && !filled_ ? Verb::outline : verb_;
        Command command = make_command(verb, {start(), end()}, pen.brush.text(), pen.style);
        if (verb == Verb::ellipse) return std::move(command).with(filled_);
        return command;
    }

    Verb verb_;
    const bool& filled_;
};

template <Verb Draws>
class BrushShapeTool : public ShapeTool {
public:
    using ShapeTool::ShapeTool;

    void use(Trigger /*trigger*/) override {
        context().gesture.begin(
            std::make_unique<BrushShapeGesture>(context(), Draws, settings().filled));
    }

    bool uses_brush() const override { return true; }
};

template <Verb Draws>
class FillableShapeTool : public BrushShapeTool<Draws> {
public:
    using BrushShapeTool<Draws>::BrushShapeTool;

    std::string option() const override { return this->settings().filled ? "filled" : "outline"; }
    void next_option() override { this->settings().filled = !this->settings().filled; }
};

}  // namespace

std::unique_ptr<Tool> make_box_tool(Context& context, Toolbox& toolbox) {
    return std::make_unique<BoxTool>(context, toolbox.shape_settings());
}

std::unique_ptr<Tool> make_line_tool(Context& context, Toolbox& toolbox) {
    return std::make_unique<ConnectorTool<Verb::line>>(context, toolbox.shape_settings());
}

std::unique_ptr<Tool> make_arrow_tool(Context& context, Toolbox& toolbox) {
    return std::make_unique<ConnectorTool<Verb::arrow>>(context, toolbox.shape_settings());
}

std::unique_ptr<Tool> make_stroke_tool(Context& context, Toolbox& toolbox) {
    return std::make_unique<BrushShapeTool<Verb::stroke>>(context, toolbox.shape_settings());
}

std::unique_ptr<Tool> make_rect_tool(Context& context, Toolbox& toolbox) {
    return std::make_unique<FillableShapeTool<Verb::rect>>(context, toolbox.shape_settings());
}

std::unique_ptr<Tool> make_oval_tool(Context& context, Toolbox& toolbox) {
    return std::make_unique<FillableShapeTool<Verb::ellipse>>(context, toolbox.shape_settings());
}

}  // namespace hanji::editor
