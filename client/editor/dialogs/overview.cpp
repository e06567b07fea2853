// The whole canvas in small, to see where things are and to go there.

#include <array>

#include "client/editor/context.hpp"
#include "client/editor/dialogs/dialogs.hpp"
#include "client/view/theme.hpp"
#include "client/view/widgets.hpp"
#include "common/canvas/find.hpp"

namespace hanji::editor {
namespace {

/// A Braille glyph has 2 by 4 dots. These are their bits, row by row.
constexpr Size dots{2, 4};
constexpr std::array<char32_t, 8> dot_bits = {0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80};
constexpr char32_t no_dots = 0x2800;

int divided_up(int number, int divisor) {
    return (number + divisor - 1) / divisor;
}

class Overview : public Dialog {
public:
    explicit Overview(Rect window) : window_(window) {}

    bool handle(const InputEvent& event, Context& context) override {
        if (const auto* mouse = std::get_if<Mouse>(&event)) {
            if (mouse->action != Mouse::Action::press) return true;
            if (!inside_.contains(mouse->place)) return false;
            window_ =
                window_ + (area_of(mouse->place - inside_.origin()).centre() - window_.centre());
            go_there(context);
            return false;
        }
        const auto* press = std::get_if<KeyPress>(&event);
        if (press == nullptr) return true;
        if (press->is(key::enter)) go_there(context);
        const auto direction = direction_of(*press);
        if (!direction) return false;
        const Size stride = area_of({}).size() | Size{window_.width() / 4, window_.height() / 4};
        const Point centre =
            window_.centre() + Point{direction->x * stride.width, direction->y * stride.height};
        window_ = window_ + (context.canvas().bounds().nearest(centre) - window_.centre());
        return true;
    }

    bool update(Context& context) override {
        if (std::exchange(screen_, context.screen()) != context.screen()) shrink(context.picture());
        return true;
    }

    void draw(Surface& surface, const Context& context) override {
        const Size size = context.canvas().size();
        inside_ = draw_panel(surface, map_.size(),
                             fmt::format("Overview of {}x{}", size.width, size.height),
                             "Arrows and Enter, or a click") &
                  surface.bounds();
        inside_ = inside_ & Rect::at(inside_.origin(), map_.size());
        for_each_point(inside_, [&](Point place) {
            const Point at = place - inside_.origin();
            surface.put(place, map_.at(at).restyled(area_of(at).overlaps(window_) ? theme::chosen
                                                                                  : theme::panel));
        });
        for (const Person& person : context.room().others) {
            const Point cell = person.cursor.value_or(Point{-1, -1});
            if (!context.canvas().bounds().contains(cell)) continue;
            const Size scale = area_of({}).size();
            surface.write(inside_.origin() + Point{cell.x / scale.width, cell.y / scale.height},
                          '@' + person.name, theme::tag_of_person(person.name), inside_.right + 1);
        }
    }

private:
    /// The cells that one of the map stands for.
    Rect area_of(Point place) const {
        const Size size{dot_.width * dots.width, dot_.height * dots.height};
        return Rect::at({place.x * size.width, place.y * size.height}, size);
    }

    void shrink(const Canvas& canvas) {
        const Size room = Size{screen_.width - 4, screen_.height - 2} | Size{1, 1};
        const auto [width, height] = canvas.size();
        // A dot is square, and a cell is twice as high as it is wide.
        const int columns = std::max({2, divided_up(width, room.width * dots.width),
                                      2 * divided_up(height, room.height * dots.height)});
        dot_ = {columns, divided_up(columns, 2)};
        map_ = Canvas(
            {divided_up(width, area_of({}).width()), divided_up(height, area_of({}).height())},
            Cell());
        for_each_point(map_.bounds(), [&](Point place) {
            const Rect area = area_of(place);
            if (!has_content(canvas, area)) return;
            char32_t glyph = no_dots;
            for_each_point(Rect::of(dots), [&](Point dot) {
                const Point offset{dot.x * dot_.width, dot.y * dot_.height};
                if (has_content(canvas, Rect::at(area.origin() + offset, dot_)))
                    glyph |= dot_bits.at(dot.y * dots.width + dot.x);
            });
            map_.put(place, Cell(Glyph(glyph)));
        });
    }

    void go_there(Context& context) const {
        Viewport& viewport = context.cursor.viewport();
        if (window_ == viewport.visible()) return;
        viewport.scroll(window_.origin() - viewport.visible().origin());
        context.deselect();
        context.move_to(context.canvas().bounds().nearest(window_.centre()));
    }

    /// The part of the canvas that is chosen.
    Rect window_;
    Size screen_;
    /// The cells that a dot stands for.
    Size dot_{2, 1};
    Canvas map_;
    Rect inside_;
};

}  // namespace

void open_overview(Context& context) {
    context.dialog.open(std::make_unique<Overview>(context.cursor.viewport().visible()));
}

}  // namespace hanji::editor
