#include "server/postgres/owned_room.hpp"

#include "common/base/allocation_watch.hpp"
#include "common/text/unicode.hpp"

namespace hanji::server::postgres {
namespace {

/// About what a row takes besides its bytes, with its index.
constexpr std::size_t row_bytes = 120;

auto fenced() {
    return fail(ErrorKind::fenced, "another node has taken the room");
}

/// A commit as one statement, so that an owner which freezes holds no lock. Each part does nothing
/// unless the first, `room`, has returned a row.
class CommitStatement {
public:
    /// Each {} in `sql` stands for one of the values.
    template <class... Values>
    void add(std::string_view sql, Values... values) {
        // The braces make the order that of the arguments.
        const std::tuple places{place_of(std::move(values))...};
        text_ += std::apply(
            [&](const auto&... place) { return fmt::format(fmt::runtime(sql), place...); }, places);
    }

    Result<Rows> run(Pool& pool) const { return pool.run(text_, values_); }

private:
    std::string place_of(Value value) {
        values_.push_back(std::move(value));
        return fmt::format("${}", values_.size());
    }

    std::string text_;
    std::vector<Value> values_;
};

void add_batch(CommitStatement& statement, const SealedBatch& batch, const Footprint& footprint) {
    const Rect& box = footprint.bounds;
    statement.add(
        ", batch AS (INSERT INTO hanji.batches SELECT id, {}, {}, {}, {}, {}, {}, {}, {}, {}, {} "
        "FROM room)",
        batch.after.seq, footprint.blocks, batch.before.checksum, batch.after.checksum,
        batch.after.seq - batch.before.seq, box.left, box.top, box.right, box.bottom,
        Value::of_bytes(batch.bytes));
}

void add_checkpoint(CommitStatement& statement, const Checkpoint& checkpoint, bool is_provisional) {
    statement.add(R"(,
        replaced AS (
            DELETE FROM hanji.checkpoints
            WHERE room = (SELECT id FROM room) AND provisional AND seq < {0}),
        checkpoint AS (
            INSERT INTO hanji.checkpoints SELECT id, {0}, {1}, {2} = 1, {3} FROM room
            ON CONFLICT DO NOTHING))",
                  checkpoint.seq, checkpoint.hash, is_provisional,
                  Value::of_bytes(checkpoint.bytes));
}

void add_state(CommitStatement& statement, const Commit& commit) {
    std::vector<std::string> keys;
    std::vector<std::string> values;
    std::vector<std::string> erased;
    for (const auto& [key, value] : commit.state) {
        (value ? keys : erased).push_back(key);
        if (value) values.push_back(with_checksum(key, *value));
    }
    if (!keys.empty()) {
        statement.add(R"(,
            changed AS (
                INSERT INTO hanji.state SELECT id, unnest({}), unnest({}) FROM room
                ON CONFLICT (room, key) DO UPDATE SET value = excluded.value))",
                      Value::of_array(keys), Value::of_array(values));
    }
    if (!erased.empty()) {
        statement.add(
            ", erased AS (DELETE FROM hanji.state WHERE room = (SELECT id FROM room) AND key = ANY "
            "({}))",
            Value::of_array(erased));
    }
}

}  // namespace

OwnedRoom::OwnedRoom(Pool& pool, Lease& lease, RoomInfo info, std::function<void()> released)
    : pool_(pool),
      lease_(lease),
      released_(std::move(released)),
      log_(pool, std::move(info)),
      id_(log_.info().id) {}

Result<std::unique_ptr<Store>> OwnedRoom::acquire(Pool& pool, Lease& lease, RoomInfo info,
                                                  std::function<void()> released) {
    auto room = std::make_unique<OwnedRoom>(pool, lease, std::move(info), std::move(released));
    HANJI_TRY(room->take());
    return room;
}

