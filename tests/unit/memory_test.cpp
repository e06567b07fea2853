#include "common/system/memory.hpp"

#include "server/memory/memory_account.hpp"
#include "server/sqlite/room_file.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/manual_room.hpp"
#include "tests/support/scratch.hpp"

using namespace hanji;
using server::MemoryBudget;
using Use = MemoryBudget::Use;

namespace {

constexpr std::size_t mib = std::size_t{1} << 20;

/// A budget of 100 MiB, of which the test says how much is in use.
struct Budgeted {
    server::RoomLimits limits() {
        server::RoomLimits chosen;
        chosen.sequencer.journal.memory = chosen.audience.memory = &budget;
        return chosen;
    }

    void paste_noise(Size size) {
        room.run(ann, fmt::format("new {} {}", size.width, size.height));
        Command paste = command_of("paste 1 1");
        paste.block = std::make_shared<const Canvas>(noise(size, 6));
        must(ann.session.try_send(paste));
        room.settle();
    }

    std::size_t in_use = 0;
    std::size_t freed = 0;
    MemoryBudget budget{100 * mib, {[this] { return in_use + freed; }, [this] { freed = 0; }}};
    ManualRoom room{limits()};
    ManualRoom::Member& ann = room.join("ann");
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(memory_suite, Budgeted)

BOOST_AUTO_TEST_CASE(what_is_reserved_counts_until_it_is_released) {
    in_use = 20 * mib;
    auto first = must(budget.reserve(40 * mib, Use::editing));
    BOOST_TEST(fails_with(budget.reserve(20 * mib, Use::editing), "to 80 MiB"));
    BOOST_TEST(budget.reserve(20 * mib, Use::reading).has_value());
    first.reset();
    freed = 50 * mib;
    BOOST_TEST(budget.reserve(20 * mib, Use::editing).has_value());
    BOOST_TEST(freed == 0U);
}

BOOST_AUTO_TEST_CASE(work_is_stopped_before_it_allocates_too_much) {
    const Tile tile = noise({64, 64}, 6).tile({});
    std::vector<Tile> made;
    const auto outcome = server::MemoryAccount(&budget, Use::editing).watch([&] {
        for (; made.size() < 40'000; in_use += tile.weight())
            made.push_back(tile.reversed(Axis::down));
        return Result<>();
    });
    BOOST_TEST(fails_with(outcome, "--max-memory of 100 MiB"));
    BOOST_TEST(in_use > 69 * mib);
    BOOST_TEST(in_use < 71 * mib);
}

BOOST_AUTO_TEST_CASE(what_is_refused_for_memory_leaves_no_trace_and_works_later) {
    paste_noise({1024, 768});
    room.run(ann, "mark pasted\nlayer add top\nundo\nflip 1 1 1024 768 across");
    for (const char* line : {"move 1 1 1000 700 4 6", "undo", "redo", "insert row 2", "undo",
                             "restore pasted", "undo", "undo", "recolour 1 1 1024 768"}) {
        // At 70 MiB the command is stopped while it is worked out, and at 68 before it is applied.
        for (const std::size_t used : {70 * mib, 68 * mib}) {
            const RoomView before = ann.session.view();
            in_use = used;
            room.run(ann, line);
            BOOST_TEST(contains(take_refusals(ann.session), "short of memory"), line);
            BOOST_TEST(ann.session.view().seq == before.seq);
        }
        in_use = 0;
        room.run(ann, line);
        BOOST_TEST(take_refusals(ann.session) == "");
    }
    room.run(ann, "undo\nundo");
    BOOST_TEST((ann.session.view().canvas() == noise({1024, 768}, 6)));
    room.crash();
    auto& later = room.join("ann");
    room.run(later, "redo\nundo");
    BOOST_TEST((later.session.view().canvas() == noise({1024, 768}, 6)));
}

BOOST_AUTO_TEST_CASE(a_small_room_goes_on_beside_one_that_has_taken_all_it_may) {
    paste_noise({1024, 1024});
    ManualRoom small(limits());
    auto& bob = small.join("bob");
    in_use = 80 * mib;
    std::string puts;
    for (int line = 0; line < 3000; ++line) puts += "put 1 1 x\n";
    room.run(ann, puts);
    small.run(bob, puts + "box 1 1 9 9\nundo");
    BOOST_TEST(contains(take_refusals(ann.session), "short of memory"));
    BOOST_TEST(take_refusals(bob.session) == "");

    const auto load = [&] {
        return server::StoredRoom::load(room.store, limits().sequencer.journal,
                                        server::room_kinds());
    };
    BOOST_TEST(load().has_value());
    in_use = 90 * mib;
    BOOST_TEST(fails_with(load(), "short of memory"));
}

BOOST_AUTO_TEST_CASE(a_large_row_of_a_file_is_not_read_unless_it_can_be_afforded) {
    const Scratch scratch;
    const auto store = must(server::open_room_file(scratch.path("large.hanji")));
    const std::string large(2 * mib, 'x');
    server::Commit commit;
    commit.batch = {{0, 0}, {1, 1}, large};
    commit.checkpoint = {1, 0, large};
    commit.state["base"] = large;
    must(store->append(commit));

    const auto watched = [&](auto read) {
        return server::MemoryAccount(&budget, Use::editing).watch(read);
    };
    const auto batches = [&] { return store->batches(0, {}); };
    const auto checkpoint = [&] { return store->checkpoint_at(1); };
    const auto state = [&] { return store->state(); };
    in_use = 69 * mib;
    BOOST_TEST(fails_with(watched(batches), "short of memory"));
    BOOST_TEST(fails_with(watched(checkpoint), "short of memory"));
    BOOST_TEST(fails_with(watched(state), "short of memory"));
    in_use = 0;
    BOOST_TEST((must(watched(batches)).at(0).bytes == large));
    BOOST_TEST((must(watched(checkpoint)).value_or(Checkpoint{}).bytes == large));
    BOOST_TEST((must(watched(state)).at("base") == large));
}

BOOST_AUTO_TEST_CASE(a_stalled_reader_lets_go_of_a_large_batch_and_still_gets_all_of_it) {
    auto& bob = room.join("bob", {.reports = every_entry});
    room.run(ann, "new 1024 768");
    bob.stalled = true;
    paste_noise({1024, 768});
    bob.session.take_events();
    std::weak_ptr<const std::string> batch;
    {
        std::vector<Packet> packets;
        BOOST_TEST(room.room().pull(bob.peer, packets));
        for (const Packet& packet : packets) {
            BOOST_TEST(packet->size() <= 320U * 1024);
            must(bob.session.receive(*packet));
        }
        Position position = bob.session.replica().position().value();
        BOOST_TEST(room.room().feed().read(position, 1, packets));
        batch = packets.back();
    }
    room.run(ann, "flip 1 1 1024 768 down\nflip 1 1 1024 768 across\nflip 1 1 1024 768 down");
    BOOST_TEST(!batch.expired());
    for (int tick = 0; tick < 3; ++tick) room.room().tick();
    BOOST_TEST(batch.expired());

    bob.stalled = false;
    room.settle();
    const auto is_paste = [](const RoomEvent& event) {
        const auto* entry = std::get_if<Entry>(&event);
        return entry != nullptr && entry->command.verb == Verb::paste;
    };
    BOOST_TEST(std::ranges::count_if(bob.session.take_events(), is_paste) == 1);
    BOOST_TEST((bob.session.view().canvas() == ann.session.view().canvas()));
}

BOOST_AUTO_TEST_CASE(the_least_limit_of_a_cgroup_and_those_above_it_counts) {
    const Scratch root;
    BOOST_TEST(memory_available(root.folder()) > 500 * mib);
    root.write("proc/self/cgroup", "0::/system.slice/hanji.service\n");
    root.write("sys/fs/cgroup/system.slice/hanji.service/memory.max", "max\n");
    root.write("sys/fs/cgroup/system.slice/memory.max", "300000000\n");
    BOOST_TEST(memory_available(root.folder()) == 300'000'000U);
    // Under cgroup v1, a container sees its own group at the top.
    root.write("proc/self/cgroup", "5:cpu:/\n4:memory:/docker/abc\n");
    root.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "200000000\n");
    BOOST_TEST(memory_available(root.folder()) == 200'000'000U);
}

BOOST_AUTO_TEST_SUITE_END()
