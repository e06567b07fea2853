#include <random>

#include "common/log/log_reader.hpp"
#include "common/script/parser.hpp"
#include "common/wire/command_list.hpp"
#include "proto/wire.pb.h"
#include "server/peer/client_message.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/manual_room.hpp"

using namespace hanji;
using server::Job;

namespace {

/// By its stopwatch, whatever runs on another thread takes a second.
server::RoomLimits with_slow_jobs() {
    server::RoomLimits limits;
    limits.sequencer.stopwatch = [time = std::chrono::microseconds()]() mutable {
        return time += std::chrono::seconds(1);
    };
    return limits;
}

struct BusyRoom {
    explicit BusyRoom(const server::RoomLimits& limits = with_slow_jobs()) : room(limits) {
        room.run(ann, "new 4 2");
    }

    /// Lets the room work on what the member sends, and returns the jobs that it starts.
    std::vector<Job> send(ManualRoom::Member& member, std::string_view script) {
        for (const std::string& line : lines_of(script))
            must(member.session.try_send(command_of(line)));
        room.room().receive(member.peer, member.session.take_output());
        return work();
    }

    std::vector<Job> work() {
        std::vector<Job> jobs;
        while (room.room().has_work()) {
            room.room().work(room.now);
            std::ranges::move(room.room().take_jobs(), std::back_inserter(jobs));
        }
        return jobs;
    }

    std::string authors() {
        std::string names;
        must(for_each_entry(room.store, 1, must(room.store.last_seq()), [&](const Entry& entry) {
            names += entry.author + ' ';
            return Result<>();
        }));
        return names;
    }