Result<> OwnedRoom::take() {
    HANJI_ASSIGN(node_, lease_.node());
    // This waits for a commit that is under way, and returns the room as that has left it. After
    // such a wait only the row is checked again, so the epoch tells if another node was quicker.
    HANJI_ASSIGN(const Rows rows, pool_.run(R"(
        UPDATE hanji.rooms SET owner = $2, epoch = epoch + 1
        WHERE id = $1 AND epoch = (SELECT epoch FROM hanji.rooms WHERE id = $1) AND
            EXISTS (SELECT FROM hanji.live_nodes WHERE id = $2) AND
            NOT EXISTS (SELECT FROM hanji.live_nodes WHERE id = rooms.owner AND id <> $2)
        RETURNING epoch, last_seq, log_bytes)",
                                            {id_, node_}));
    if (rows.empty()) return fail(ErrorKind::locked, "another node has the room");
    acquired_ = Lease::Clock::now();
    epoch_ = rows[0].number(0);
    last_seq_ = rows[0].number(1);
    log_bytes_ = rows[0].number(2);
    return {};
}

OwnedRoom::~OwnedRoom() {
    // If this fails, the room is freed with the lease, or acquired again by this node.
    if (epoch_ != 0 && check_in_place()) {
        std::ignore = pool_.run(
            "UPDATE hanji.rooms SET owner = NULL WHERE id = $1 AND owner = $2 AND epoch = $3",
            {id_, node_, epoch_});
    }
    released_();
}

void OwnedRoom::count_state(const std::string& key, std::size_t bytes) {
    state_bytes_ += bytes - std::exchange(bytes_of_key_[key], bytes);
    if (bytes == 0) bytes_of_key_.erase(key);
}

Result<StoredState> OwnedRoom::state() {
    HANJI_ASSIGN(const Rows rows, pool_.run(R"(
        SELECT key, value FROM hanji.rooms LEFT JOIN hanji.state ON room = id
        WHERE id = $1 AND owner = $2 AND epoch = $3)",
                                            {id_, node_, epoch_}));
    if (rows.empty()) return fenced();
    StoredState state;
    for (int index = 0; index < rows.size() && !rows[index].is_null(0); ++index) {
        const std::string key(rows[index].bytes(0));
        const auto value = without_checksum(key, rows[index].bytes(1));
        if (!value)
            return fail(ErrorKind::damaged, "the record {} is damaged", quoted_excerpt(key));
        AllocationWatch::announce(value->size());
        state.emplace(key, *value);
        count_state(key, value->size() + row_bytes);
    }
    return state;
}

Result<> OwnedRoom::append(const Commit& commit) {
    const Seq last = commit.batch ? commit.batch->after.seq : commit.after;
    // A provisional checkpoint is not counted, since the next one replaces it.
    const bool keeps_checkpoint = commit.checkpoint && !commit.checkpoint_is_provisional;
    const std::size_t growth = (commit.batch ? commit.batch->bytes.size() + row_bytes : 0) +
                               (keeps_checkpoint ? commit.checkpoint->bytes.size() + row_bytes : 0);
    CommitStatement statement;
    statement.add(R"(
        WITH room AS (
            UPDATE hanji.rooms
            SET last_seq = {}, log_bytes = log_bytes + {}, format = greatest(format, {})
            WHERE id = {} AND owner = {} AND epoch = {} AND last_seq = {} RETURNING id))",
                  last, growth, static_cast<int>(commit.format), id_, node_, epoch_, commit.after);
    if (commit.batch) add_batch(statement, *commit.batch, commit.footprint);
    if (commit.checkpoint)
        add_checkpoint(statement, *commit.checkpoint, commit.checkpoint_is_provisional);
    add_state(statement, commit);
    statement.add(" SELECT FROM room");

    const auto rows = statement.run(pool_);
    // Only a commit that is too large will never go through. Any other may, under the next owner.
    if (!rows && rows.error().kind == ErrorKind::full) return fail(rows.error());
    if (!rows) return fail(ErrorKind::unavailable, "{}", rows.error().message);
    if (rows->empty()) return fenced();
    last_seq_ = last;
    log_bytes_ += growth;
    for (const auto& [key, value] : commit.state)
        count_state(key, value ? value->size() + row_bytes : 0);
    return {};
}

}  // namespace hanji::server::postgres
