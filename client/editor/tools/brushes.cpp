// The tools that act on each cell that they pass.

#include <set>

#include "client/editor/context.hpp"
#include "client/editor/tools/toolbox.hpp"
#include "common/drawing/brushwork.hpp"
#include "common/drawing/following.hpp"
#include "common/drawing/segment.hpp"

namespace hanji::editor {
namespace {

/// Each dab is a command, and a whole stroke must fit within the limits on pending commands.
constexpr std::size_t most_dabs = 10'000;
constexpr std::size_t most_stamped_cells = 1'000'000;

class BrushTool : public Tool {
public:
    using Tool::Tool;

    void use(Trigger trigger) override;

    /// What it does to one point of a stroke.
    virtual Command dab(Point place, Trigger trigger) const = 0;
    /// Where it is, and the points that it can reach. Both count in its own units.
    virtual Point tip() const { return context().cursor.place(); }
    virtual Rect reach() const { return context().canvas().bounds(); }
    /// Whether a dab takes two columns.
    virtual bool is_wide() const { return false; }
    /// Whether a second dab changes a cell again. Then it must get each cell of the brush alone.
    virtual bool builds_up() const { return false; }
    virtual std::size_t longest_stroke() const { return most_dabs; }

protected:
    /// The cells that the brush covers there.
    Rect covered(Point place) const {
        return widened(Rect::at(place), context().brushes.brush.size);
    }
    Command on_covered(Verb verb, Point place) const {
        const Rect area = covered(place);
        return make_command(verb, {area.origin(), area.last()}, "", context().pen.style);
    }
};

class BrushGesture : public Gesture {
public:
    BrushGesture(Context& context, const BrushTool& tool, Trigger trigger)
        : Gesture(context), tool_(tool), trigger_(trigger), tip_(tool.tip()) {}

    std::vector<Command> commands() const override { return dabs_; }

    std::string hint() const override {
        if (is_full()) return "The stroke is as long as one can be";
        return is_held() ? "Let go to keep  Esc cancels" : "Arrows paint  Enter lifts  Esc cancels";
    }

    // The mouse reports only some of the cells that it passes.
    void cursor_moved() override {
        const Rect reach = tool_.reach();
        const bool wide = tool_.is_wide();
        const Point from = std::exchange(tip_, tool_.tip());
        for_each_point_between(from, tip_, reach, [&](Point place) {
            if (wide) place.x -= (place.x - start().x) & 1;
            if (wide && (place.x < 0 || place.x + 2 > reach.right)) return;
            const int size = tool_.builds_up() ? context().brushes.brush.size : 1;
            for_each_point(widened(Rect::at(place), size) & reach, [&](Point part) { add(part); });
        });
    }

    void follow(const Stage& stage) override {
        for (Command& dab : dabs_) hanji::follow(dab, stage);
    }
    bool is_worth_keeping() const override { return true; }

private:
    bool is_full() const { return dabs_.size() >= tool_.longest_stroke(); }

    void add(Point place) {
        if (is_full() || !passed_.insert(place).second) return;
        Brush brush = context().brushes.brush;
        if (tool_.builds_up()) {
            brush.size = 1;
            mark_mirror_images(place, brush);
        }
        Command dab = with_brush(tool_.dab(place, trigger_), brush);
        if (dab.verb != Verb::erase || context().canvas().bounds().overlaps(dab.area()))
            dabs_.push_back(std::move(dab));
    }

    void mark_mirror_images(Point place, Brush brush) {
        const Point opposite = context().canvas().bounds().last() - place;
        const Point image{mirrors(brush, Axis::across) ? opposite.x : place.x,
                          mirrors(brush, Axis::down) ? opposite.y : place.y};
        passed_.insert({image, {image.x, place.y}, {place.x, image.y}});
    }

    const BrushTool& tool_;
    Trigger trigger_;
    Point tip_;
    std::set<Point> passed_;
    std::vector<Command> dabs_;
};

void BrushTool::use(Trigger trigger) {
    context().gesture.begin(std::make_unique<BrushGesture>(context(), *this, trigger));
    context().gesture->cursor_moved();
}

class EraserTool : public BrushTool {
public:
    using BrushTool::BrushTool;

    Command dab(Point place, Trigger /*trigger*/) const override {
        return on_covered(Verb::erase, place);
    }
};

class PencilTool : public BrushTool {
public:
    using BrushTool::BrushTool;

