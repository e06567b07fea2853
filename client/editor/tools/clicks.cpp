// The tools that need no gesture.

#include "client/editor/context.hpp"
#include "client/editor/tools/toolbox.hpp"

namespace hanji::editor {
namespace {

class TextTool : public Tool {
public:
    using Tool::Tool;

    std::string hint() const override {
        std::string keys =
            fmt::format("{} help  {} box", context().key_of("help"), context().key_of("box-tool"));
        if (context().options().keymap.is_withheld("quit")) return keys;
        return fmt::format("{}  {} quit", keys, context().key_of("quit"));
    }
};

class FillTool : public Tool {
public:
    using Tool::Tool;

    void use(Trigger /*trigger*/) override {
        const Pen& pen = context().pen;
        context().send(
            make_command(Verb::fill, {context().cursor.place()}, pen.brush.text(), pen.style));
    }

    bool apply_to_selection() override {
        context().selection.fill();
        return true;
    }

    bool uses_brush() const override { return true; }
    std::string hint() const override { return "Click or Enter"; }
};

class PickTool : public Tool {
public:
    PickTool(Context& context, Toolbox& toolbox) : Tool(context), toolbox_(toolbox) {}

    void use(Trigger /*trigger*/) override {
        const Cell cell = context().cell_at(context().cursor.place());
        context().pen = {cell.style(), cell.glyph()};
        context().notices.tell(fmt::format("Picked up '{}', {} on {}", cell.glyph().text(),
                                           cell.style().foreground.name(),
                                           cell.style().background.name()));
        toolbox_.return_to_previous();
    }

    void chosen_by_key() override { use(Trigger::key); }
    std::string hint() const override { return "Click or Enter"; }

private:
    Toolbox& toolbox_;
};

}  // namespace

std::unique_ptr<Tool> make_text_tool(Context& context, Toolbox& /*toolbox*/) {
    return std::make_unique<TextTool>(context);
}

std::unique_ptr<Tool> make_fill_tool(Context& context, Toolbox& /*toolbox*/) {
    return std::make_unique<FillTool>(context);
}

std::unique_ptr<Tool> make_pick_tool(Context& context, Toolbox& toolbox) {
    return std::make_unique<PickTool>(context, toolbox);
}

}  // namespace hanji::editor
