#include "client/editor/panes/timeline.hpp"

#include "client/editor/context.hpp"
#include "client/editor/panes/button_row.hpp"
#include "client/view/theme.hpp"

namespace hanji::editor {
namespace {

Click doing(FrameAction action) {
    return running([=](Context& context) { context.send(frame_command(action)); });
}

Click moving(int onwards) {
    return running([=](Context& context) { context.studio.move_frame(onwards); });
}

/// A frame where somebody else is has that person's colour.
Style style_of(const Frame& frame, const Context& context) {
    if (frame.id == context.studio.shown_frame()) return theme::chosen;
    for (const Person& person : context.room().others) {
        if (person.cursor && person.plane.frame == frame.id)
            return theme::tag_of_person(person.name);
    }
    return theme::bar;
}

}  // namespace

int Timeline::rows() const {
    return is_open() || context().studio.structure().frames.size() > 1 ? 1 : 0;
}

void Timeline::step(Point direction, bool with_shift) {
    if (direction.x == 0) return context().studio.step_layer(-direction.y);
    if (with_shift) return context().studio.move_frame(direction.x);
    context().studio.step_frame(direction.x);
}

void Timeline::add_frame_buttons(ButtonRow& row, int width) const {
    const Studio& studio = context().studio;
    const auto& frames = studio.structure().frames;
    const int count = static_cast<int>(frames.size());
    const int each = static_cast<int>(std::to_string(count).size()) + 2;
    const int shown = static_cast<int>(std::ranges::find(frames, studio.shown_frame(), &Frame::id) -
                                       frames.begin());
    const int listed = std::clamp(width / each, 1, count);
    const int first = std::clamp(shown - listed / 2, 0, count - listed);
    for (int index = first; index < first + listed; ++index) {
        row.add(fmt::format("{:^{}}", index + 1, each), style_of(frames[index], context()),
                running([id = frames[index].id](Context& context) {
                    context.studio.go_to({context.studio.plane().layer, id});
                }));
    }
}

std::vector<PaneButton> Timeline::buttons() const {
    if (rows() == 0) return {};
    const Studio& studio = context().studio;
    ButtonRow row(context().bars_top() - 1);
    const auto add = [&](const std::string& label, char key, Click click, bool is_on = false) {
        row.skip(1);
        row.add(label, is_on ? theme::chosen : theme::button, std::move(click),
                key_column(label, key));
    };
    add("Play", 'P', running("play-frames"), studio.is_playing());
    add("Add", 'A', doing(FrameAction::add));
    add("Copy", 'C', doing(FrameAction::copy));
    add("Remove", 'R', doing(FrameAction::remove));
    add("<", '<', moving(-1));
    add(">", '>', moving(1));
    add("Onion", 'O', running("onion-skin"), studio.has_onion_skin());
    add(fmt::format("Time {}", studio.frame().duration.count()), 'T',
        running([](Context& context) { context.studio.ask_frame_time(); }));
    row.skip(1);
    add_frame_buttons(row, context().screen().width - row.used());
    return std::move(row).take();
}

void Timeline::draw(Surface& surface) const {
    if (rows() > 0) fill_bar(surface, context().bars_top() - 1);
}

}  // namespace hanji::editor
