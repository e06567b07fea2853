// What every store promises, on memory, SQLite and PostgreSQL; and what only a shared one does.

#include <future>

#include "common/log/batch_writer.hpp"
#include "common/log/verify.hpp"
#include "server/postgres/postgres_catalog.hpp"
#include "server/sqlite/folder_catalog.hpp"
#include "server/store/memory_store.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/postgres.hpp"

using namespace hanji;
using server::Commit;
using server::Store;

namespace {

constexpr std::size_t max_rooms = 2;

/// One chat line as the entry after `position`, with a checkpoint and a row of state.
Commit commit_after(Position position, const std::string& words) {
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

/// Adds a batch of two entries. A store does not read its bytes.
void add_batch(Store& store, std::string bytes, Rect area = {}) {
    const Seq last = must(store.last_seq());
    Commit commit{.after = last,
                  .batch = SealedBatch{{last, ~last}, {last + 2, ~(last + 2)}, std::move(bytes)}};
    if (!area.empty()) commit.footprint.add(area);
    must(store.append(commit));
}

template <class T>
bool fails_as(const Result<T>& result, ErrorKind kind) {
    return !result && result.error().kind == kind;
}

struct Memory {
    std::unique_ptr<Store> open() { return std::make_unique<server::MemoryStore>(1); }
};

struct Files : Scratch {
    std::unique_ptr<Store> open() { return must(catalog->acquire("plan", true)); }

    std::shared_ptr<server::Catalog> catalog =
        must(server::FolderCatalog::open(folder(), max_rooms));
};

struct Database {
    /// The cases share it, since it takes a second to set up.
    static Postgres& emptied_server() {
        static Postgres server;
        server.sql("DROP SCHEMA IF EXISTS hanji CASCADE");
        return server;
    }

    std::shared_ptr<server::PostgresCatalog> new_node(std::uint16_t port) const {
        auto node = must(
            server::PostgresCatalog::open(database.url(), max_rooms, [](const std::string&) {}));
        must(node->enrol({.endpoint = {.port = port}, .secret = "secret"}));
        return node;
    }
    std::unique_ptr<Store> open() { return must(catalog->acquire("plan", true)); }

    Postgres& database = emptied_server();
    std::shared_ptr<server::PostgresCatalog> catalog = new_node(1);
};

using Stores = std::tuple<Memory, Files, Database>;
using Catalogs = std::tuple<Files, Database>;

}  // namespace

BOOST_AUTO_TEST_SUITE(store_suite)

BOOST_AUTO_TEST_CASE_TEMPLATE(a_commit_is_taken_whole_and_only_where_the_log_ends, Place, Stores) {
    Place place;
    const auto store = place.open();
    const Commit first = commit_after({}, "first");
    must(store->append(first));
    const Position end = first.batch.value().after;

    BOOST_TEST(fails_as(store->append(commit_after({}, "stale")), ErrorKind::fenced));
    BOOST_TEST(
        fails_as(store->append(commit_after({2, end.checksum}, "early")), ErrorKind::fenced));
    BOOST_TEST(fails_as(store->append({.after = 0, .state = {{"last", std::nullopt}}}),
                        ErrorKind::fenced));
    BOOST_TEST(must(store->last_seq()) == 1U);
    BOOST_TEST(must(store->checkpoint_at(9)).value().seq == 1U);
    BOOST_TEST(must(store->state()).at("last") == "first");

    must(store->append(commit_after(end, "second")));
    BOOST_TEST(must(verify(*store)).entries == 2U);
}

BOOST_AUTO_TEST_CASE_TEMPLATE(a_new_room_is_empty, Place, Stores) {
    Place place;
    const auto store = place.open();
    BOOST_TEST(store->info().id != 0U);
    BOOST_TEST(must(store->last_seq()) == 0U);
    BOOST_TEST(must(store->batches(0, {})).empty());
    BOOST_TEST(!must(store->checkpoint_at(UINT64_MAX)));
    BOOST_TEST(must(store->state()).empty());
}

BOOST_AUTO_TEST_CASE_TEMPLATE(state_holds_any_bytes_and_is_erased_by_key, Place, Stores) {
    Place place;
    const auto store = place.open();
    const std::string odd("\0\xff'\\{,}", 7);
    must(store->append({.state = {{"a", odd}, {"b'; --", ""}, {"c", "x"}}}));
    must(store->append({.state = {{"c", std::nullopt}, {"d", "y"}, {"never", std::nullopt}}}));
    must(store->append({.state = {{"d", "z"}}}));
    BOOST_TEST(
        (must(store->state()) == server::StoredState{{"a", odd}, {"b'; --", ""}, {"d", "z"}}));
}

BOOST_AUTO_TEST_CASE_TEMPLATE(the_log_is_read_in_pages_from_any_entry, Place, Stores) {
    Place place;
    const auto store = place.open();
    const std::size_t empty = store->stored_bytes();
    for (const char letter : {'a', 'b', 'c', 'd'})
        add_batch(*store, std::string(Archive::page_bytes * 2 / 5, letter));
    BOOST_TEST(store->stored_bytes() > empty + Archive::page_bytes);

    BOOST_TEST(must(store->batches(0, {})).size() == 3U);
    const auto page = must(store->batches(5, {}));
    BOOST_TEST_REQUIRE(page.size() == 2U);
    BOOST_TEST((page[0].before == Position{4, ~Seq{4}} && page[0].after == Position{6, ~Seq{6}}));
    BOOST_TEST((page[1].bytes == std::string(Archive::page_bytes * 2 / 5, 'd')));
    BOOST_TEST(must(store->batches(8, {})).empty());
    BOOST_TEST(must(store->batches(UINT64_MAX, {})).empty());
}

BOOST_AUTO_TEST_CASE_TEMPLATE(a_cell_is_found_by_the_footprints, Place, Stores) {
    Place place;
    const auto store = place.open();
    add_batch(*store, "near", Rect::at({1, 1}));
    add_batch(*store, "none");
    // This cell sets the footprint's top bit, which is the sign of the stored integer.
    add_batch(*store, "far", Rect::at({120, 60}));
    for (const auto& [cell, bytes] : {std::pair{Point{1, 1}, "near"}, {Point{120, 60}, "far"}}) {
        const auto page = must(store->batches(0, cell));
        BOOST_TEST_REQUIRE(page.size() == 1U);
        BOOST_TEST(page[0].bytes == bytes);
    }
    BOOST_TEST(must(store->batches(0, Point{2, 1})).empty());
}

BOOST_AUTO_TEST_CASE_TEMPLATE(a_provisional_checkpoint_gives_way_to_the_next, Place, Stores) {
    Place place;
    const auto store = place.open();
    Position end;
    for (const bool is_provisional : {false, true, true}) {
        Commit commit = commit_after(end, "words");
        commit.checkpoint_is_provisional = is_provisional;
        must(store->append(commit));
        end = commit.batch.value().after;
    }
    BOOST_TEST(must(store->checkpoint_at(2)).value().seq == 1U);
    BOOST_TEST(must(store->checkpoint_at(UINT64_MAX)).value().unpack().has_value());
    BOOST_TEST(must(store->checkpoint_at(UINT64_MAX)).value().seq == 3U);
}

BOOST_AUTO_TEST_CASE_TEMPLATE(a_room_is_the_same_for_its_next_writer, Place, Catalogs) {
    Place place;
    auto store = place.open();
    const std::uint64_t id = store->info().id;
    must(store->append(commit_after({}, "first")));
    store.reset();
    store = place.open();
    BOOST_TEST(store->info().id == id);
    BOOST_TEST(must(verify(*store)).entries == 1U);
    BOOST_TEST(must(store->state()).at("last") == "first");
}

BOOST_AUTO_TEST_CASE_TEMPLATE(a_catalog_says_by_kind_why_a_room_does_not_open, Place, Catalogs) {
    Place place;
    server::Catalog& catalog = *place.catalog;
    BOOST_TEST(fails_as(catalog.acquire("b", false), ErrorKind::missing));
    const auto held = must(catalog.acquire("b", true));
    BOOST_TEST(fails_as(catalog.acquire("b", false), ErrorKind::locked));
    must(catalog.acquire("a", true));
    BOOST_TEST(fails_as(catalog.acquire("c", true), ErrorKind::full));
    BOOST_TEST(fails_as(catalog.stage("c", 0), ErrorKind::full));
    BOOST_TEST(must(catalog.room_names()) == (std::vector<std::string>{"a", "b"}));
}

BOOST_AUTO_TEST_CASE_TEMPLATE(a_staged_room_appears_whole_and_replaces_none, Place, Catalogs) {
    Place place;
    server::Catalog& catalog = *place.catalog;
    const auto first = must(catalog.stage("plan", 7));
    const auto second = must(catalog.stage("plan", 8));
    must(must(catalog.stage("dropped", 0))->store().append(commit_after({}, "words")));
    must(first->store().append(commit_after({}, "first")));
    BOOST_TEST(must(catalog.room_names()).empty());

    must(first->publish());
    BOOST_TEST(fails_with(second->publish(), "there is a room named plan already"));
    BOOST_TEST(fails_with(catalog.stage("plan", 0), "already"));
    BOOST_TEST(must(catalog.room_names()) == std::vector<std::string>{"plan"});
    const auto store = place.open();
    BOOST_TEST(store->info().source_id == 7U);
    BOOST_TEST(must(store->state()).at("last") == "first");
}

BOOST_FIXTURE_TEST_CASE(a_file_has_one_writer_under_all_of_its_names, Files) {
    const auto first = open();
    std::filesystem::remove(path("plan.hanji.lock"));
    std::filesystem::create_hard_link(path("plan.hanji"), path("link.hanji"));
    for (const char* name : {"plan", "link"})
        BOOST_TEST(fails_as(catalog->acquire(name, false), ErrorKind::locked));
    BOOST_TEST(first->append(commit_after({}, "first")).has_value());
}

BOOST_FIXTURE_TEST_CASE(a_room_has_one_owner_until_that_lets_go, Database) {
    const auto other = new_node(2);
    auto store = open();
    BOOST_TEST(fails_as(other->acquire("plan", false), ErrorKind::locked));
    BOOST_TEST(must(other->owner_of("plan")).value().address.endpoint.port == 1);
    BOOST_TEST(!must(catalog->owner_of("plan")));
    store.reset();
    BOOST_TEST(!must(other->owner_of("plan")));
    BOOST_TEST(other->acquire("plan", false).has_value());
}

BOOST_FIXTURE_TEST_CASE(of_two_nodes_that_ask_at_once_one_gets_the_room, Database) {
    const auto other = new_node(2);
    open();
    for (int round = 0; round < 100; ++round) {
        auto asked = std::async(std::launch::async, [&] { return other->acquire("plan", false); });
        const auto first = catalog->acquire("plan", false);
        const auto second = asked.get();
        BOOST_TEST_REQUIRE(first.has_value() != second.has_value());
    }
}

BOOST_FIXTURE_TEST_CASE(an_owner_that_was_replaced_commits_nothing_even_where_the_log_ends,
                        Database) {
    const auto other = new_node(2);
    const auto stale = open();
    must(other->evict("plan", must(other->owner_of("plan")).value().id));
    const auto store = must(other->acquire("plan", false));
    BOOST_TEST(fails_as(stale->append({.state = {{"client/1", "stale"}}}), ErrorKind::fenced));
    BOOST_TEST(fails_as(stale->append(commit_after({}, "stale")), ErrorKind::fenced));
    BOOST_TEST(must(store->state()).empty());

    must(store->append(commit_after({}, "first")));
    BOOST_TEST(must(stale->batches(0, {})).empty());
    BOOST_TEST(must(must(catalog->follow("plan", false))->batches(0, {})).size() == 1U);
}

// That is how a commit which was given up looks once the same node has the room again.
BOOST_FIXTURE_TEST_CASE(a_commit_of_an_earlier_epoch_fails_on_the_same_node, Database) {
    const auto store = open();
    database.sql("UPDATE hanji.rooms SET epoch = epoch + 1");
    BOOST_TEST(fails_as(store->append(commit_after({}, "late")), ErrorKind::fenced));
}

BOOST_FIXTURE_TEST_CASE(an_order_of_an_owner_that_was_replaced_is_not_stored, Database) {
    const auto access = must(catalog->privacy({})).access;
    const auto store = open();
    BOOST_TEST(must(access->administer("plan", order::Protect{}, {})).policy.is_protected);
    database.sql("UPDATE hanji.rooms SET owner = NULL");
    BOOST_TEST(fails_as(access->administer("plan", order::Lock{}, {}), ErrorKind::unavailable));

    const auto other = new_node(2);
    const auto policy =
        must(must(other->privacy({})).access->open_room("plan", store->info(), false)).policy;
    BOOST_TEST((policy.is_protected && !policy.locked));
}

BOOST_FIXTURE_TEST_CASE(a_damaged_record_and_a_newer_room_are_named, Database) {
    must(open()->append(commit_after({}, "first")));
    database.sql("UPDATE hanji.state SET value = value || 'x'::bytea");
    BOOST_TEST(fails_with(open()->state(), "the record 'last' is damaged"));
    database.sql("UPDATE hanji.rooms SET format = 99");
    BOOST_TEST(fails_with(catalog->follow("plan", false), "newer Hanji (format 99"));
}

BOOST_AUTO_TEST_SUITE_END()
