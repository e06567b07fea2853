#include "client/editor/modes/shape_drags.hpp"

#include <algorithm>

#include "client/editor/context.hpp"
#include "common/diagram/box_text.hpp"

namespace hanji::editor {
namespace {

using diagram::Connector;

/// A drag of the selected shapes. If it goes nowhere it is a click, and a second click on a shape
/// leaves only the cursor there.
class ShapeDrag : public Gesture {
public:
    ShapeDrag(Context& context, bool was_selected)
        : Gesture(context), was_selected_(was_selected) {}

    std::vector<Command> commands() const final {
        const bool has_gone = !shapes().has_boxes() && shapes().connector() == nullptr;
        auto command = end() == start() || has_gone ? std::nullopt : change();
        return command ? std::vector{*std::move(command)} : std::vector<Command>();
    }
    void committed() final {
        if (end() != start()) return changed();
        if (was_selected_) context().deselect();
    }

protected:
    virtual std::optional<Command> change() const = 0;
    virtual void changed() = 0;
    Shapes& shapes() const { return context().shapes; }

private:
    bool was_selected_;
};

class Move : public ShapeDrag {
public:
    Move(Context& context, bool was_selected)
        : ShapeDrag(context, was_selected),
          is_one_box_(shapes().boxes().size() == 1 && !shapes().is_rectangle()),
          goes_between_(is_one_box_ &&
                        connectors_into(context.boxes(), shapes().bounds()).empty()) {}

    std::string hint() const override {
        const char* option = shapes().is_rectangle()
                                 ? (moves_cells_ ? "cells only" : "lines follow")
                             : goes_between_ ? "join a line below"
                                             : "lines give way";
        return fmt::format("{}  Tab: {}", is_held() ? "Let go to drop" : "Arrows, then Enter",
                           option);
    }
    bool handle(KeyPress press) override {
        if (!press.is(key::tab)) return false;
        moves_cells_ = shapes().is_rectangle() && !moves_cells_;
        goes_between_ = is_one_box_ && !goes_between_;
        return true;
    }
    Rect outline() const override { return shapes().bounds() + offset(); }

private:
    Point offset() const {
        const Point corner = shapes().bounds().origin();
        return Rect::of(context().largest_canvas()).nearest(corner + end() - start()) - corner;
    }
    std::optional<Command> change() const override {
        const Rect area = shapes().bounds();
        sent_ = offset();
        if (sent_ == Point{}) return std::nullopt;
        if (!moves_cells_)
            return shapes().on_boxes(make_command(Verb::nudge, {sent_}).with(goes_between_));
        return context().reaching(
            outline(), make_command(Verb::move, {area.origin(), area.last(), outline().origin()}));
    }
    void changed() override { shapes().shift(sent_); }

    bool is_one_box_;
    bool goes_between_;
    bool moves_cells_ = false;
    /// The offset in the last command made. Sending that moves the boxes, and so changes offset().
    mutable Point sent_;
};

class Resize : public ShapeDrag {
public:
    using ShapeDrag::ShapeDrag;

    std::string hint() const override {
        return fmt::format("{}x{}  Let go to resize  Esc cancels", outline().width(),
                           outline().height());
    }
    Rect outline() const override {
        constexpr int least = 3;
        const Rect old = shapes().bounds();
        Rect box = old;
        if (start().x == old.left) box.left = std::min(end().x, old.right - least);
        if (start().y == old.top) box.top = std::min(end().y, old.bottom - least);
        if (start().x == old.last().x) box.right = std::max(end().x + 1, old.left + least);
        if (start().y == old.last().y) box.bottom = std::max(end().y + 1, old.top + least);
        return box;
    }

private:
    std::optional<Command> change() const override {
        const Rect old = shapes().bounds();
        const Rect box = outline();
        if (box == old) return std::nullopt;
        return shapes().on_boxes(make_command(
            Verb::reshape, {{box.width(), box.height()}, box.origin() - old.origin()}));
    }
    void changed() override { shapes().select({outline()}); }
};

class Bend : public ShapeDrag {
public:
    using ShapeDrag::ShapeDrag;

    std::string hint() const override { return "Let go to put the line here  Esc cancels"; }

private:
    std::optional<Command> change() const override {
        return make_command(Verb::bend, {start(), end() - start()});
    }
    void changed() override { shapes().shift(end() - start()); }
};

class Relink : public ShapeDrag {
public:
    using ShapeDrag::ShapeDrag;

    std::string hint() const override { return "Let go on a box, or on a cell of its wall"; }

private:
    std::optional<Command> change() const override {
        const auto box = box_to_connect(context().boxes(), end());
        if (!box) return std::nullopt;
        return make_command(Verb::relink, {shapes().handle()}).on(pointed_at(*box, end()));
    }
    void changed() override {}
};

/// The cell of the selected connector that is next to a wall's junction, if the cursor is on that.
std::optional<Point> end_in_wall(const Connector& connector, Point place) {
    if (connector.ends[0].place == place) return connector.cells.front();
    if (connector.ends[1].place == place) return connector.cells.back();
    return std::nullopt;
}

bool grab_connector(Context& context, const diagram::Boxes& all) {
    const Point place = context.cursor.place();
    const Connector* selected = context.shapes.connector();
    auto connector = live_connector_at(all, place);
    if (!connector && selected != nullptr && end_in_wall(*selected, place)) connector = *selected;
    if (!connector) return false;
    const bool was_selected = selected != nullptr && selected->is_same_as(*connector);
    const Point handle = end_in_wall(*connector, place).value_or(place);
    const bool is_end = handle == connector->cells.front() || handle == connector->cells.back();
    context.shapes.select(*std::move(connector), handle);
    if (is_end) {
        context.gesture.begin(std::make_unique<Relink>(context, was_selected));
    } else {
        context.gesture.begin(std::make_unique<Bend>(context, was_selected));
    }
    return true;
}

}  // namespace

bool grab_shape(Context& context) {
    if (!context.has_shapes()) return false;
    const diagram::Boxes all = context.boxes();
    if (grab_connector(context, all)) return true;
    const Point place = context.cursor.place();
    const auto box = all.at(place);
    if (!box) return false;

    const bool was_selected = std::ranges::count(context.shapes.boxes(), *box) > 0;
    const bool is_one_of_several = was_selected && context.shapes.boxes().size() > 1;
    const bool is_on_wall = diagram::is_on_wall(*box, place);
    // The open space of a frame is for selecting what is in it.
    const bool is_on_heading = all.grid().is_text(place) && heading_of(all, *box).contains(place);
    if (!was_selected && !is_on_wall && !is_on_heading && all.is_frame(*box)) return false;

    if (!is_one_of_several) context.shapes.select({*box});
    if (is_on_wall && !is_one_of_several && !title_of(all.grid(), *box).contains(place)) {
        context.gesture.begin(std::make_unique<Resize>(context, was_selected));
    } else {
        context.gesture.begin(std::make_unique<Move>(context, was_selected));
    }
    return true;
}

void lift_boxes(Context& context) {
    context.selection.unstick();
    context.gesture.begin(std::make_unique<Move>(context, /*was_selected=*/true));
}

}  // namespace hanji::editor
