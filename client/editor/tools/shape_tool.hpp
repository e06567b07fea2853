#pragma once

#include "client/editor/context.hpp"
#include "common/drawing/brushwork.hpp"

// What the tools that go from one point to another have in common.
namespace hanji::editor {

class ShapeGesture : public Gesture {
public:
    using Gesture::Gesture;

    std::vector<Command> commands() const final {
        // A click that does not drag only moves the cursor.
        if (end() == start() && is_held()) return {};
        Command command = shape();
        if (is_diagram_command(command.verb)) return {std::move(command)};
        command = context().brushes.brushed(std::move(command));
        return {context().reaching(widened(command.area(), command.brush.size), command)};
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

}  // namespace hanji::editor
