#include <csignal>
#include <set>

#include <fmt/ranges.h>
#include <unistd.h>

#include "common/log/log_reader.hpp"
#include "common/system/environment.hpp"
#include "tests/support/programs.hpp"

using namespace hanji;
namespace fs = std::filesystem;

namespace {

constexpr const char* served_file = "rooms/test.hanji";

struct Storage : Programs {
    std::string first_row(const std::string& room) const {
        return lines_of(hanji({"export", room})).at(0);
    }

    /// As cp does, into the same inode.
    void copy_over(const std::string& from, const std::string& to) const {
        fs::copy_file(path(from), path(to), fs::copy_options::overwrite_existing);
    }

    /// Kills a writer whose last edit is only in the WAL.
    void edit_and_kill(const std::string& file, const std::string& lines) const {
        bot(file, "ann")->ask(lines + "\nseq");
    }

    std::string files_in(const std::string& name) const {
        std::set<std::string> names;
        for (const auto& file : fs::directory_iterator(path(name)))
            names.insert(file.path().filename());
        return fmt::to_string(fmt::join(names, " "));
    }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(storage_faults_suite, Storage)

BOOST_AUTO_TEST_CASE(a_removed_room_acknowledges_nothing_and_says_so) {
    const auto ann = bot(serve_with_health(), "ann");
    ann->ask("put 1 1 a\nseq");
    fs::remove(path(served_file));
    ann->write("put 2 1 b\n");
    const Finished finished = ann->finish();
    BOOST_TEST(finished.status == 1);
    BOOST_TEST(contains(finished.err, "the room's file has been removed"));
    BOOST_TEST(contains(server->errors(), "test: cannot save: the room's file has been removed"));
    BOOST_TEST(contains(http_get("/healthz"), " 503 "));
    BOOST_TEST(files_in("rooms") == "");
}

BOOST_AUTO_TEST_CASE(an_idle_room_notices_too_and_a_renamed_one_is_whole) {
    serve();
    Client ann = connect("ann");
    must(ann.send(command_of("put 1 1 a")));
    must(ann.sync());
    fs::rename(path("rooms"), path("moved"));
    BOOST_TEST(fails_with(ann.wait_for_events(std::chrono::minutes(1)), "has been removed"));
    const Finished moved = call({"export", "moved/test.hanji"});
    BOOST_TEST(moved.out.starts_with("a\n"));
    BOOST_TEST(moved.err == "");
}

BOOST_AUTO_TEST_CASE(an_edit_goes_into_the_file_that_has_replaced_the_room) {
    const std::string server_room = serve();
    for (const std::string& room : {server_room, std::string("own.hanji")}) {
        const std::string file = room == server_room ? served_file : room;
        for (const bool in_place : {false, true}) {
            fs::remove(path("other.hanji"));
            script("put 1 1 o", "other.hanji");
            const auto ann = bot(room, "ann");
            ann->ask("put 1 1 a\nseq");
            if (in_place) copy_over("other.hanji", file);
            if (!in_place) fs::rename(path("other.hanji"), path(file));
            BOOST_TEST(ann->ask("put 2 1 b\nget 1 1") == "o");
            BOOST_TEST(contains(ann->finish().err, "acknowledged edits of yours may be missing"));
            BOOST_TEST(first_row(file) == "ob");
            BOOST_TEST(contains(hanji({"replay", file, "--verify"}), "sound; entries: 2"));
        }
    }
}

BOOST_AUTO_TEST_CASE(removing_the_side_files_of_a_served_room_loses_nothing) {
    const auto ann = bot(serve(), "ann");
    ann->ask("put 1 1 a\nseq");
    for (const std::string suffix : {"-wal", "-shm", ".lock"})
        fs::remove(path(served_file + suffix));
    BOOST_TEST(ann->ask("inc 1 1\nseq") == "2");
    crash_server();
    BOOST_TEST(first_row(served_file) == "b");
    BOOST_TEST(ann->errors() == "");
}

BOOST_AUTO_TEST_CASE(a_backup_that_is_copied_over_a_crashed_room_opens_as_it_was) {
    for (const std::string kind : {"fork", "copy"}) {
        const std::string file = kind + ".hanji";
        script("put 1 1 a", file);
        if (kind == "fork") hanji({"fork", file, "backup.hanji"});
        if (kind == "copy") copy_over(file, "backup.hanji");
        edit_and_kill(file, "text 1 1 " + std::string(20'000, 'b'));
        copy_over("backup.hanji", file);

        const Finished exported = call({"export", file});
        BOOST_TEST(exported.out.starts_with("a\n"));
        BOOST_TEST(contains(exported.err, "the -wal file of the other is left out"));
        BOOST_TEST(script("put 2 1 c\nseq", file) == "2\n");
        BOOST_TEST(call({"replay", file, "--verify"}).err == "");
        BOOST_TEST(has(file + "-wal.foreign"));
    }
}

BOOST_AUTO_TEST_CASE(restore_waits_for_the_writer_and_keeps_what_it_replaces) {
    const std::string room = serve();
    script("put 1 1 a", room);
    hanji({"fork", room, "backup.hanji"});
    script("put 1 1 b", room);
    BOOST_TEST(
        contains(call({"restore", "backup.hanji", served_file}).err, "locked by hanji-server"));
    crash_server();
    write("notes.hanji", "some notes");
    BOOST_TEST(contains(call({"restore", "notes.hanji", served_file}).err, "not a Hanji room"));

    BOOST_TEST(contains(hanji({"restore", "backup.hanji", served_file}), "test.hanji.replaced"));
    BOOST_TEST(files_in("rooms") == "test.hanji test.hanji.replaced test.hanji.replaced-wal");
    BOOST_TEST(first_row("rooms/test.hanji.replaced") == "b");
    BOOST_TEST(first_row(serve()) == "a");
}

BOOST_AUTO_TEST_CASE(an_author_is_told_although_others_have_edited_past_the_loss) {
    const std::string room = serve();
    const auto early = bot(room, "early");
    early->ask("put 1 1 e\nseq");
    server->stop();
    copy_over(served_file, "backup.hanji");
    serve();
    Process ann({"hanji", "run", "--strict", "--on", room}, folder());
    ann.ask("put 2 1 a\nseq");
    early->ask("seq");

    for (const Process* each : {&ann, early.get()}) each->signal(SIGSTOP);
    server->stop();
    copy_over("backup.hanji", served_file);
    script("put 3 1 b\nseq\nput 4 1 b", serve(), "bob");
    for (const Process* each : {&ann, early.get()}) each->signal(SIGCONT);
    const Finished finished = ann.finish();
    BOOST_TEST(finished.status == 1);
    BOOST_TEST(contains(finished.err, "acknowledged edits of yours may be missing"));
    BOOST_TEST(contains(early->finish().err, "edits by others may be missing"));
}

BOOST_AUTO_TEST_CASE(a_second_writer_is_refused_by_any_name) {
    const auto ann = bot("a.hanji", "ann");
    ann->ask("put 1 1 a\nseq");
    fs::create_hard_link(path("a.hanji"), path("b.hanji"));
    fs::remove(path("a.hanji.lock"));
    for (const char* name : {"a.hanji", "b.hanji"})
        BOOST_TEST(contains(call({"run", "--on", name}).err, "locked by"));
    BOOST_TEST(ann->ask("put 2 1 b\nseq") == "2");
}

BOOST_AUTO_TEST_CASE(reading_leaves_nothing_behind) {
    fs::create_directory(path("art"));
    script("put 1 1 a", "art/a.hanji");
    // This makes root obey the modes of files.
    if (::geteuid() == 0)
        prefix = {"setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"};
    fs::permissions(path("art/a.hanji"), fs::perms::owner_read);
    BOOST_TEST(first_row("art/a.hanji") == "a");
    BOOST_TEST(
        contains(call({"run", "--on", "art/a.hanji"}, "put 1 1 x").err, "Permission denied"));
    BOOST_TEST(files_in("art") == "a.hanji");
    fs::permissions(path("art/a.hanji"), fs::perms::owner_write, fs::perm_options::add);

    Process watcher({"hanji", "watch", "art/a.hanji", "--from", "1"}, folder());
    BOOST_TEST(contains(watcher.read_line(), "put 1 1 a"));
    BOOST_TEST(files_in("art") == "a.hanji");
    // What a reader of the first release has left does not keep a writer out either.
    for (const char* side : {"art/a.hanji-wal", "art/a.hanji-shm"}) {
        write(side, "");
        fs::permissions(path(side), fs::perms::owner_read);
    }
    BOOST_TEST(script("put 2 1 b\nseq", "art/a.hanji") == "2\n");
    BOOST_TEST(contains(watcher.read_line(), "put 2 1 b"));
}

BOOST_AUTO_TEST_CASE(a_crashed_room_is_whole_through_a_link_and_without_its_index) {
    edit_and_kill("real.hanji", "put 1 1 a");
    fs::create_symlink("real.hanji", path("link.hanji"));
    hanji({"recover", "link.hanji", "rescued.hanji"});
    BOOST_TEST(first_row("rescued.hanji") == "a");
    fs::remove(path("real.hanji-shm"));
    BOOST_TEST(first_row("link.hanji") == "a");
    BOOST_TEST(!has("real.hanji-shm"));
}

BOOST_AUTO_TEST_CASE(an_edit_that_was_refused_for_a_failed_sync_never_appears) {
    allow_faults();
    const auto ann = bot(serve(), "ann");
    ann->ask("put 1 1 a\nseq");
    for (const char* fault : {"fail-sync-once", "fail-sync"}) {
        ann->ask("inc 3 3\nseq");
        write(fault, "");
        BOOST_TEST(ann->ask("put 2 1 b\nget 2 1") == " ", fault);
        crash_server();
        fs::remove(path(fault));
        BOOST_TEST(first_row(serve()) == "a", fault);
    }
    BOOST_TEST(lines_of(ann->errors()).size() == 2U);
    BOOST_TEST(contains(ann->errors(), "the room cannot save edits"));
}

BOOST_AUTO_TEST_CASE(a_large_commit_is_synced_in_parts_and_fails_with_any_of_them) {
    allow_faults();
    std::string stripes = "new 2048 2048\n";
    for (int x = 1; x <= 2048; x += 2) stripes += fmt::format("col {} #\n", x);
    script(stripes, serve());
    crash_server();
    script("put 1 1 a", served_file);

    const auto ann = bot(serve(), "ann");
    ann->ask("put 1 1 b\nseq");
    write("fail-sync-once", "");
    const std::string flip = "flip 1 1 2048 2048 across\nget 2048 1";
    BOOST_TEST(ann->ask(flip) == " ");
    const auto wal_megabytes = [&] { return fs::file_size(path("rooms/test.hanji-wal")) >> 20; };
    BOOST_TEST(wal_megabytes() == 2U);
    crash_server();
    serve();
    BOOST_TEST(ann->ask(flip) == "b");
    BOOST_TEST(wal_megabytes() > 4U);
}

BOOST_AUTO_TEST_CASE(the_zeros_ahead_in_a_wal_are_few_and_harmless_after_a_crash) {
    const auto ann = bot(serve(), "ann");
    for (int x = 1; x <= 40; ++x) ann->ask(fmt::format("put {} 1 a\nseq", x));
    crash_server();
    BOOST_TEST(fs::file_size(path("rooms/test.hanji-wal")) < 1U << 20);
    BOOST_TEST(first_row(serve()) == std::string(40, 'a'));
}

BOOST_AUTO_TEST_CASE(an_emptied_room_and_a_lost_wal_are_named) {
    edit_and_kill("cut.hanji", "put 1 1 a");
    fs::resize_file(path("cut.hanji"), 0);
    for (const Words& command : {Words{"run", "--on", "cut.hanji"}, Words{"export", "cut.hanji"}})
        BOOST_TEST(contains(call(command).err, "cut.hanji: the file is empty"));
    BOOST_TEST(has("cut.hanji-wal"));

    fs::create_directory(path("rooms"));
    edit_and_kill(served_file, "put 1 1 a");
    for (const std::string suffix : {"-wal", "-shm", ".lock"})
        fs::remove(path(served_file + suffix));
    BOOST_TEST(contains(call({"export", served_file}).err, "-wal file is missing"));
    BOOST_TEST(contains(call({"run", "--on", serve()}).err, "-wal file is missing"));
    BOOST_TEST(contains(server->errors(), "-wal file is missing"));
}

BOOST_AUTO_TEST_CASE(a_jump_of_the_clock_stalls_nothing_and_leaves_no_trace) {
    allow_faults();
    const auto ann = bot(serve({"--max-rate", "50"}), "ann");
    const auto years_off_after = [&](long seconds_ahead) {
        write("clock-ahead", std::to_string(seconds_ahead));
        const Seq seq = std::stoul(ann->ask("inc 1 1\ninc 1 1\nseq"));
        Time time;
        must(for_each_entry(connect("reader").archive(), seq - 1, seq, [&](const Entry& entry) {
            time = entry.time;
            return Result<>();
        }));
        return std::chrono::round<std::chrono::years>(time - current_time()).count();
    };
    BOOST_TEST(years_off_after(0) == 0);
    BOOST_TEST(years_off_after(315'360'000) == 10);
    BOOST_TEST(years_off_after(0) == 0);
    BOOST_TEST(years_off_after(-3600) == 0);
    BOOST_TEST(!contains(hanji({"export", served_file, "--format", "cast"}), "\n[-"));
}

BOOST_AUTO_TEST_CASE(a_script_closes_its_room_at_a_signal) {
    fs::create_directory(path("art"));
    for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
        const auto ann = bot("art/a.hanji", "ann");
        ann->ask("inc 1 1\nseq");
        ann->write("sleep 60000\n");
        ann->signal(signal);
        BOOST_TEST(ann->finish().status == 128 + signal);
        BOOST_TEST(files_in("art") == "a.hanji");
    }
}

BOOST_AUTO_TEST_CASE(a_room_on_a_network_has_no_wal) {
    allow_faults();
    script("put 1 1 a", "a.hanji");
    write("on-network", "");
    {
        const auto ann = bot("a.hanji", "ann");
        ann->ask("put 2 1 b\nseq");
        BOOST_TEST((!has("a.hanji-wal") && !has("a.hanji-shm")));
        BOOST_TEST(first_row("a.hanji") == "ab");
        BOOST_TEST(contains(call({"run", "--on", "a.hanji"}).err, "locked by"));
    }
    const Finished after_kill = call({"run", "--on", "a.hanji"}, "seq");
    BOOST_TEST(after_kill.out + after_kill.err == "2\n");
}

BOOST_AUTO_TEST_CASE(new_xdg_folders_are_private) {
    Process({"hanji-server", "--listen", "127.0.0.1:0"}, folder()).read_line();
    for (const char* name :
         {".local", ".local/share", ".local/share/hanji", ".local/share/hanji/rooms"})
        BOOST_TEST((fs::status(path(name)).permissions() == fs::perms::owner_all), name);
}

BOOST_AUTO_TEST_CASE(a_picture_never_replaces_the_room_that_it_is_of) {
    BOOST_TEST(contains(call({"run", "--on", "plan.db"}, "put 1 1 a\nS plan.db").err,
                        "the file being edited"));
    BOOST_TEST(script("seq", "plan.db") == "1\n");
}

BOOST_AUTO_TEST_CASE(a_newcomer_gets_the_room_that_the_name_has_now) {
    const std::string room = serve();
    script("seq", room);
    script("put 1 1 o", "other.hanji");
    fs::rename(path("other.hanji"), path(served_file));
    BOOST_TEST(first_row(room) == "o");
    fs::remove(path(served_file));
    BOOST_TEST(hanji({"run", "--strict", "--on", room}, "put 1 1 n\nseq") == "1\n");
}

BOOST_AUTO_TEST_CASE(a_room_opens_although_its_wal_has_no_sound_frame) {
    constexpr std::size_t header_bytes = 32;
    for (const bool is_cut : {true, false}) {
        const std::string file = is_cut ? "cut.hanji" : "garbled.hanji";
        script("put 1 1 a", file);
        edit_and_kill(file, "put 1 2 b");
        const std::string wal = read(file + "-wal");
        write(file + "-wal", is_cut ? wal.substr(0, header_bytes) : std::string(wal.size(), '?'));
        BOOST_TEST(first_row(file) == "a");
        BOOST_TEST(script("put 2 1 c\nget 2 1", file) == "c\n");
    }
}

BOOST_AUTO_TEST_SUITE_END()
