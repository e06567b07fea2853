// The tools that draw boxes and connectors.

#include "client/editor/tools/shape_tool.hpp"
#include "common/diagram/growth.hpp"
#include "common/drawing/diagram_edit.hpp"
#include "common/drawing/wiring.hpp"

namespace hanji::editor {
namespace {

using ChosenStyle = std::optional<LineStyle>;

/// Draws with line characters, in a style that Tab changes.
class LinedShapeTool : public ShapeTool {
public:
    using ShapeTool::ShapeTool;

    std::string option() const override {
        const ChosenStyle style = settings().line_style;
        const auto names = find_command(Verb::box)->parameters.back().choices;
        return std::string(style ? names[static_cast<std::size_t>(*style)] : "matching");
    }
    void next_option() override {
        // "matching" usually draws single lines already, so "single" comes last in the round.
        ChosenStyle& style = settings().line_style;
        if (style == LineStyle::single) return style.reset();
        style = style_after(style.value_or(LineStyle::single));
    }
};

/// Heavy and double walls make one box stand out, so new shapes near it are single.
LineStyle inherited_style(LineStyle style) {
    return style == LineStyle::doubled || style == LineStyle::heavy ? LineStyle::single : style;
}

/// The style of the diagram that a place is in.
LineStyle style_around(const Context& context, Point place) {
    if (!context.has_shapes()) return LineStyle::single;
    return inherited_style(style_near(context.boxes(), context.canvas().bounds().nearest(place))
                               .value_or(LineStyle::single));
}

/// The style of the line or the wall at one of the places.
ChosenStyle style_touched(const diagram::Boxes& boxes, std::initializer_list<Point> places) {
    for (const Point place : places) {
        if (boxes.is_wall(place))
            return ink_of_box(boxes.grid(), boxes.with_wall_at(place).front()).style;
        if (const auto connector = connector_at(boxes, place);
            connector && boxes.grid().is_line(place))
            return connector->ink.style;
    }
    return std::nullopt;
}

class BoxGesture : public ShapeGesture {
public:
    BoxGesture(Context& context, const ChosenStyle& style, Size& last_size)
        : ShapeGesture(context),
          chosen_(style),
          usual_(style_around(context, start())),
          last_size_(last_size) {}

    bool handle(KeyPress press) override {
        is_typed_into_ = press.is_text() && !press.is(' ') && !is_held();
        return false;
    }
    Rect outline() const override { return Rect::at(area().origin(), {5, 3}); }

    void committed() override {
        if (is_typed_into_) context().tools.return_to_text();
        if (has_inside()) last_size_ = area().size();
        if (has_inside() || fits_label())
            context().labelling.go_to_label(has_inside() ? area() : outline());
    }

private:
    Rect area() const { return Rect::spanning(start(), end()); }
    bool has_inside() const { return area().width() >= 3 && area().height() >= 3; }
    bool fits_label() const { return is_typed_into_ && !has_inside() && context().has_shapes(); }

    std::string further_keys() const override {
        return has_inside() || is_held() ? "" : ", or type";
    }

    Command shape() const override {
        const auto touched = style_touched(
            context().boxes(), {start(), end(), {start().x, end().y}, {end().x, start().y}});
        const LineStyle style = chosen_.value_or(touched.value_or(usual_));
        const Style& pen = context().pen.style;
        if (fits_label()) return make_command(Verb::node, {area().origin()}, "", pen).with(style);
        return make_command(Verb::box, {start(), end()}, "", pen).with(style);
    }

    const ChosenStyle& chosen_;
    LineStyle usual_;
    Size& last_size_;
    bool is_typed_into_ = false;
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

/// Where a line from `inner` to `outer` leaves the box. It stays if it does not.
Point exit_from(Rect box, Point inner, Point outer) {
    if (box.contains(outer) || diagram::is_on_wall(box, inner)) return inner;
    const Point nearest = box.nearest(outer);
    const Point away = outer - nearest;
    return std::abs(away.x) >= 2 * std::abs(away.y) ? Point{nearest.x, inner.y}
                                                    : Point{inner.x, nearest.y};
}

/// From one box to another it routes itself. Any other line has one bend.
class ConnectorGesture : public ShapeGesture {
public:
    ConnectorGesture(Context& context, Verb verb, const ChosenStyle& style)
        : ShapeGesture(context),
          verb_(verb),
          chosen_(style),
          usual_(style_around(context, start())) {}

    bool handle(KeyPress press) override {
        if (!press.is(' ')) return false;
        bool& option = joins_boxes() ? is_dashed_ : is_turned_;
        option = !option;
        return true;
    }

private:
    /// Empty if there is none.
    Rect box_at(Point place) const {
        if (!context().has_shapes()) return {};
        return box_to_connect(context().boxes(), place).value_or(Rect{});
    }
    bool joins_boxes() const {
        const Rect from = box_at(start());
        const Rect to = box_at(end());
        return !from.empty() && !to.empty() && !from.overlaps(to);
    }

    std::string further_keys() const override {
        return joins_boxes() ? "  Space dashes" : "  Space turns";
    }

    Command shape() const override {
        if (!joins_boxes()) return bent_line();
        Command command = make_command(Verb::connect, {}, "", context().pen.style)
                              .with(is_dashed_)
                              .with(verb_ == Verb::arrow ? Heads::one : Heads::plain)
                              .on(pointed_at(box_at(start()), start()))
                              .on(pointed_at(box_at(end()), end()));
        return chosen_ ? std::move(command).with(*chosen_) : command;
    }

    LineStyle matching_style(Point from, Point to) const {
        const diagram::Boxes boxes = context().boxes();
        const LineStyle style = style_touched(boxes, {from, to}).value_or(usual_);
        const bool divides_box = !box_at(from).empty() && box_at(from) == box_at(to);
        return (boxes.is_wall(from) || boxes.is_wall(to)) && !divides_box ? inherited_style(style)
                                                                          : style;
    }

    /// It leaves and meets walls at a right angle. An arrow stops short of the wall that
    /// it points at.
    Command bent_line() const {
        const Rect first_box = box_at(start());
        const Rect last_box = box_at(end());
        const Point from = first_box.empty() ? start() : exit_from(first_box, start(), end());
        Point to = last_box.empty() ? end() : exit_from(last_box, end(), start());
        const LineStyle style = chosen_.value_or(matching_style(from, to));
        const auto first_wall = wall_at(context().canvas(), from);
        const auto last_wall = wall_at(context().canvas(), to);
        const bool down_first =
            (first_wall ? first_wall == Axis::across : last_wall == Axis::down) != is_turned_;
        const bool ends_down = down_first ? to.x == from.x : to.y != from.y;
        const Point last_step =
            ends_down ? Point{0, sign_of(to.y - from.y)} : Point{sign_of(to.x - from.x), 0};
        if (verb_ == Verb::arrow && last_wall == (ends_down ? Axis::across : Axis::down) &&
            to - last_step != from) {
            to = to - last_step;
        }
        return make_command(verb_, {from, to}, "", context().pen.style)
            .with(style)
            .with(down_first ? Axis::down : Axis::across);
    }

    Verb verb_;
    const ChosenStyle& chosen_;
    LineStyle usual_;
    bool is_turned_ = false;
    bool is_dashed_ = false;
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

}  // namespace hanji::editor
