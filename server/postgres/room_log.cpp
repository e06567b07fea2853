#include "server/postgres/room_log.hpp"

#include <boost/endian/conversion.hpp>

#include "common/base/allocation_watch.hpp"
#include "common/log/footprint.hpp"
#include "server/store/storable.hpp"
#include "server/store/stored_stats.hpp"

namespace hanji::server::postgres {
namespace {

constexpr std::size_t checksum_bytes = 8;

std::string copy_of(std::string_view bytes) {
    AllocationWatch::announce(bytes.size());
    return std::string(bytes);
}

}  // namespace

std::string with_checksum(std::string_view key, std::string_view value) {
    std::string bytes(checksum_bytes, '\0');
    boost::endian::store_big_u64(reinterpret_cast<unsigned char*>(bytes.data()),
                                 state_checksum(key, value));
    return bytes += value;
}

std::optional<std::string_view> without_checksum(std::string_view key, std::string_view stored) {
    if (stored.size() < checksum_bytes) return std::nullopt;
    const std::uint64_t checksum =
        boost::endian::load_big_u64(reinterpret_cast<const unsigned char*>(stored.data()));
    const std::string_view value = stored.substr(checksum_bytes);
    if (checksum != state_checksum(key, value)) return std::nullopt;
    return value;
}

Result<Seq> RoomLog::last_seq() {
    HANJI_ASSIGN(const Rows rows,
                 pool_.run("SELECT last_seq FROM hanji.rooms WHERE id = $1", {info_.id}));
    if (rows.empty()) return fail(ErrorKind::missing, "the room has been removed");
    return rows[0].number(0);
}

Result<std::vector<SealedBatch>> RoomLog::batches_up_to(Seq last, Seq after,
                                                        std::optional<Point> touching) {
    // The length of a large value is known without reading it.
    static const std::string sql = fmt::format(R"(
        SELECT last_seq, entries, previous, checksum, batch FROM (
            SELECT *, sum(length(batch)) OVER (ORDER BY last_seq ROWS UNBOUNDED PRECEDING) AS bytes
            FROM hanji.batches
            WHERE room = $1 AND last_seq > $2 AND last_seq <= $3 AND
                ($4 = 0 OR (blocks & $4 <> 0 AND x1 <= $5 AND $5 < x2 AND y1 <= $6 AND $6 < y2))
            ORDER BY last_seq LIMIT {}) AS page
        WHERE bytes - length(batch) < {} ORDER BY last_seq)",
                                               page_batches, page_bytes);
    const Point cell = touching.value_or(Point{});
    const std::array<Value, 6> values = {
        info_.id,       storable(after),
        storable(last), touching ? Footprint::blocks_of(Rect::at(cell)) : 0,
        cell.x,         cell.y};
    // A cell's history may search the whole log before it finds a row.
    HANJI_ASSIGN(const Rows rows,
                 pool_.run(sql, values, Connection::usual_patience * (touching ? 10 : 1)));
    std::vector<SealedBatch> page;
    for (int index = 0; index < rows.size(); ++index) {
        const Rows::Row row = rows[index];
        page.push_back({{row.number(0) - row.number(1), row.number(2)},
                        {row.number(0), row.number(3)},
                        copy_of(row.bytes(4))});
    }
    return page;
}

Result<std::optional<Checkpoint>> RoomLog::checkpoint_at(Seq seq) {
    HANJI_ASSIGN(const Rows rows, pool_.run(R"(
        SELECT seq, hash, moment FROM hanji.checkpoints WHERE room = $1 AND seq <= $2
        ORDER BY seq DESC LIMIT 1)",
                                            {info_.id, storable(seq)}));
    if (rows.empty()) return std::nullopt;
    return Checkpoint{rows[0].number(0), rows[0].number(1), copy_of(rows[0].bytes(2))};
}

std::optional<PackedStats> RoomLog::stats_at(Seq seq) {
    const auto rows = pool_.run("SELECT value FROM hanji.state WHERE room = $1 AND key = $2",
                                {info_.id, std::string(stats_key)});
    if (!rows || rows->empty()) return std::nullopt;
    const auto value = without_checksum(stats_key, (*rows)[0].bytes(0));
    return value ? load_stats(*value, seq) : std::nullopt;
}

}  // namespace hanji::server::postgres
