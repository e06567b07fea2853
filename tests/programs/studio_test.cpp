// Layers, frames and credits through the programs and the protocol.

#include <hanji/bot.hpp>

#include "common/wire/canvas_codec.hpp"
#include "tests/support/programs.hpp"
#include "tests/support/raw_connection.hpp"

using namespace hanji;

namespace {

constexpr std::string_view animation =
    "new 3 1\nrow 1 a\nlayer add ink\nput 2 1 b\nframe copy\nframe time 250\nput 3 1 Z\n"
    "credit title \"Dawn\"\n";

proto::ClientMessage request_for_batches(Seq after) {
    proto::ClientMessage message;
    message.mutable_request()->mutable_batches()->set_after(after);
    return message;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(studio_suite, Programs)

BOOST_AUTO_TEST_CASE(an_export_takes_a_frame_a_layer_or_the_animation) {
    script(animation, "a.hanji");
    BOOST_TEST(hanji({"export", "a.hanji"}) == "aba\n");
    BOOST_TEST(hanji({"export", "a.hanji", "--frame", "2"}) == "abZ\n");
    BOOST_TEST(hanji({"export", "a.hanji", "--frame", "2", "--layer", "ink"}) == " bZ\n");
    BOOST_TEST(contains(call({"export", "a.hanji", "--frame", "3"}).err, "the last is 2"));
    BOOST_TEST(contains(hanji({"export", "a.hanji", "--format", "cast"}), "Z"));
    BOOST_TEST(!contains(hanji({"export", "a.hanji", "--format", "cast", "--time-lapse"}), "Z"));
    script("frame use 2\nS two.txt\nS all.gif", "a.hanji");
    BOOST_TEST(read("two.txt") == "abZ\n");
    BOOST_TEST((read("all.gif") == hanji({"export", "a.hanji", "--format", "gif"})));
}

BOOST_AUTO_TEST_CASE(an_import_keeps_layers_and_frames_as_one_step) {
    script(animation, "a.hanji");
    for (const char* file : {"a.dur", "a.xp"}) call({"export", "a.hanji", "-o", file});
    hanji({"import", "a.dur", "--on", "b.hanji", "--keep-layers", "--name", "ann"});
    BOOST_TEST(script("frames\nframe use 2\nS", "b.hanji") == "1\t100\tpresent\n2\t250\nabZ\n");
    BOOST_TEST(contains(script("properties", "b.hanji"), "credit title \"Dawn\""));

    hanji({"import", "a.xp", "--on", "b.hanji", "--keep-layers", "--pos", "1,2", "--grow", "--name",
           "ann"});
    BOOST_TEST(lines_of(script("layers", "b.hanji")).size() == 3U);
    BOOST_TEST(script("S\nundo\nS\nlayers", "b.hanji") == "aba\naba\naba\nbase\tshown present\n");
}

BOOST_AUTO_TEST_CASE(a_reference_is_in_no_export) {
    script("new 3 1\nput 1 1 a", "a.hanji");
    hanji({"import", "-", "--on", "a.hanji", "--reference", "photo"}, "xyz");
    BOOST_TEST(script("put 2 1 b\nlayers", "a.hanji") ==
               "photo\tshown locked reference\nbase\tshown present\n");
    call({"export", "a.hanji", "-o", "a.xp"});
    for (const char* source : {"a.hanji", "a.xp"}) BOOST_TEST(hanji({"export", source}) == "ab\n");
}

BOOST_AUTO_TEST_CASE(a_fork_has_every_layer_with_or_without_history) {
    const std::string room = serve();
    script(animation, room);
    hanji({"fork", room, "whole.hanji"});
    hanji({"fork", room, "bare.hanji", "--no-history"});
    const std::string questions = "layers\nframes\nproperties\nframe use 2\nlayer hide ink\nS";
    const std::string expected = script(questions, room);
    for (const char* copy : {"whole.hanji", "bare.hanji"})
        BOOST_TEST(script(questions, copy) == expected);
}

BOOST_AUTO_TEST_CASE(a_client_without_layers_sees_the_first_frame_and_draws_on_top) {
    const std::string room = serve();
    script(animation, room);
    RawConnection old(address.server);
    old.send(RawConnection::hello("old"));
    const proto::Snapshot snapshot = old.await(proto::ServerMessage::kSnapshot).snapshot();
    BOOST_TEST(snapshot.last());
    BOOST_TEST(rows_of(must(decode(snapshot.picture()))) == "aba");

    proto::ClientMessage message;
    message.mutable_commands()->set_first_counter(1);
    message.mutable_commands()->add_commands()->set_verb(proto::VERB_CLEAR);
    old.send(message);
    old.await(proto::ServerMessage::kOutcome);
    BOOST_TEST(script("S\nframe use 2\nS", room) == "aaa\nabZ\n");
}

BOOST_AUTO_TEST_CASE(a_client_without_layers_can_export_but_cannot_copy_the_log) {
    script(animation, serve());
    RawConnection old(address.server);
    proto::ClientMessage hello = RawConnection::hello("old");
    hello.mutable_hello()->set_archive_only(true);
    old.send(hello);
    const auto error_of = [&](const proto::ClientMessage& request) {
        old.send(request);
        return old.await(proto::ServerMessage::kReply).reply().error();
    };
    BOOST_TEST(contains(error_of(request_for_batches(0)), "upgrade"));

    proto::ClientMessage checkpoint;
    checkpoint.mutable_request()->mutable_checkpoint()->set_seq(8);
    BOOST_TEST(error_of(checkpoint) == "");
    BOOST_TEST(error_of(request_for_batches(0)) == "");
    BOOST_TEST(contains(error_of(request_for_batches(0)), "upgrade"));
}

BOOST_AUTO_TEST_CASE(a_bot_keeps_its_layer_and_frame) {
    Bot bot(serve(), "bot");
    for (const char* line : {"new 2 1", "put 1 1 a", "layer add ink", "frame copy", "put 2 1 b",
                             "layer use base", "frame use 1", "put 1 1 c"})
        bot.draw(line);
    BOOST_TEST(bot.sync().empty());
    BOOST_TEST(bot.frame_count() == 2);
    BOOST_TEST(bot.canvas().row(1) + bot.frame(2).row(1) == "c ab");
    BOOST_CHECK_THROW(bot.draw("layer use none"), Bot::Error);
}

BOOST_AUTO_TEST_SUITE_END()
