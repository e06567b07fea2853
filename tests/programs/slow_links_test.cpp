#include <random>

#include "tests/support/programs.hpp"
#include "tests/support/proxy.hpp"
#include "tests/support/raw_connection.hpp"
#include "tests/support/tmux.hpp"

using namespace hanji;

namespace {

struct NoisyRoom : Programs {
    /// Writes random letters, which take about two bytes a cell.
    void scribble(Client& client, Point corner, Size size) {
        std::string rows;
        for (int cell = 0; cell < size.area(); ++cell) {
            rows += static_cast<char>('a' + random() % 26);
            if (cell % size.width == size.width - 1) rows += '\n';
        }
        must(client.send(make_command(Verb::text, {corner}, rows)));
    }

    Client fill_room(int side) {
        constexpr int rows = 50;
        serve();
        Client ann = connect("ann");
        must(ann.send(make_command(Verb::new_canvas).with(side).with(side)));
        scribble(ann, {}, {side, rows});
        for (int y = rows; y < side; y *= 2)
            must(ann.send(command_of(fmt::format("copy 1 1 {} {} 1 {}", side, y, y + 1))));
        must(ann.sync());
        return ann;
    }

    std::minstd_rand random{1};
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(slow_links_suite, NoisyRoom)

// The slow join and the stalled reader share a test, since each has to last a minute.
BOOST_AUTO_TEST_CASE(neither_a_slow_join_nor_a_stalled_reader_runs_out_of_time) {
    constexpr std::size_t bytes_per_second = 30'000;
    Client ann = fill_room(1000);
    RawConnection stalled(address.server);
    stalled.send(RawConnection::hello("stalled"));

    const Proxy proxy(address, bytes_per_second);
    Tmux bob(*this, "hanji join " + proxy.address().text() + " --name bob");
    bob.await_text("joining test: 0% (0.1 MB)");
    bob.await_text("% (1.0 MB)");
    bob.await_text("saved");
    BOOST_TEST(proxy.bytes_passed() > 61 * bytes_per_second);

    must(ann.send(command_of("say hello")));
    must(ann.sync());
    BOOST_TEST(stalled.await(proto::ServerMessage::kBatch).batch().last_seq() == ann.view().seq);
}

BOOST_AUTO_TEST_CASE(a_join_ends_whenever_the_link_is_faster_than_the_edits) {
    Client ann = fill_room(3000);
    const Proxy proxy(address, 8'000'000);
    // For every three bytes that cross the link, ann writes about one.
    std::jthread writer([&](const std::stop_token& stop) {
        for (std::size_t written = 0; !stop.stop_requested(); must(ann.sync())) {
            if (3 * written > proxy.bytes_passed()) continue;
            scribble(ann, {0, static_cast<int>(random() % 2900)}, {1000, 20});
            written += 40'000;
        }
    });
    Client bob = must(Client::connect(
        proxy.address(), {{.name = "bob", .reports = [](const Entry&) { return false; }}}));
    must(bob.sync());
    writer = {};
    must(ann.sync());
    must(bob.sync());
    BOOST_TEST((bob.view().canvas() == ann.view().canvas()));
    BOOST_TEST(bob.take_events().size() == 1U, "one snapshot was enough");
}

BOOST_AUTO_TEST_SUITE_END()
