#include "tests/support/programs.hpp"

using namespace hanji;

namespace {

/// A room of three batches, with a checkpoint at its end.
struct StoredRoom : Programs {
    StoredRoom() { script("new 2 1\nseq\nput 1 1 a\nseq\nput 2 1 b", "room.hanji"); }

    std::string error_of(const Words& arguments) const {
        const Finished finished = call(arguments, "put 1 1 x\n");
        BOOST_TEST(finished.status == 1);
        return finished.err;
    }
    std::string verdict_after(const std::string& sql) const {
        tamper("room.hanji", sql);
        return error_of({"replay", "room.hanji", "--verify"});
    }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(room_file_suite, StoredRoom)

BOOST_AUTO_TEST_CASE(readers_work_beside_the_one_writer) {
    const auto writer = bot("room.hanji", "ann");
    writer->ask("put 1 1 c\nseq");
    std::filesystem::create_symlink("room.hanji", path("link.hanji"));
    BOOST_TEST(contains(error_of({"run", "--on", "link.hanji"}),
                        fmt::format("locked by hanji (process {}", writer->id())));
    BOOST_TEST(hanji({"export", "room.hanji"}) == "cb\n");
    BOOST_TEST(hanji({"export", "room.hanji", "--at", "2"}) == "a\n");
    BOOST_TEST(contains(hanji({"log", "room.hanji"}), "Z\tann\tput 1 1 c\n"));
    BOOST_TEST(contains(hanji({"replay", "room.hanji", "--verify"}), "sound"));
    BOOST_TEST(
        contains(error_of({"export", "room.hanji", "--at", "9"}), "no entry 9; the newest is 4"));
}

BOOST_AUTO_TEST_CASE(a_foreign_file_is_refused_and_left_alone) {
    write("text.hanji", "some notes\n");
    write("byte.hanji", "x");
    tamper("other.hanji", "CREATE TABLE notes (line)");
    for (const std::string name : {"text.hanji", "byte.hanji", "other.hanji"}) {
        const std::string before = read(name);
        BOOST_TEST(contains(error_of({"run", "--on", name}), name + ": not a Hanji room"));
        BOOST_TEST(contains(error_of({"log", name}), name + ": not a Hanji room"));
        BOOST_TEST((read(name) == before));
    }
}

BOOST_AUTO_TEST_CASE(a_newer_file_is_refused) {
    tamper("room.hanji", "PRAGMA user_version = 99");
    BOOST_TEST(contains(error_of({"run", "--on", "room.hanji"}), "newer Hanji (format 99"));
    BOOST_TEST(contains(error_of({"export", "room.hanji"}), "newer Hanji (format 99"));
}

BOOST_AUTO_TEST_CASE(reading_makes_no_file_and_export_spares_the_room) {
    BOOST_TEST(contains(error_of({"export", "missing.hanji"}), "missing.hanji: No such file"));
    BOOST_TEST(!has("missing.hanji"));
    BOOST_TEST(contains(error_of({"export", "room.hanji", "-o", "./room.hanji"}),
                        "replace its own source"));
}

BOOST_AUTO_TEST_CASE(a_changed_batch_is_named_and_never_edited) {
    BOOST_TEST(contains(
        verdict_after("UPDATE batches SET batch = replace(batch, 'a', 'z') WHERE last_seq = 2"),
        "entry 2 is damaged"));
    BOOST_TEST(contains(error_of({"run", "--on", "room.hanji"}), "room.hanji: entry 2 is damaged"));
}

BOOST_AUTO_TEST_CASE(a_missing_batch_is_named) {
    BOOST_TEST(
        contains(verdict_after("DELETE FROM batches WHERE last_seq = 2"), "entry 2 is missing"));
}

BOOST_AUTO_TEST_CASE(a_missing_end_is_named) {
    BOOST_TEST(
        contains(verdict_after("DELETE FROM batches WHERE last_seq = 3"), "entry 3 is missing"));
}

BOOST_AUTO_TEST_CASE(a_checkpoint_of_other_cells_is_named) {
    script("new 2 1\nput 1 1 x\nput 2 1 y", "other.hanji");
    BOOST_TEST(contains(
        verdict_after(fmt::format(
            "ATTACH '{}' AS other; REPLACE INTO checkpoints SELECT * FROM other.checkpoints",
            path("other.hanji").native())),
        "entry 3 disagrees"));
}

BOOST_AUTO_TEST_CASE(a_checkpoint_in_the_wrong_place_is_not_believed) {
    tamper("room.hanji", "UPDATE checkpoints SET seq = 2");
    BOOST_TEST(contains(error_of({"export", "room.hanji", "--at", "2"}), "it is of entry 3"));
}

BOOST_AUTO_TEST_CASE(recovery_skips_a_damaged_batch_and_mends_the_picture) {
    tamper("room.hanji", "UPDATE batches SET batch = x'00' WHERE last_seq = 2");
    const std::string before = read("room.hanji");
    const Finished finished = call({"recover", "room.hanji"});
    BOOST_TEST(contains(finished.err, "entries 2 to 2 are lost"));
    BOOST_TEST((read("room.hanji") == before));
    BOOST_TEST(script("S\nundo\nS", "room-recovered.hanji") == "ab\n b\n");
}

BOOST_AUTO_TEST_CASE(recovery_keeps_what_a_cut_or_overwritten_file_still_has) {
    std::string lines;
    for (int line = 0; line < 100; ++line)
        lines += fmt::format("text 1 1 {}\nseq\n", std::string(1000, 'w'));
    script(lines, "room.hanji");
    const std::string whole = read("room.hanji");
    write("cut.hanji", whole.substr(0, whole.size() * 2 / 3));
    write("hole.hanji", std::string(whole).replace(whole.size() / 2, 8192, 8192, '\xAA'));
    for (const std::string name : {"cut", "hole"}) {
        BOOST_TEST(contains(error_of({"log", name + ".hanji"}), "damaged"));
        BOOST_TEST(contains(call({"recover", name + ".hanji", name + "2.hanji"}).err, "lost"));
        BOOST_TEST(std::stoi(script("seq", name + "2.hanji")) > (name == "cut" ? 40 : 80));
    }
}

BOOST_AUTO_TEST_CASE(a_changed_checkpoint_is_named) {
    BOOST_TEST(contains(verdict_after("UPDATE checkpoints SET hash = 1"),
                        "checkpoint at entry 3 is damaged"));
}

BOOST_AUTO_TEST_SUITE_END()
