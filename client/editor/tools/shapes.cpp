// The tools that make shapes of the brush's glyph.

#include "client/editor/tools/shape_tool.hpp"

namespace hanji::editor {
namespace {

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
