// Costs that must not grow with the log or with the canvas.

#include "common/log/playback.hpp"
#include "server/kinds/kinds.hpp"
#include "server/room/room.hpp"
#include "server/sqlite/room_file.hpp"
#include "tests/bench/recordings.hpp"
#include "tests/support/editor_rig.hpp"

namespace hanji::bench {
namespace {

class LongRoom {
public:
    LongRoom(const Bench& bench, std::size_t entries)
        : path_(bench.folder / fmt::format("{}.hanji", entries)), entries_(entries) {
        record(path_, entries, 1000);
    }

    double open_ms() {
        room_.reset();
        store_.reset();
        return ms_of([&] {
            store_ = must(server::open_room_file(path_));
            room_ = std::make_unique<server::StoredRoom>(
                must(server::StoredRoom::load(*store_, {}, server::room_kinds())));
        });
    }

    double undo_microseconds() {
        constexpr int undos = 1000;
        server::Author author{.name = "bench"};
        const double ms = ms_of([&] {
            for (int undo = 0; undo < undos; ++undo)
                must(room_->journal.run(make_command(Verb::undo), author, {}));
        });
        return 1000 * ms / undos;
    }

    double seek_ms() {
        constexpr int seeks = 50;
        const double ms = ms_of([&] {
            for (int seek = 0; seek < seeks; ++seek)
                must(Playback(*store_).seek(1 + random_() % entries_));
        });
        return ms / seeks;
    }

private:
    std::filesystem::path path_;
    std::size_t entries_;
    std::minstd_rand random_{3};
    std::unique_ptr<server::Store> store_;
    std::unique_ptr<server::StoredRoom> room_;
};

/// From a key to its frame, on a canvas that has something in every tile.
double key_to_frame_microseconds(Size size) {
    ManualRoom room;
    EditorRig rig(room, "bench");
    std::string script = fmt::format("new {} {}\n", size.width, size.height);
    for (int x = 1; x <= size.width; x += 32) script += fmt::format("col {} |\n", x);
    room.run(rig.member, script);
    std::vector<double> samples;
    for (int key = 0; key < 1000; ++key) {
        if (key % 60 == 0) rig.press("Ctrl-Home");
        room.settle();
        samples.push_back(1000 * ms_of([&] {
                              rig.editor.update(room.now, rig.size);
                              rig.editor.handle(KeyPress{static_cast<char32_t>('a' + key % 26)});
                              rig.editor.render();
                          }));
    }
    return quantile(samples, 0.5);
}

}  // namespace

void measure_scaling(const Bench& bench) {
    const auto frames = interleaved(
        bench.rounds(), {[] { return key_to_frame_microseconds({4096, 4096}); },
                         [] { return key_to_frame_microseconds(default_canvas_size); }});
    bench.report({"Key to frame, 4096x4096", frames[0], "us", "80x24", frames[1], {}, 1.2});
    if (bench.quick) return;

    LongRoom large(bench, 10'000'000);
    LongRoom small(bench, 1'000'000);
    const auto compare = [&](const char* name, const char* unit, double (LongRoom::*measure)()) {
        const auto times = interleaved(bench.rounds(), {[&] { return (large.*measure)(); },
                                                        [&] { return (small.*measure)(); }});
        bench.report(
            {fmt::format("{} at 10M entries", name), times[0], unit, "at 1M", times[1], {}, 1.5});
    };
    compare("Opening a room", "ms", &LongRoom::open_ms);
    compare("Undo", "us", &LongRoom::undo_microseconds);
    compare("Seek", "ms", &LongRoom::seek_ms);
}

}  // namespace hanji::bench
