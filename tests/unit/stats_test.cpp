#include "client/report/stats.hpp"

#include "common/log/stats_codec.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/manual_room.hpp"

using namespace hanji;

namespace {

/// Notes how early the log is read, and may hide the stored statistics.
struct Watched : ForwardingArchive {
    Watched(Archive& inner, bool with_stats) : ForwardingArchive(inner), has_stats(with_stats) {}

    Result<std::vector<SealedBatch>> batches(Seq after, std::optional<Point> touching) override {
        earliest = std::min(earliest, after);
        return ForwardingArchive::batches(after, touching);
    }
    std::optional<PackedStats> stats_at(Seq seq) override {
        return has_stats ? ForwardingArchive::stats_at(seq) : std::nullopt;
    }

    bool has_stats;
    Seq earliest = UINT64_MAX;
};

std::string all_of(const EditStats& stats) {
    std::string text = stats_json(stats) + std::to_string(stats.most_changes());
    for_each_point(stats.artwork().canvas().bounds(), [&](Point place) {
        text += fmt::format(" {}:{}", stats.author_of(place).value_or(9), stats.changes_of(place));
    });
    return text;
}

struct Recording {
    Recording() {
        room.run(ann, "new 130 70\nrect 1 1 130 70 a\nlayer add top\ntext 60 60 over_the_edge");
        room.now += std::chrono::minutes(2);
        room.run(bob, "move 60 60 80 60 3 3\nlayer add gone\nput 1 1 b\nlayer remove gone");
    }

    EditStats counted(Archive& archive, Seq last) {
        EditStats stats;
        must(stats.extend(archive, last));
        return stats;
    }
    Seq last() { return must(room.store.last_seq()); }

    ManualRoom room;
    ManualRoom::Member& ann = room.join("ann");
    ManualRoom::Member& bob = room.join("bob");
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(stats_suite, Recording)

BOOST_AUTO_TEST_CASE(statistics_that_were_packed_count_on_as_those_that_were_not) {
    room.run(ann, "undo\nundo\ninsert row 2\nredo");
    const std::string whole = all_of(counted(room.store, last()));
    for (Seq seq = 0; seq <= last(); ++seq) {
        EditStats stats = must(unpack(must(pack_stats_at(room.store, seq))));
        BOOST_TEST(all_of(stats) == all_of(counted(room.store, seq)));
        must(stats.extend(room.store, last()));
        BOOST_TEST(all_of(stats) == whole);
    }
    PackedStats damaged = must(pack_stats_at(room.store, last()));
    damaged.bytes[damaged.bytes.size() / 2] ^= 1;
    BOOST_TEST(!unpack(damaged).has_value());
}

BOOST_AUTO_TEST_CASE(a_long_room_stores_them_so_that_only_its_last_entries_are_read) {
    std::string puts;
    for (int line = 0; line < 9000; ++line)
        puts += fmt::format("put {} 9 {}\n", 1 + line % 7, line % 3);
    room.run(bob, puts);
    room.crash();
    auto& later = room.join("later");
    room.run(later, "put 1 1 x");
    const Seq stored = last();
    room.run(later, "put 2 1 y");

    Watched with(room.store, true);
    Watched without(room.store, false);
    BOOST_TEST(all_of(counted(with, last())) == all_of(counted(without, last())));
    BOOST_TEST(with.earliest == stored);
    BOOST_TEST(all_of(counted(with, 5)) == all_of(counted(without, 5)));
}

BOOST_AUTO_TEST_SUITE_END()
