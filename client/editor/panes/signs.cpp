#include "client/editor/panes/signs.hpp"

#include "client/editor/context.hpp"
#include "client/view/theme.hpp"
#include "common/canvas/find.hpp"
#include "common/text/unicode.hpp"

namespace hanji::editor {
namespace {

using diagram::Way;

constexpr int longest_tag = 20;
constexpr std::array arrows = {"↑", "→", "↓", "←"};

class Signs {
public:
    Signs(Surface& surface, const Context& context)
        : surface_(surface),
          context_(context),
          viewport_(context.cursor.viewport()),
          boxes_(context.boxes()) {}

    /// A name stands beside its cursor, but outside of any box, where it would look like a label.
    void draw_name(Point cursor, const std::string& name) {
        const std::string text = '@' + name;
        const int width = width_of(text);
        const Rect box = box_at(cursor);
        for (const Point place :
             {cursor + Point{1, 0}, cursor + Point{0, -1}, cursor + Point{0, 1},
              cursor + Point{1, -1}, cursor + Point{1, 1}, cursor - Point{width, 0},
              cursor - Point{width, 1}, cursor - Point{width, -1}, Point{box.left, box.top - 1},
              Point{box.left, box.bottom}, Point{box.right - width, box.top - 1},
              Point{box.right - width, box.bottom}}) {
            if (try_to_write(place, text, theme::tag_of_person(name))) return;
        }
    }

    /// At the edge that lies in that way, as near as there is room to `target`.
    void draw_at_edge(Way way, Point target, const std::string& words, const Style& style) {
        const char* arrow = arrows.at(index_of(way));
        const std::string text = way == Way::left ? fmt::format("{} {}", arrow, words)
                                                  : fmt::format("{} {}", words, arrow);
        Rect starts = viewport_.visible();
        starts.right -= width_of(text) - 1;
        if (starts.empty()) return;
        const Point first = starts.nearest(target + step(way) * max_canvas_side);
        const Point along = step(clockwise(way));
        for (int away = 0; away < std::max(starts.width(), starts.height()); ++away) {
            if (try_to_write(first + along * away, text, style) ||
                try_to_write(first - along * away, text, style))
                return;
        }
    }

private:
    static int width_of(const std::string& text) { return std::min(text_width(text), longest_tag); }

    /// The cell alone, if it is in none.
    Rect box_at(Point place) const {
        const auto box = context_.has_shapes() ? box_to_connect(boxes_, place) : std::nullopt;
        return box && viewport_.visible().contains(*box) ? *box : Rect::at(place);
    }

    bool try_to_write(Point place, const std::string& text, const Style& style) {
        const Rect area = Rect::at(place, {width_of(text), 1});
        const auto is_taken = [&](Point cell) {
            const Cell& shown = surface_.at(viewport_.to_screen(cell));
            return cell == context_.cursor.place() ||
                   (context_.canvas().bounds().contains(cell)
                        ? shown != context_.canvas().blank()
                        : shown != Cell() && shown.style() != theme::beyond_canvas);
        };
        if (!viewport_.visible().contains(area) || any_point(area, is_taken) ||
            box_at(place).width() > 1)
            return false;
        surface_.write(viewport_.to_screen(place), text, style,
                       viewport_.to_screen(area.last()).x + 1);
        return true;
    }

    Surface& surface_;
    const Context& context_;
    const Viewport& viewport_;
    diagram::Boxes boxes_;
};

/// All that lies beyond one side of the window.
Rect beyond(Rect window, Way way) {
    Rect area = Rect::of({max_canvas_side, max_canvas_side});
    if (way == Way::up) area.bottom = window.top;
    if (way == Way::right) area.left = window.right;
    if (way == Way::down) area.top = window.bottom;
    if (way == Way::left) area.right = window.left;
    return area;
}

}  // namespace

void draw_signs(Surface& surface, const Context& context) {
    const Viewport& viewport = context.cursor.viewport();
    const Rect window = viewport.visible();
    if (window.empty()) return;
    Signs signs(surface, context);
    // The timeline shows those who are on other frames.
    const auto is_here = [&](const Person& person) {
        return person.cursor && (person.plane.frame == context.studio.shown_frame() ||
                                 context.studio.structure().frame(person.plane.frame) == nullptr);
    };
    for (const Person& person : context.room().others) {
        if (is_here(person) && window.contains(person.cursor.value_or(Point{})))
            surface.restyle(viewport.to_screen(person.cursor.value_or(Point{})),
                            theme::tag_of_person(person.name));
    }
    for (const Person& person : context.room().others) {
        if (!is_here(person)) continue;
        const Point cursor =
            Rect::of({max_canvas_side, max_canvas_side}).nearest(person.cursor.value_or(Point{}));
        const Point away = cursor - window.nearest(cursor);
        if (away == Point{}) {
            signs.draw_name(cursor, person.name);
            continue;
        }
        const bool is_level = std::abs(away.x) > 2 * std::abs(away.y);
        signs.draw_at_edge(diagram::way_between({}, is_level ? Point{away.x, 0} : Point{0, away.y}),
                           cursor, '@' + person.name, theme::tag_of_person(person.name));
    }
    const Artwork& artwork = context.room().artwork;
    for (const Way way : diagram::all_ways) {
        const auto has_more = [&](const Layer& layer) {
            return !layer.is_hidden &&
                   has_content(artwork.plane({layer.id, context.studio.shown_frame()}),
                               beyond(window, way));
        };
        if (std::ranges::any_of(artwork.structure().layers, has_more))
            signs.draw_at_edge(way, window.centre(), "more", theme::button);
    }
}

}  // namespace hanji::editor
