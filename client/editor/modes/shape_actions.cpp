#include "client/editor/modes/shape_actions.hpp"

#include <algorithm>

#include "client/editor/context.hpp"
#include "client/editor/dialogs/dialogs.hpp"
#include "client/view/widgets.hpp"
#include "common/canvas/find.hpp"
#include "common/diagram/box_text.hpp"
#include "common/diagram/growth.hpp"
#include "common/diagram/labels.hpp"
#include "common/drawing/diagram_edit.hpp"
#include "common/text/unicode.hpp"

namespace hanji::editor {
namespace {

using diagram::Connector;

void warn_of_no_shapes(Context& context) {
    context.notices.warn(context.room().has_diagrams ? "This picture is not read as a diagram"
                                                     : "Shapes need a newer server");
}

/// Selects the shape at the cursor unless one is selected. Warns if there is none.
bool require_shape(Context& context) {
    return context.shapes.has_boxes() || context.shapes.connector() != nullptr ||
           select_shape_at_cursor(context);
}

bool require_box(Context& context) {
    if (!require_shape(context)) return false;
    if (!context.shapes.has_boxes()) context.notices.warn("That is for boxes");
    return context.shapes.has_boxes();
}

/// Sends a command that moves the shapes by `by`.
void send_move(Context& context, Command command, Point by) {
    command.step_token = context.shapes.step();
    if (!context.try_out(command) || !context.send(std::move(command))) return;
    context.shapes.shift(by);
    context.move_to(context.cursor.place() + by);
    context.cursor.viewport().reveal(context.shapes.bounds() | Rect::at(context.cursor.place()));
    context.cursor.viewport().reveal(Rect::at(context.cursor.place()));
}

void nudge(Context& context, Point by) {
    const Shapes& shapes = context.shapes;
    if (shapes.has_boxes())
        return send_move(context, shapes.on_boxes(make_command(Verb::nudge, {by})), by);
    // Along its line, the cursor goes to the next part that can be moved aside.
    const Connector connector = *shapes.connector();
    const auto next = std::ranges::find(connector.cells, shapes.handle() + by);
    if (next == connector.cells.end())
        return send_move(context, make_command(Verb::bend, {shapes.handle(), by}), by);
    context.shapes.select(connector, *next);
    context.move_to(*next);
}

void resize(Context& context, Point by) {
    const Rect box = context.shapes.boxes().front();
    Command command = make_command(Verb::reshape, {Point{box.width(), box.height()} + by});
    command.step_token = context.shapes.step();
    context.send_and_follow(std::move(command).on(BoxName::of(box)));
}

void select_next_box(Context& context, int step) {
    const std::vector<Rect> all = context.boxes().within(context.canvas().bounds());
    const auto present = std::ranges::find(all, context.shapes.boxes().front()) - all.begin();
    const Rect box = all[(present + std::ssize(all) + step) % std::ssize(all)];
    context.shapes.select({box});
    context.cursor.viewport().reveal(box);
    context.labelling.go_to_label(box);
}

void rewire(Context& context, bool is_dashed, Heads heads, bool reverses) {
    context.send_and_follow(make_command(Verb::rewire, {context.shapes.handle()})
                                .with(is_dashed)
                                .with(heads)
                                .with(reverses));
}

void ask_caption(Context& context, const std::string& typed) {
    std::string words;
    for (const auto& label : labels_of(context.boxes(), *context.shapes.connector()))
        words += (words.empty() ? "" : " ") + label.text();
    std::ranges::replace(words, '\n', ' ');
    open_question(context, "Label", typed.empty() ? words : typed,
                  [](Context& asked, const std::string& answer) {
                      if (asked.shapes.connector() == nullptr)
                          return asked.notices.warn("The connector has gone");
                      asked.send_and_follow(make_command(Verb::caption, {asked.shapes.handle()},
                                                         answer, asked.pen.style));
                  });
}

/// Asks for a title, and sends it with the verb.
void ask_title(Context& context, Verb verb, const std::string& title) {
    open_question(context, "Title", title, [verb](Context& asked, const std::string& answer) {
        if (!asked.shapes.has_boxes()) return asked.notices.warn("The box has gone");
        asked.send_and_follow(
            asked.shapes.on_boxes(make_command(verb, {}, answer, asked.pen.style)));
        asked.deselect();
    });
}

/// Typing labels a connector. In a box without words it starts in the middle.
bool take_text(Context& context, KeyPress press) {
    const Shapes& shapes = context.shapes;
    if (shapes.connector() != nullptr) {
        ask_caption(context, to_utf8(press.code));
        return true;
    }
    if (shapes.boxes().size() > 1) return false;
    const Rect box = shapes.boxes().front();
    const bool is_inside = box.grown(-1, -1).contains(context.cursor.place());
    if (is_inside && !has_content(context.canvas(), box.grown(-1, -1)))
        context.labelling.go_to_label(box);
    return false;
}

}  // namespace

bool select_shape_at_cursor(Context& context) {
    if (!context.has_shapes()) {
        warn_of_no_shapes(context);
        return false;
    }
    const diagram::Boxes all = context.boxes();
    const Point place = context.cursor.place();
    if (auto connector = live_connector_at(all, place)) {
        context.shapes.select(*std::move(connector), place);
        return true;
    }
    if (const auto box = all.at(place)) {
        context.shapes.select({*box});
        return true;
    }
    context.notices.warn("There is no box or connector at the cursor");
    return false;
}

bool handle_shape_key(Context& context, KeyPress press) {
    const Shapes& shapes = context.shapes;
    if (context.gesture || !shapes.takes_keys()) return false;
    const bool is_one_box = shapes.boxes().size() == 1;
    const auto direction = direction_of(press);
    if (direction && press.modifiers == modifier::shift && is_one_box && !shapes.is_rectangle()) {
        resize(context, *direction);
    } else if (direction && (press.modifiers & ~modifier::ctrl) == 0) {
        nudge(context, Cursor::stride_of(press));
    } else if (press.code == key::tab && shapes.has_boxes()) {
        select_next_box(context, press.is(key::tab) ? 1 : -1);
    } else if (press.code == key::tab) {
        change_heads(context);
    } else if (press.is(key::enter) && (is_one_box || !shapes.has_boxes())) {
        label_shape(context);
    } else if (press.is(key::del)) {
        remove_shapes(context);
    } else {
        return press.is_text() && take_text(context, press);
    }
    return true;
}

void label_shape(Context& context) {
    if (!require_shape(context)) return;
    if (!context.shapes.has_boxes()) return ask_caption(context, {});
    const Rect box = context.shapes.boxes().front();
    const diagram::Boxes all = context.boxes();
    context.shapes.select({box});
    if (all.is_frame(box)) return ask_title(context, Verb::label, label_of(all, box));
    context.deselect();
    context.labelling.go_to_label(box);
}

void duplicate_shapes(Context& context) {
    if (!require_box(context)) return;
    constexpr int farthest = 4;
    const Size size = context.shapes.bounds().size();
    for (int times = 1; times <= farthest; ++times) {
        for (const Point pitch : {Point{size.width + 4, 0}, Point{0, size.height + 1}}) {
            const Point by = pitch * times;
            const Rect place = context.shapes.bounds() + by;
            if (has_content(context.canvas(), place.grown(1, 0))) continue;
            return send_move(context, context.shapes.on_boxes(make_command(Verb::duplicate, {by})),
                             by);
        }
    }
    context.notices.warn("There is no room for a copy to the right or below; copy and paste it");
}

void restyle_shapes(Context& context) {
    if (!require_shape(context)) return;
    if (const Connector* connector = context.shapes.connector()) {
        return rewire(context, !connector->ink.is_dashed,
                      heads_by_count.at(connector->head_count()), false);
    }
    const LineStyle style =
        ink_of_box(context.boxes().grid(), context.shapes.boxes().front()).style;
    context.send_and_follow(
        context.shapes.on_boxes(make_command(Verb::restyle).with(style_after(style))));
}

void change_heads(Context& context) {
    if (!require_shape(context)) return;
    const Connector* connector = context.shapes.connector();
    if (connector == nullptr) return context.notices.warn("That is for a connector");
    const bool points_onward = connector->ends[0].place < connector->ends[1].place;
    const int count = connector->head_count();
    const Heads heads = count == 2                    ? Heads::plain
                        : count == 0 || points_onward ? Heads::one
                                                      : Heads::both;
    rewire(context, connector->ink.is_dashed, heads, /*reverses=*/count == 1);
}

void frame_shapes(Context& context) {
    if (require_box(context)) ask_title(context, Verb::enclose, {});
}

void arrange_shapes(Context& context) {
    if (context.shapes.boxes().size() < 2) return context.notices.warn("Select two boxes or more");
    const auto choice = [](std::string label, Verb verb, auto which) {
        return Choice{
            std::move(label), [=](Context& asked) {
                asked.shapes.select(asked.shapes.boxes());
                asked.send_and_follow(asked.shapes.on_boxes(make_command(verb).with(which)));
            }};
    };
    open_choices(
        context, "Align the boxes, or space them evenly across or down",
        {choice("Left", Verb::align, Edge::left), choice("Centre", Verb::align, Edge::centre),
         choice("Right", Verb::align, Edge::right), choice("Top", Verb::align, Edge::top),
         choice("Middle", Verb::align, Edge::middle), choice("Bottom", Verb::align, Edge::bottom),
         choice("Across", Verb::spread, Axis::across), choice("Down", Verb::spread, Axis::down)});
}

void tidy_shapes(Context& context) {
    if (!context.has_shapes()) return warn_of_no_shapes(context);
    const auto tidying = [](std::optional<diagram::Way> way) {
        return [way](Context& asked) {
            Command command = make_command(Verb::tidy).with(way ? 1 + index_of(*way) : 0);
            if (asked.shapes.has_boxes()) command = asked.shapes.on_boxes(std::move(command));
            if (asked.send_and_follow(std::move(command))) asked.deselect();
        };
    };
    using enum diagram::Way;
    open_choices(context,
                 context.shapes.has_boxes() ? "Tidy this diagram. Which way should it run?"
                                            : "Tidy all boxes. Which way should they run?",
                 {{"As now", tidying({}), /*is_usual=*/true},
                  {"Down", tidying(down)},
                  {"Right", tidying(right)},
                  {"Up", tidying(up)},
                  {"Left", tidying(left)}});
}

void remove_shapes(Context& context) {
    if (context.shapes.has_boxes()) return context.selection.erase();
    context.send(make_command(Verb::unlink, {context.shapes.handle()}));
    context.deselect();
}

void add_box(Context& context, diagram::Way way) {
    const diagram::Boxes all = context.boxes();
    const Point place = context.cursor.place();
    auto from = all.at(place);
    if (context.shapes.has_boxes()) {
        from = context.shapes.boxes().front();
    } else if (from && !diagram::is_on_wall(*from, place) && all.is_frame(*from)) {
        from.reset();
    }
    const auto added = from ? place_of_branch(all, *from, way, {}) : Rect::at(place);
    const Command command =
        from
            ? make_command(Verb::branch, {}, "", context.pen.style).with(way).on(BoxName::of(*from))
            : make_command(Verb::node, {place}, "", context.pen.style);
    if (!context.try_out(command)) {
        return context.notices.warn(
            fmt::format("{}; {} inserts a row, and {} a column", context.notices.last_warning(),
                        context.key_of("insert-row"), context.key_of("insert-col")));
    }
    if (!context.send(command) || !added) return;
    context.deselect();
    context.tools.return_to_text();
    if (const auto box = context.boxes().with_corner(added->origin())) {
        context.cursor.viewport().reveal(*box);
        context.labelling.go_to_label(*box);
    }
}

}  // namespace hanji::editor