    Command dab(Point place, Trigger trigger) const override {
        if (trigger == Trigger::right_button) return on_covered(Verb::erase, place);
        if (const Canvas* block = stamp()) {
            const Point corner = place - block->bounds().centre();
            return context().reaching(Rect::at(corner, block->size()),
                                      context().brushes.stamp_at(corner));
        }
        const Pen& pen = context().pen;
        return context().reaching(covered(place) | Rect::at(place, {pen.brush.width(), 1}),
                                  make_command(Verb::put, {place}, pen.brush.text(), pen.style));
    }
    Rect reach() const override { return Rect::of(context().largest_canvas()); }

    bool uses_brush() const override { return true; }
    bool is_wide() const override { return stamp() == nullptr && context().pen.brush.is_wide(); }
    std::size_t longest_stroke() const override {
        const std::size_t cells = stamp() != nullptr ? stamp()->size().area() : 1;
        return std::min(most_dabs, most_stamped_cells / cells);
    }

    std::string option() const override {
        if (context().brushes.stamp() == nullptr) return {};
        return stamp() != nullptr ? "stamp" : "glyph";
    }
    void next_option() override {
        context().pen.uses_stamp = stamp() == nullptr && context().brushes.stamp() != nullptr;
    }

private:
    const Canvas* stamp() const {
        return context().pen.uses_stamp ? context().brushes.stamp() : nullptr;
    }
};

class TintTool : public BrushTool {
public:
    using BrushTool::BrushTool;

    Command dab(Point place, Trigger /*trigger*/) const override {
        return on_covered(Verb::recolour, place);
    }

    bool apply_to_selection() override {
        context().selection.tint();
        return true;
    }
};

class ShadeTool : public BrushTool {
public:
    using BrushTool::BrushTool;

    Command dab(Point place, Trigger trigger) const override {
        return context().reaching(Rect::at(place),
                                  make_command(Verb::shade, {place}, "", context().pen.style)
                                      .with(lightens_ != (trigger == Trigger::right_button)));
    }
    Rect reach() const override { return Rect::of(context().largest_canvas()); }

    bool builds_up() const override { return true; }

    std::string option() const override { return lightens_ ? "lighter" : "darker"; }
    void next_option() override { lightens_ = !lightens_; }
    void deselected() override { lightens_ = false; }

private:
    bool lightens_ = false;
};

/// It counts in half rows.
class HalfBlockTool : public BrushTool {
public:
    using BrushTool::BrushTool;

    void use(Trigger trigger) override {
        // A terminal reports no place within a cell, so the button chooses the half.
        if (trigger != Trigger::key) lower_half_ = trigger == Trigger::right_button;
        BrushTool::use(trigger);
    }

    Command dab(Point place, Trigger /*trigger*/) const override {
        const Point last = covered(place).last();
        return context().reaching(
            Rect::spanning({place.x, place.y / 2}, {last.x, last.y / 2}),
            make_command(Verb::pixel, {place}, "", context().pen.style).with(erases_));
    }

    Point tip() const override {
        const Point cell = context().cursor.place();
        return {cell.x, 2 * cell.y + (lower_half_ ? 1 : 0)};
    }

    Rect reach() const override {
        const Size size = erases_ ? context().canvas().size() : context().largest_canvas();
        return Rect::of({size.width, 2 * size.height});
    }

    /// Up and Down go to the other half of the cell before they leave it.
    Point steer(KeyPress press, Point to) override {
        const bool downward = press.is(key::down);
        if ((!downward && !press.is(key::up)) || context().selection) return to;
        const Point cursor = context().cursor.place();
        const bool stays = lower_half_ != downward || to == cursor;
        lower_half_ = stays == downward;
        return stays ? cursor : to;
    }

    std::string cursor_mark() const override { return lower_half_ ? "▄" : "▀"; }
    std::string option() const override { return erases_ ? "erase" : "paint"; }
    void next_option() override { erases_ = !erases_; }
    void deselected() override { erases_ = false; }

private:
    bool lower_half_ = false;
    bool erases_ = false;
};

}  // namespace

std::unique_ptr<Tool> make_pencil_tool(Context& context, Toolbox& /*toolbox*/) {
    return std::make_unique<PencilTool>(context);
}

std::unique_ptr<Tool> make_eraser_tool(Context& context, Toolbox& /*toolbox*/) {
    return std::make_unique<EraserTool>(context);
}

std::unique_ptr<Tool> make_half_block_tool(Context& context, Toolbox& /*toolbox*/) {
    return std::make_unique<HalfBlockTool>(context);
}

std::unique_ptr<Tool> make_shade_tool(Context& context, Toolbox& /*toolbox*/) {
    return std::make_unique<ShadeTool>(context);
}

std::unique_ptr<Tool> make_tint_tool(Context& context, Toolbox& /*toolbox*/) {
    return std::make_unique<TintTool>(context);
}

}  // namespace hanji::editor
