#include "server/audience/audience.hpp"

#include "common/log/batch_reader.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/manual_room.hpp"

using namespace hanji;

namespace {

/// An audience without a sequencer, which reads the log of a room elsewhere.
struct Follower {
    void follow_the_log() {
        for (const SealedBatch& batch : must(room.store.batches(audience.feed().head().seq, {}))) {
            Moment moment = audience.feed().moment();
            must(for_each_entry(batch, [&](const Entry& entry) {
                moment.apply(entry);
                return Result<>();
            }));
            audience.append(batch.after, packet_of(batch), std::move(moment));
        }
    }

    /// Returns whether the connection stays open.
    bool serve() {
        std::vector<Packet> packets;
        const bool open = audience.pull(1, nullptr, packets);
        for (const Packet& packet : packets) std::ignore = watcher.receive(*packet);
        return open;
    }

    ManualRoom room;
    ManualRoom::Member& ann = room.join("ann");
    server::Audience audience{room.store.info(), {}, {}, {}};
    Session watcher{9, {"test"}, {.name = "bob"}};
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(audience_suite, Follower)

BOOST_AUTO_TEST_CASE(an_audience_alone_shows_a_log_that_is_written_elsewhere) {
    room.run(ann, "new 3 1\nput 1 1 a");
    follow_the_log();
    audience.join(1, {.name = "bob", .client = 9}, room.now);
    BOOST_TEST(serve());
    BOOST_TEST(rows_of(watcher.view().canvas()) == "a  ");

    room.run(ann, "put 2 1 b\nsay hello");
    follow_the_log();
    BOOST_TEST(audience.take_woken() == std::vector<server::PeerId>{1});
    BOOST_TEST(serve());
    BOOST_TEST(rows_of(watcher.view().canvas()) == "ab ");
    BOOST_TEST(watcher.view().notes.chat().at(0).text == "hello");

    audience.dismiss(1, {"go away", ErrorKind::forbidden});
    BOOST_TEST(!serve());
    BOOST_TEST((watcher.trouble().kind == ErrorKind::forbidden));
}

BOOST_AUTO_TEST_CASE(a_crowd_on_other_nodes_gets_fewer_batches_and_wakes_for_none) {
    for (std::uint64_t member = 100; member < 5100; ++member)
        must(room.room().join({.name = "fan", .client = member, .forwarded_as = member}, room.now));
    while (room.room().has_woken()) room.room().take_woken();
    const auto commits = [&](std::string_view line) {
        if (!line.empty()) must(ann.session.try_send(command_of(line)));
        room.deliver_to_room();
        return room.commit();
    };
    BOOST_TEST(commits("put 1 1 a"));
    const auto woken = room.room().take_woken();
    BOOST_TEST(std::ranges::count(woken, ann.peer) == std::ssize(woken));
    room.deliver_to_members();

    BOOST_TEST(!commits("put 2 1 b"));
    BOOST_TEST((room.room().deadline() == room.now + Duration(10)));
    room.now += Duration(10);
    BOOST_TEST(commits(""));
}

BOOST_AUTO_TEST_SUITE_END()
