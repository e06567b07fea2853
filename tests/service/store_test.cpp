#include "common/log/batch_writer.hpp"
#include "common/log/verify.hpp"
#include "server/sqlite/folder_catalog.hpp"
#include "server/store/memory_store.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/scratch.hpp"

using namespace hanji;

namespace {

/// One chat line as the entry after `position`, with a checkpoint and a row of state.
server::Commit commit_after(Position position, const std::string& words) {
    BatchWriter batch(position);
    batch.add({.seq = position.seq + 1,
               .author = "ann",
               .command = make_command(Verb::say, {}, words),
               .effect = Effect::note});
    return {.after = position.seq,
            .batch = batch.seal(),
            .checkpoint = Checkpoint::of({}, position.seq + 1),
            .state = {{"last", words}}};
}

template <class T>
bool fails_as(const Result<T>& result, ErrorKind kind) {
    return !result && result.error().kind == kind;
}

void check_conditional_append(server::Store& store) {
    const server::Commit first = commit_after({}, "first");
    must(store.append(first));
    const Position end = first.batch.value().after;

    BOOST_TEST(fails_as(store.append(commit_after({}, "stale")), ErrorKind::fenced));
    BOOST_TEST(fails_as(store.append(commit_after({2, end.checksum}, "early")), ErrorKind::fenced));
    BOOST_TEST(
        fails_as(store.append({.after = 0, .state = {{"last", std::nullopt}}}), ErrorKind::fenced));
    BOOST_TEST(must(store.last_seq()) == 1U);
    BOOST_TEST(must(store.checkpoint_at(9)).value().seq == 1U);
    BOOST_TEST(must(store.state()).at("last") == "first");

    must(store.append(commit_after(end, "second")));
    BOOST_TEST(must(verify(store)).entries == 2U);
}

struct Folder : Scratch {
    std::shared_ptr<server::Catalog> catalog = must(server::FolderCatalog::open(folder(), 2));
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(store_suite, Folder)

BOOST_AUTO_TEST_CASE(memory_takes_a_commit_only_where_its_log_ends) {
    server::MemoryStore store(1);
    check_conditional_append(store);
}

BOOST_AUTO_TEST_CASE(a_file_takes_a_commit_only_where_its_log_ends) {
    check_conditional_append(*must(catalog->acquire("plan", true)));
}

BOOST_AUTO_TEST_CASE(a_room_has_one_writer_under_all_of_its_names) {
    const auto first = must(catalog->acquire("plan", true));
    std::filesystem::remove(path("plan.hanji.lock"));
    std::filesystem::create_hard_link(path("plan.hanji"), path("link.hanji"));
    for (const char* name : {"plan", "link"})
        BOOST_TEST(fails_as(catalog->acquire(name, false), ErrorKind::locked));
    BOOST_TEST(first->append(commit_after({}, "first")).has_value());
}

BOOST_AUTO_TEST_CASE(a_catalog_says_by_kind_why_a_room_does_not_open) {
    BOOST_TEST(fails_as(catalog->acquire("b", false), ErrorKind::missing));
    const auto held = must(catalog->acquire("b", true));
    BOOST_TEST(fails_as(catalog->acquire("b", false), ErrorKind::locked));
    must(catalog->acquire("a", true));
    BOOST_TEST(fails_as(catalog->acquire("c", true), ErrorKind::full));
    BOOST_TEST(must(catalog->room_names()) == (std::vector<std::string>{"a", "b"}));
}

BOOST_AUTO_TEST_SUITE_END()
