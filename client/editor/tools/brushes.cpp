#include <set>

#include "client/editor/context.hpp"
#include "client/editor/modes/gesture.hpp"
#include "common/drawing/segment.hpp"

namespace hanji::editor {
namespace {

/// It must fit among a client's pending commands.
constexpr std::size_t longest_stroke = 10'000;

class BrushGesture : public Gesture {
public:
    BrushGesture(Context& context, bool other_button)
        : Gesture(context), other_button_(other_button), tip_(tip_of(context)) {}

    std::vector<Command> commands() const override { return dabs_; }

    std::string hint() const override {
        if (dabs_.size() == longest_stroke) return "The stroke is as long as one can be";
        return is_held() ? "Let go to keep  Esc cancels" : "Arrows paint  Enter lifts  Esc cancels";
    }

    // The mouse reports only some of the cells that it passes.
    void cursor_moved() override {
        Context& context = this->context();
        const Size size = context.canvas().size();
        const Rect reach =
            Rect::of({size.width, context.tool == Tool::half ? 2 * size.height : size.height});
        for_each_point_between(
            std::exchange(tip_, tip_of(context)), tip_of(context), reach, [&](Point place) {
                const bool wide = context.tool == Tool::pencil && context.pen.brush.is_wide();
                if (wide) place.x -= (place.x - start().x) & 1;
                if (wide && (place.x < 0 || place.x + 2 > size.width)) return;
                if (dabs_.size() < longest_stroke && passed_.insert(place).second)
                    dabs_.push_back(dab(context, place));
            });
    }

    bool is_worth_keeping() const override { return true; }

private:
    /// The half-block brush counts in half rows.
    static Point tip_of(const Context& context) {
        if (context.tool != Tool::half) return context.cursor.place();
        return {context.cursor.place().x,
                2 * context.cursor.place().y + (context.settings.lower_half ? 1 : 0)};
    }

    Command dab(const Context& context, Point place) const {
        const ToolSettings& settings = context.settings;
        if (context.tool == Tool::half)
            return make_command(Verb::pixel, {place}, "", context.pen.style)
                .with(settings.takes_away);
        if (context.tool == Tool::shade)
            return make_command(Verb::shade, {place}, "", context.pen.style)
                .with(settings.takes_away != other_button_);
        if (context.tool == Tool::tint)
            return make_command(Verb::recolour, {place, place}, "", context.pen.style);
        if (context.tool == Tool::eraser || other_button_)
            return make_command(Verb::erase, {place, place});
        return make_command(Verb::put, {place}, context.pen.brush.text(), context.pen.style);
    }

    bool other_button_;
    Point tip_;
    std::set<Point> passed_;
    std::vector<Command> dabs_;
};

}  // namespace

void begin_brush(Context& context, bool other_button) {
    context.gesture.begin(std::make_unique<BrushGesture>(context, other_button));
    context.gesture->cursor_moved();
}

}  // namespace hanji::editor
