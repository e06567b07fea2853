// The preview of a box that is being dragged.

#include "tests/bench/bench.hpp"
#include "tests/support/editor_rig.hpp"

namespace hanji::bench {
namespace {

/// 10 by 10 boxes, each with an arrow to the right and a labelled one down.
std::string diagram_on(Size canvas) {
    std::string script = fmt::format("new {} {}\n", canvas.width, canvas.height);
    const Rect grid = Rect::of({10, 10});
    const auto name = [](Point at) { return fmt::format("\"box {}{}\"", at.x, at.y); };
    for_each_point(grid, [&](Point at) {
        script += fmt::format("node {} {} {}\n", 3 + 26 * at.x, 3 + 10 * at.y, name(at));
    });
    for_each_point(grid, [&](Point at) {
        if (at.x > 0) script += fmt::format("connect {} {}\n", name(at - Point{1, 0}), name(at));
        if (at.y > 0) script += fmt::format("connect {} {} ok\n", name(at - Point{0, 1}), name(at));
    });
    return script;
}

/// From each report of the mouse to its frame, while a box with four connectors sweeps over the
/// space between its eight neighbours.
std::vector<double> drag_to_frame_ms(Size canvas) {
    ManualRoom room;
    EditorRig rig(room, "bench", {160, 50});
    room.run(rig.member, diagram_on(canvas));
    const Point start = rig.place_of("box 22");
    rig.mouse(Mouse::Action::press, start);
    std::vector<double> samples;
    for_each_point(Rect::at(start - Point{1, 1}).grown(14, 6), [&](Point place) {
        samples.push_back(ms_of([&] {
            rig.editor.update(room.now, rig.size);
            rig.editor.handle(Mouse{Mouse::Action::drag, place});
            rig.editor.render();
        }));
        const editor::Preview& preview = rig.editor.canvas_pane().preview();
        if (!preview.refusal.empty()) throw std::runtime_error(preview.refusal);
    });
    return samples;
}

}  // namespace

void measure_diagrams(const Bench& bench) {
    constexpr Size snug{260, 100};
    const auto times =
        interleaved(bench.rounds(), {[&] { return quantile(drag_to_frame_ms(snug), 0.5); },
                                     [&] { return quantile(drag_to_frame_ms(snug), 0.99); },
                                     [] { return quantile(drag_to_frame_ms({4096, 4096}), 0.5); }});
    bench.report(
        {.name = "Drag to frame, 100 boxes, p50", .value = times[0], .unit = "ms", .at_most = 5});
    bench.report(
        {.name = "Drag to frame, 100 boxes, p99", .value = times[1], .unit = "ms", .at_most = 5});
    bench.report({"Drag to frame, 4096x4096", times[2], "ms", "260x100", times[0], {}, 1.2});
}

}  // namespace hanji::bench
