#include "common/log/log_reader.hpp"
#include "common/script/parser.hpp"
#include "proto/wire.pb.h"
#include "tests/support/checks.hpp"
#include "tests/support/manual_room.hpp"

using namespace hanji;

namespace {

struct TwoPeople {
    explicit TwoPeople(server::RoomLimits limits = {}) : room(limits) { room.run(ann, "new 3 1"); }

    static std::string seen_by(ManualRoom::Member& member) {
        return rows_of(member.session.view().canvas());
    }
    void reconnect(ManualRoom::Member& member) {
        room.disconnect(member);
        must(room.connect(member));
        room.settle();
    }

    ManualRoom room;
    ManualRoom::Member& ann = room.join("ann", {.predict = true});
    ManualRoom::Member& bob = room.join("bob", {.presence = true});
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(sync_suite, TwoPeople)

BOOST_AUTO_TEST_CASE(nothing_leaves_the_room_before_it_is_durable) {
    must(ann.session.try_send(command_of("put 1 1 a")));
    room.deliver_to_room();
    auto& late = room.join("late");
    BOOST_TEST(seen_by(ann) == "a  ");
    BOOST_TEST(ann.session.pending() == 1U);
    BOOST_TEST(seen_by(bob) == "   ");
    BOOST_TEST(seen_by(late) == "   ");
    room.settle();
    BOOST_TEST(seen_by(late) == "a  ");
    BOOST_TEST(ann.session.pending() == 0U);
}

BOOST_AUTO_TEST_CASE(a_prediction_gives_way_to_what_really_happened) {
    must(bob.session.try_send(command_of("put 2 1 |")));
    room.deliver_to_room();
    must(ann.session.try_send(command_of("fill 1 1 a")));
    BOOST_TEST(seen_by(ann) == "aaa");
    room.settle();
    BOOST_TEST(seen_by(ann) == "a| ");
}

BOOST_AUTO_TEST_CASE(a_command_whose_answer_was_lost_runs_once) {
    for (const bool crashes : {false, true}) {
        for (const bool commits : {false, true}) {
            room.run(ann, "put 1 1 a");
            must(ann.session.try_send(command_of("inc 1 1")));
            room.deliver_to_room();
            if (commits) room.commit();
            if (crashes) room.crash();
            reconnect(ann);
            BOOST_TEST(seen_by(ann) == "b  ");
            BOOST_TEST(ann.session.pending() == 0U);
        }
    }
}

BOOST_AUTO_TEST_CASE(a_refusal_outlives_a_crash_and_is_never_retried) {
    must(ann.session.try_send(command_of("undo")));
    room.deliver_to_room();
    room.commit();
    room.crash();
    reconnect(bob);
    room.run(bob, "put 1 1 b");
    reconnect(ann);
    BOOST_TEST(take_refusals(ann.session) == "there is nothing to undo\n");
    BOOST_TEST(seen_by(ann) == "b  ");
}

BOOST_AUTO_TEST_CASE(a_strict_client_stops_at_its_first_refusal) {
    auto& strict = room.join("strict", {.strict = true});
    room.run(strict, "put 1 1 a\nput 9 9 b\nput 2 1 c");
    room.crash();
    reconnect(strict);
    room.run(strict, "put 3 1 d");
    BOOST_TEST(seen_by(strict) == "a  ");
}

BOOST_AUTO_TEST_CASE(a_failed_commit_refuses_its_edits_and_the_room_goes_on) {
    room.run(ann, "put 1 1 a");
    must(ann.session.try_send(command_of("put 2 1 b")));
    room.deliver_to_room();
    room.commit("the disk is full");
    room.settle();
    BOOST_TEST(contains(take_refusals(ann.session), "cannot save edits: the disk is full"));
    BOOST_TEST(seen_by(ann) == "a  ");
    room.run(ann, "put 3 1 c\nundo\nundo\nredo");
    BOOST_TEST(seen_by(bob) == "a  ");
    BOOST_TEST(must(room.store.last_seq()) == 6U);
}

BOOST_AUTO_TEST_CASE(a_refusal_keeps_its_kind_on_the_wire_and_in_the_store) {
    must(ann.session.try_send(command_of("put 2 1 b")));
    room.deliver_to_room();
    room.commit("the disk is full");
    must(ann.session.try_send(command_of("undo")));
    room.deliver_to_room();
    room.commit();
    room.crash();
    reconnect(ann);
    const auto events = ann.session.take_events();
    BOOST_TEST_REQUIRE(events.size() == 2U);
    BOOST_TEST((std::get<Refusal>(events[0]).cause.kind == ErrorKind::full));
    BOOST_TEST((std::get<Refusal>(events[1]).cause.kind == ErrorKind::refused));
}

BOOST_AUTO_TEST_CASE(failures_of_older_and_newer_servers_get_a_kind) {
    const auto kind_of = [&](bool temporary, int kind) {
        proto::ServerMessage message;
        message.mutable_failure()->set_temporary(temporary);
        message.mutable_failure()->set_kind(static_cast<proto::ErrorKind>(kind));
        return ann.session.receive(*make_packet(message)).error().kind;
    };
    BOOST_TEST((kind_of(true, 0) == ErrorKind::unavailable));
    BOOST_TEST((ann.session.connection() != Connection::ended));
    BOOST_TEST((kind_of(false, proto::ERROR_LOCKED) == ErrorKind::locked));
    BOOST_TEST((ann.session.connection() == Connection::ended));
    BOOST_TEST((kind_of(false, 200) == ErrorKind::refused));
}

BOOST_AUTO_TEST_CASE(each_side_learns_the_capabilities_of_the_other) {
    BOOST_TEST(ann.session.server_capabilities().has(Capability::error_kinds));
    ann.session.connected();
    const auto hello = must(server::Hello::parse(ann.session.take_output().substr(4)));
    BOOST_TEST(hello.capabilities.has(Capability::error_kinds));

    proto::ServerMessage message;
    for (const int unknown : {-63, 50, 65})
        message.mutable_welcome()->add_capabilities(static_cast<proto::Capability>(unknown));
    must(ann.session.receive(*make_packet(message)));
    BOOST_TEST(!ann.session.server_capabilities().has(Capability::error_kinds));
}

BOOST_AUTO_TEST_CASE(a_reader_that_falls_behind_gets_a_snapshot_in_parts) {
    TwoPeople tight({.audience = {.feed_bytes = 500, .write_bytes = 100}});
    auto& slow = tight.room.join("slow", {.reports = every_entry});
    slow.session.take_events();
    slow.stalled = true;
    tight.room.run(tight.ann, "new 500 500");
    for (int step = 1; step < 500; step += 20)
        tight.room.run(tight.ann, fmt::format("text {0} {0} words", step));
    slow.stalled = false;
    tight.room.deliver_to_members();
    BOOST_TEST(seen_by(slow) == "   ");
    tight.room.run(tight.ann, "put 2 2 z");
    BOOST_TEST((slow.session.view().canvas() == tight.ann.session.view().canvas()));
    const auto events = slow.session.take_events();
    BOOST_TEST_REQUIRE(events.size() == 2U);
    BOOST_TEST(std::get<Snapshot>(events[0]).seq + 1 == std::get<Entry>(events[1]).seq);
}

BOOST_AUTO_TEST_CASE(a_client_notices_a_room_with_another_past) {
    room.run(ann, "put 1 1 a");
    room.disconnect(ann);
    TwoPeople other;
    other.room.run(other.bob, "put 2 1 b");
    auto& visitor = other.room.join("ann");
    other.room.disconnect(visitor);
    other.room.disconnect(other.ann);
    visitor.session = std::move(ann.session);
    other.reconnect(visitor);
    BOOST_TEST(seen_by(visitor) == " b ");
    BOOST_TEST(std::get<Rewound>(visitor.session.take_events().at(0)).lacks_own_edits);
}

BOOST_AUTO_TEST_CASE(resuming_an_expired_client_is_an_error) {
    room.disconnect(ann);
    room.now += std::chrono::days(31);
    room.run(bob, "put 1 1 b");
    room.crash();
    BOOST_TEST(fails_with(room.connect(ann), "expired"));
    BOOST_TEST(room.connect(bob).has_value());
}

BOOST_AUTO_TEST_CASE(a_flood_of_commands_does_not_starve_a_single_one) {
    for (int edit = 0; edit < 10'000; ++edit) must(ann.session.try_send(command_of("put 1 1 a")));
    must(bob.session.try_send(command_of("put 2 1 b")));
    room.settle();
    Seq place = 0;
    must(for_each_entry(room.store, 0, 10'002, [&](const Entry& entry) {
        if (entry.author == "bob") place = entry.seq;
        return Result<>();
    }));
    BOOST_TEST(place < 1000U);
}

BOOST_AUTO_TEST_CASE(a_limit_on_the_rate_delays_commands_and_drops_none) {
    TwoPeople limited({.sequencer = {.commands_per_second = 10}});
    for (int edit = 0; edit < 30; ++edit) must(limited.ann.session.try_send(command_of("inc 1 1")));
    const Time start = limited.room.now;
    for (; limited.ann.session.pending() > 0; limited.room.settle())
        limited.room.now = limited.room.room().deadline().value_or(start);
    BOOST_TEST((limited.room.now - start).count() == 2900);
    BOOST_TEST(seen_by(limited.bob) == ">  ");
}

BOOST_AUTO_TEST_CASE(two_people_who_undo_at_once_over_a_slow_link_undo_their_own) {
    room.run(ann, "put 1 1 a");
    room.run(bob, "put 2 1 b");
    ann.stalled = bob.stalled = true;
    room.run(room.join("cy"), "put 3 1 c");
    must(ann.session.try_send(command_of("undo mine")));
    must(bob.session.try_send(command_of("undo mine")));
    ann.stalled = bob.stalled = false;
    room.settle();
    BOOST_TEST(seen_by(ann) == "  c");
}

BOOST_AUTO_TEST_CASE(a_step_is_there_to_undo_after_10000_by_others_and_a_long_sleep) {
    room.run(ann, "put 1 1 a");
    room.disconnect(ann);
    must(ann.session.try_send(command_of("put 3 1 z")));
    for (int edit = 0; edit < 10'000; ++edit) must(bob.session.try_send(command_of("put 2 1 b")));
    room.now += std::chrono::minutes(1);
    room.settle();
    reconnect(ann);
    BOOST_TEST(seen_by(bob) == "abz");
    room.run(ann, "undo mine\nundo mine");
    BOOST_TEST(seen_by(bob) == " b ");
}

BOOST_AUTO_TEST_CASE(cursors_are_shared_but_not_logged) {
    ann.session.move_cursor({{2, 0}});
    room.now += Duration(100);
    room.settle();
    const RoomView view = bob.session.view();
    BOOST_TEST_REQUIRE(view.others.size() == 1U);
    BOOST_TEST(view.others[0].name == "ann");
    BOOST_TEST(view.others[0].cursor.value_or(Point{}) == (Point{2, 0}));
    BOOST_TEST(view.seq == 1U);
}

BOOST_AUTO_TEST_CASE(edits_in_a_batch_keep_to_their_budget_of_bytes) {
    room.run(ann, "new 200 200");
    room.disconnect(ann);
    room.settle();
    const auto bytes_after = [&](std::string_view script) {
        for (const std::string& line : lines_of(script))
            must(bob.session.try_send(command_of(line)));
        const Seq before = must(room.store.last_seq());
        room.settle();
        return packet_of(must(room.store.batches(before, {})).at(0))->size();
    };
    BOOST_TEST(bytes_after("fill 1 1 #") <= 128U);
    std::string script;
    for (int edit = 0; edit < 1000; ++edit) {
        script += fmt::format("put {} {} {:c}\n", 1 + edit * 83 % 200, 1 + edit * 71 % 200,
                              'a' + edit % 26);
    }
    BOOST_TEST(bytes_after(script) <= 12'000U);
}

BOOST_AUTO_TEST_CASE(an_unsent_step_is_undone_and_redone_at_once) {
    room.run(ann, "put 1 1 a");
    room.disconnect(ann);
    const auto seen_after = [&](std::string_view line, std::uint32_t token = 0) {
        Command command = command_of(line);
        command.step_token = token;
        must(ann.session.try_send(command));
        return seen_by(ann);
    };
    seen_after("put 2 1 b", 7);
    seen_after("put 3 1 c", 7);
    BOOST_TEST(seen_after("put 3 1 d") == "abd");
    BOOST_TEST(seen_after("undo mine") == "abc");
    BOOST_TEST(seen_after("undo mine") == "a  ");
    BOOST_TEST(seen_after("redo mine") == "abc");
    reconnect(ann);
    BOOST_TEST(seen_by(bob) == "abc");
}

BOOST_AUTO_TEST_CASE(each_end_gives_a_silent_link_up_within_15_seconds) {
    const auto seconds_until = [](const auto& is_dead) {
        Duration passed = Pulse::tick_time;
        while (!is_dead()) passed += Pulse::tick_time;
        return passed / std::chrono::seconds(1);
    };
    for (int tick = 0; tick < 100; ++tick) {
        BOOST_TEST_REQUIRE(
            (room.room().tick().empty() && ann.session.tick() && bob.session.tick()));
        room.settle();
    }
    room.run(ann, "put 1 1 a");
    BOOST_TEST(seconds_until([&] { return !ann.session.tick(); }) == 14);
    BOOST_TEST(
        seconds_until([&] { return std::ranges::count(room.room().tick(), ann.peer) > 0; }) == 14);
}

BOOST_AUTO_TEST_CASE(a_server_without_a_heartbeat_is_asked_to_sync_and_given_ever_more_time) {
    Session session(9, {"test"}, {.name = "cy", .archive_only = true});
    proto::ServerMessage welcome;
    welcome.mutable_welcome();
    must(session.try_send(command_of("revert ann")));
    for (const int patience : {7, 14, 28}) {
        session.connected();
        must(session.receive(*make_packet(welcome)));
        session.take_output();
        std::string sent;
        int ticks = 1;
        for (; session.tick(); ++ticks) sent += session.take_output();
        session.disconnected({"silent"});
        BOOST_TEST(ticks == patience);
        proto::ClientMessage message;
        BOOST_TEST((parse_message(sent.substr(4), message) && message.request().has_sync()));
    }
}

BOOST_AUTO_TEST_CASE(a_reader_without_a_heartbeat_is_never_given_up) {
    const server::PeerId old = must(room.room().join({.name = "old", .client = 99}, room.now));
    for (int tick = 0; tick < 100; ++tick)
        BOOST_TEST_REQUIRE(std::ranges::count(room.room().tick(), old) == 0);
}

BOOST_AUTO_TEST_CASE(a_run_of_dots_is_sent_again_from_the_first_that_is_not_settled) {
    const auto put = [](Ticket ticket) {
        return command_of(fmt::format("put {} 1 {:c}", ticket, static_cast<char>('0' + ticket)));
    };
    for (const bool with_dots : {false, true}) {
        for (const Ticket settled : {0, 10, 39}) {
            Pending pending;
            for (Ticket ticket = 1; ticket <= 40; ++ticket)
                BOOST_TEST(must(pending.add(put(ticket), nullptr)) == ticket);
            proto::Commands lost;
            pending.send(lost, with_dots);
            pending.settle(settled);
            pending.send_all_again();
            BOOST_TEST(pending.size() == 40 - settled);

            proto::Commands message;
            pending.send(message, with_dots);
            BOOST_TEST(!pending.has_unsent());
            BOOST_TEST(message.first_counter() == settled + 1);
            CommandReader reader(message);
            BOOST_TEST_REQUIRE(count_commands(message) == 40 - static_cast<int>(settled));
            for (int index = 0; index < count_commands(message); ++index) {
                const Ticket ticket = settled + 1 + index;
                const std::string wanted = format_command(put(ticket));
                BOOST_TEST(format_command(*must(reader.read(index))) == wanted);
                BOOST_TEST(format_command(pending.command(ticket)) == wanted);
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(a_stranger_in_the_servers_place_ends_only_a_connection) {
    room.disconnect(ann);
    ann.session.connected();
    BOOST_TEST(fails_with(ann.session.receive("HTTP/1.1 502 Bad Gateway\r\n"), "does not speak"));
    BOOST_TEST((ann.session.connection() == Connection::reconnecting));
}

BOOST_AUTO_TEST_SUITE_END()
