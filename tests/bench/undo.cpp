// Undo, whose cost must not depend on the writes that have nothing to do with it.

#include "server/kinds/kinds.hpp"
#include "server/sequencer/journal.hpp"
#include "server/store/memory_store.hpp"
#include "tests/bench/recordings.hpp"

namespace hanji::bench {
namespace {

class Room {
public:
    void run(const Command& command, const std::string& name = "ann") {
        server::Author author{.name = name};
        must(journal_.run(command, author, {}));
        if (journal_.is_batch_full()) journal_.prepare_commit();
    }

    /// They leave the last column alone, so that a search for its cells finds no write at all.
    void scribble(int count) {
        for (Edits edits({79, 24}); count > 0; --count) run(edits.next_command());
    }

private:
    server::MemoryStore store_{1};
    server::Journal journal_ = must(server::Journal::load(store_, {}, {}, server::room_kinds()));
};

double undo_of_clear(int edits) {
    Room room;
    room.scribble(edits);
    room.run(make_command(Verb::clear));
    return ms_of([&] { room.run(make_command(Verb::undo)); });
}

double undos_beneath(int unrelated) {
    Room room;
    for (int edit = 0; edit < 2000; ++edit) room.run(make_command(Verb::put, {{0, 0}}, "a"));
    room.run(make_command(Verb::put, {{0, 0}}, "b"), "bob");
    for (; unrelated > 0; --unrelated) room.run(make_command(Verb::put, {{1, 0}}, "b"), "bob");
    return ms_of([&] {
        for (int undo = 1; undo < 2000; ++undo)
            room.run(make_command(Verb::undo).with(UndoScope::mine));
    });
}

double rects_and_undos(int edits) {
    Room room;
    return ms_of([&] {
        room.scribble(edits);
        for (int pair = 0; pair < edits / 10; ++pair) {
            room.run(make_command(Verb::rect, {{70, 0}, {79, 9}}, "#"));
            room.run(make_command(Verb::undo));
        }
    });
}

}  // namespace

void measure_undo(const Bench& bench) {
    const auto compare = [&](const char* name, double (*measure)(int), int more, int fewer,
                             double at_most) {
        const auto ms = interleaved(
            bench.rounds(), {[&] { return measure(more); }, [&] { return measure(fewer); }});
        bench.report({fmt::format(fmt::runtime(name), more),
                      ms[0],
                      "ms",
                      fmt::format("with {},", fewer),
                      ms[1],
                      {},
                      at_most});
    };
    compare("Undo of clear over {} edits", undo_of_clear, 900'000, 90'000, 1.5);
    compare("1,999 undos beneath {} unrelated edits", undos_beneath, 500'000, 50'000, 1.5);
    compare("{} edits, and a tenth as many rects with their undo", rects_and_undos, 200'000, 50'000,
            5);
}

}  // namespace hanji::bench
