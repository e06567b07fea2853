#include "common/log/cell_history.hpp"
#include "server/kinds/kinds.hpp"
#include "server/sequencer/journal.hpp"
#include "server/sqlite/footprint_packs.hpp"
#include "server/sqlite/room_file.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/scratch.hpp"

using namespace hanji;

namespace {

constexpr Point busy{0, 0};
constexpr Point quiet{70, 20};

/// A room file of two packs and some batches more. Most entries change `busy`, so that its history
/// takes more than a page, and every hundredth changes `quiet`.
struct PackedRoom : Scratch {
    static constexpr Seq entries = 2 * server::batches_per_pack + 200;

    PackedRoom() {
        // The file is opened anew every 700 entries, so no one writer fills a pack.
        for (Seq last = 0; last < entries;) draw_up_to(last = std::min(last + 700, entries));
    }

    void draw_up_to(Seq last) {
        const auto store = must(server::open_room_file(path("room.hanji")));
        auto journal = must(server::Journal::load(*store, {}, {}, server::room_kinds()));
        server::Author author{.name = "ann"};
        for (Seq seq = journal.seq() + 1; seq <= last; ++seq) {
            const Point place = seq % 100 == 0 ? quiet : busy;
            const std::string glyph(1, static_cast<char>('a' + seq % 26));
            must(journal.run(make_command(Verb::put, {place}, glyph), author, Time()));
            must(journal.save_to(*store, /*closing=*/false));
            written[place].push_back(seq);
        }
        last_drawn = last;
    }

    Result<std::vector<Seq>> history_of(Point place) const {
        const auto archive = must(server::read_room_file(path("room.hanji")));
        HANJI_ASSIGN(const auto changes, cell_history(*archive, main_plane, place, last_drawn));
        std::vector<Seq> seqs(changes.size());
        std::ranges::transform(changes, seqs.begin(), &CellChange::seq);
        return seqs;
    }

    void check_histories() const {
        for (const auto& [place, seqs] : written) BOOST_TEST(must(history_of(place)) == seqs);
    }

    std::map<Point, std::vector<Seq>> written;
    Seq last_drawn = 0;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(packs_suite, PackedRoom)

BOOST_AUTO_TEST_CASE(packed_batches_are_found_without_their_own_footprints) {
    tamper("room.hanji", "UPDATE batches SET blocks = 0 WHERE last_seq <= 2048");
    check_histories();

    tamper("room.hanji", "DELETE FROM batches WHERE last_seq = 300");
    BOOST_TEST(fails_with(history_of(quiet), "entry 300 is missing"));
}

BOOST_AUTO_TEST_CASE(a_damaged_or_missing_pack_hides_nothing) {
    for (const char* damage : {"UPDATE packs SET footprints = x'' WHERE last_seq = 2048",
                               "DELETE FROM packs WHERE last_seq = 1024", "DROP TABLE packs"}) {
        tamper("room.hanji", damage);
        check_histories();
    }
}

BOOST_AUTO_TEST_CASE(a_room_without_packs_takes_edits_and_gets_them) {
    tamper("room.hanji", "DROP TABLE packs");
    draw_up_to(entries + server::batches_per_pack);
    tamper("room.hanji", "UPDATE batches SET blocks = 0 WHERE last_seq <= 2048");
    check_histories();
}

BOOST_AUTO_TEST_SUITE_END()