    ManualRoom room;
    ManualRoom::Member& ann = room.join("ann");
    ManualRoom::Member& bob = room.join("bob", {.presence = true});
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(turns_suite, BusyRoom)

BOOST_AUTO_TEST_CASE(typing_needs_no_job_and_a_command_that_changes_nothing_may_still_be_slow) {
    BOOST_TEST(send(bob, "put 1 1 a\ntext 1 2 hello\nsay hi").empty());
    auto jobs = send(bob, "flip 1 1 1 1 down\nflip 1 1 1 1 down");
    BOOST_TEST_REQUIRE(jobs.size() == 1U);
    BOOST_TEST((jobs[0].kind == Job::Kind::computing));
    jobs[0].run(room.store)();
    while (room.commit()) {
    }
    jobs = work();
    BOOST_TEST_REQUIRE(jobs.size() == 1U);
    BOOST_TEST((jobs[0].kind == Job::Kind::long_computing));
}

BOOST_AUTO_TEST_CASE(an_edit_is_acknowledged_after_one_slow_command_however_many_follow) {
    const auto first = send(ann, "rect 1 1 4 2 a\nrect 1 1 4 2 b\nrect 1 1 4 2 c");
    BOOST_TEST(send(bob, "put 1 1 x").empty());
    BOOST_TEST(!room.commit());
    first.at(0).run(room.store)();
    BOOST_TEST(work().empty());
    BOOST_TEST(room.commit());
    BOOST_TEST(!room.commit());

    const auto second = work();
    room.deliver_to_members();
    BOOST_TEST(bob.session.pending() == 0U);
    BOOST_TEST(rows_of(bob.session.view().canvas()) == "xaaa|aaaa");
    second.at(0).run(room.store)();
    room.settle();
    BOOST_TEST(authors() == "ann bob ann ann ");
}

BOOST_AUTO_TEST_CASE(people_join_and_move_while_a_slow_command_runs) {
    const auto jobs = send(ann, "rect 1 1 4 2 a");
    auto& late = room.join("late");
    late.session.move_cursor({{2, 1}});
    room.now += Duration(100);
    send(late, "");
    room.deliver_to_members();
    BOOST_TEST(late.session.has_been_online());
    BOOST_TEST(bob.session.view().others.back().cursor.value_or(Point{}) == (Point{2, 1}));
    jobs.at(0).run(room.store)();
    room.settle();
    BOOST_TEST(rows_of(late.session.view().canvas()) == "aaaa|aaaa");
}

BOOST_AUTO_TEST_CASE(a_slow_command_runs_once_though_its_client_comes_back_meanwhile) {
    const auto jobs = send(ann, "insert row 1");
    room.disconnect(ann);
    must(room.connect(ann));
    room.deliver_to_members();
    BOOST_TEST(send(ann, "").empty());
    jobs.at(0).run(room.store)();
    room.settle();
    BOOST_TEST(ann.session.pending() == 0U);
    BOOST_TEST(ann.session.view().canvas().size() == (Size{4, 3}));
}

BOOST_AUTO_TEST_CASE(a_slow_command_runs_again_if_the_commit_beneath_it_fails) {
    send(bob, "put 1 1 x");
    BOOST_TEST(room.room().take_commit(room.now).has_value());
    const auto stale = send(ann, "copy 1 1 1 1 4 1");
    room.room().save_failed({"no", ErrorKind::full},
                            must(server::StoredRoom::load(room.store, {}, server::room_kinds())),
                            room.now);
    stale.at(0).run(room.store)();
    room.settle();
    BOOST_TEST(contains(take_refusals(bob.session), "cannot save"));
    BOOST_TEST(authors() == "ann ");
    BOOST_TEST(rows_of(ann.session.view().canvas()) == "    |    ");
}

BOOST_AUTO_TEST_CASE(a_revert_stops_reading_once_its_client_has_left) {
    struct Counting : ForwardingArchive {
        using ForwardingArchive::ForwardingArchive;
        Result<std::vector<SealedBatch>> batches(Seq after, std::optional<Point> cell) override {
            ++pages;
            return ForwardingArchive::batches(after, cell);
        }
        int pages = 0;
    };
    room.run(bob, "put 1 1 x");
    for (const bool leaves : {true, false}) {
        auto& owner = room.join("owner");
        send(owner, "revert bob").at(0).run(room.store)();
        const auto jobs = work();
        BOOST_TEST((jobs.at(0).kind == Job::Kind::long_reading));
        if (leaves) room.disconnect(owner);
        Counting log(room.store);
        jobs[0].run(log)();
        room.settle();
        BOOST_TEST((log.pages == 0) == leaves);
        BOOST_TEST(rows_of(bob.session.view().canvas()).starts_with(leaves ? 'x' : ' '));
    }
}

BOOST_AUTO_TEST_CASE(a_large_packet_is_parsed_by_a_job_and_keeps_its_place) {
    const auto jobs = send(ann, "text 1 1 " + std::string(100'000, 'a') + "\nput 2 1 b");
    BOOST_TEST(!room.commit());
    jobs.at(0).run(room.store)();
    room.settle();
    BOOST_TEST(rows_of(bob.session.view().canvas()) == "abaa|    ");
}

BOOST_AUTO_TEST_CASE(a_large_checkpoint_follows_in_a_commit_of_its_own) {
    room.run(ann, "resize 512 512");
    Command paste = command_of("paste 1 1");
    paste.block = std::make_shared<const Canvas>(noise({512, 512}, 6));
    must(ann.session.try_send(paste));
    room.deliver_to_room();
    BOOST_TEST(room.commit());
    const Seq pasted = must(room.store.last_seq());
    BOOST_TEST(!must(room.store.checkpoint_at(pasted)).has_value());

    const auto jobs = work();
    send(bob, "put 1 1 x");
    BOOST_TEST(room.commit());
    jobs.at(0).run(room.store)();
    room.settle();
    const Checkpoint stored = must(room.store.checkpoint_at(pasted + 1)).value();
    BOOST_TEST(stored.seq == pasted);
    BOOST_TEST((must(stored.unpack()).canvas() == *paste.block));
}

BOOST_AUTO_TEST_CASE(dots_are_the_commands_that_they_stand_for) {
    std::string script;
    for (int line = 0; line < 40; ++line)
        script +=
            fmt::format("put {} {} {}\n", 1 + line % 5, 1 + line / 5 % 2, line < 35 ? "é" : "z");
    std::vector<Command> commands;
    for (const std::string& line : lines_of(script)) {
        commands.push_back(command_of(line));
        commands.back().pen.foreground = Colour::indexed(1);
        must(ann.session.try_send(commands.back()));
    }
    const std::string packet = ann.session.take_output();
    BOOST_TEST(packet.size() < 5 * commands.size());
    room.room().receive(ann.peer, packet);
    room.settle();
    BOOST_TEST(lines_of(take_refusals(ann.session)).size() == 8U);
    BOOST_TEST(rows_of(bob.session.view().canvas()) == "éééé|zzzz");
    BOOST_TEST(bob.session.view().canvas().at({}).style().foreground == Colour::indexed(1));

    proto::ClientMessage message;
    must(server::parse_client_message(packet.substr(4), false, message));
    drop_first_commands(35, *message.mutable_commands());
    BOOST_TEST(count_commands(message.commands()) == 5);
    BOOST_TEST(must(CommandReader(message.commands()).read(0).map([](const Command* command) {
                   return command->text;
               })) == "z");
    message.mutable_commands()->mutable_dots()->add_ys(1);
    BOOST_TEST(fails_with(check_shape(message.commands()), "differ in length"));
}

BOOST_AUTO_TEST_CASE(a_run_of_dots_leaves_the_log_that_its_commands_leave_one_by_one) {
    const auto outcome = [](bool at_once) {
        server::RoomLimits limits;
        limits.sequencer.journal.undo.steps = 100;
        limits.sequencer.journal.batch_entries = 70;
        ManualRoom own(limits);
        auto& member = own.join("ann");
        own.run(member, "new 70 3");
        std::mt19937 random(7);
        const std::array glyphs = {"a", "b", "c", "d", "e", "f", "é", "한", "─"};
        for (std::uint32_t index = 0; index < 600; ++index) {
            const Point place{static_cast<int>(random() % 72), static_cast<int>(random() % 3)};
            Command put = make_command(Verb::put, {place}, glyphs.at(random() % glyphs.size()));
            put.pen.foreground = Colour::indexed(static_cast<std::uint8_t>(index / 200));
            put.step_token = index / 50 % 3;
            must(member.session.try_send(put));
            if (!at_once) own.settle();
        }
        own.settle();
        for (int undo = 0; undo < 120; ++undo) own.run(member, "undo");

        std::string text = take_refusals(member.session);
        Moment moment;
        must(for_each_entry(own.store, 0, must(own.store.last_seq()), [&](const Entry& entry) {
            moment.apply(entry);
            text += fmt::format("{} {} {}\n", entry.step, format_command(entry.command),
                                rows_of(moment.canvas()));
            return Result<>();
        }));
        return std::pair(text, member.session.view().canvas());
    };
    const auto [log, canvas] = outcome(true);
    const auto [expected_log, expected_canvas] = outcome(false);
    BOOST_TEST(log == expected_log);
    BOOST_TEST((canvas == expected_canvas));
}

BOOST_AUTO_TEST_SUITE_END()
