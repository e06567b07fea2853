// The tools that need no gesture.

#include "client/editor/context.hpp"
#include "client/editor/tools/toolbox.hpp"
#include "common/drawing/half_blocks.hpp"

namespace hanji::editor {
namespace {

class TextTool : public Tool {
public:
    using Tool::Tool;

    std::string hint() const override {
        std::string keys = fmt::format("{} help", context().key_of("help"));
        if (context().options().keymap.is_withheld("quit")) return keys;
        return fmt::format("{}  {} quit", keys, context().key_of("quit"));
    }
};

class FillTool : public Tool {
public:
    using Tool::Tool;

    void use(Trigger trigger) override {
        context().send(context().brushes.brushed(flood(trigger)));
    }

    bool apply_to_selection() override {
        context().selection.fill();
        return true;
    }

    bool uses_brush() const override { return true; }
    std::string hint() const override { return "Click or Enter"; }

private:
    /// On block glyphs, a brush that is a full block or a space floods half cells.
    Command flood(Trigger trigger) const {
        const Pen& pen = context().pen;
        const Point place = context().cursor.place();
        const Cell cell = context().cell_at(place);
        const bool erases = pen.brush.is(' ');
        const bool is_half = cell.glyph().is(U'▀') || cell.glyph().is(U'▄');
        const bool pours = erases ? !cell.glyph().is(' ') : pen.brush.is(U'█') && is_half;
        if (!pours || !context().room().has_studio || !is_pixels(cell) ||
            context().brushes.brush.paints != Brush::Paints::all)
            return make_command(Verb::fill, {place}, pen.brush.text(), pen.style);

        const Pixel ink =
            erases ? Pixel::paper(pen.style.background) : Pixel::ink(pen.style.foreground);
        // A terminal reports no place within a cell, so the right button chooses the lower half.
        const bool is_lower = trigger == Trigger::right_button || pixels_of(cell)[0] == ink;
        return make_command(Verb::pour, {{place.x, 2 * place.y + (is_lower ? 1 : 0)}}, "",
                            pen.style)
            .with(erases);
    }
};

class PickTool : public Tool {
public:
    PickTool(Context& context, Toolbox& toolbox) : Tool(context), toolbox_(toolbox) {}

    void use(Trigger /*trigger*/) override {
        const Cell cell = context().top_cell_at(context().cursor.place());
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
