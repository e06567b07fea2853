#include "server/sqlite/footprint_packs.hpp"

#include "common/log/footprint.hpp"
#include "common/log/sealed.hpp"
#include "common/wire/packets.hpp"
#include "proto/store.pb.h"

namespace hanji::server {
namespace {

using Row = Database::Row;

constexpr int sides = 4;

Footprint footprint_at(const proto::FootprintPack& pack, int index) {
    const auto side = [&](int which) { return pack.sides(index * sides + which); };
    return {{side(0), side(1), side(2), side(3)}, pack.blocks(index)};
}

bool is_whole(const proto::FootprintPack& pack) {
    return pack.blocks_size() == pack.distances_size() &&
           pack.sides_size() / sides == pack.distances_size();
}

}  // namespace

Result<std::uint64_t> count_unpacked_batches(Database& database) {
    return database.number(
        "SELECT count(*) FROM batches WHERE last_seq > (SELECT ifnull(max(last_seq), 0) FROM "
        "packs)");
}

Result<> pack_footprints(Database& database) {
    HANJI_ASSIGN(Seq last, database.number("SELECT max(last_seq) FROM packs"));
    proto::FootprintPack pack;
    pack.set_after(last);
    HANJI_TRY(database.run(
        "SELECT x1, y1, x2, y2, blocks, last_seq FROM batches WHERE last_seq > ? ORDER BY last_seq",
        {last}, [&](const Row& row) {
            for (int side = 0; side < sides; ++side)
                pack.add_sides(static_cast<std::int32_t>(row.number(side)));
            pack.add_blocks(row.number(sides));
            const Seq seq = row.number(sides + 1);
            pack.add_distances(seq - std::exchange(last, seq));
            return true;
        }));
    const std::string bytes = pack.SerializeAsString();
    return database.run("INSERT OR IGNORE INTO packs VALUES (?, ?, ?)",
                        {last, checksum_of(bytes, last), Database::Blob{bytes}});
}

Seq search_packs(Database& database, Seq after, Point place,
                 const std::function<bool(Seq)>& visit) {
    proto::FootprintPack pack;
    const auto search = [&](const Row& row) {
        if (row.number(1) != checksum_of(row.bytes(2), row.number(0)) ||
            !parse_message(row.bytes(2), pack) || !is_whole(pack) || pack.after() > after) {
            return false;
        }
        Seq seq = pack.after();
        for (int index = 0; index < pack.distances_size(); ++index) {
            seq += pack.distances(index);
            if (seq <= after) continue;
            after = seq;
            if (footprint_at(pack, index).may_contain(place) && !visit(seq)) return false;
        }
        return true;
    };
    // The batches have everything that a pack has, so failing here only makes the search slower.
    std::ignore = database.run(
        "SELECT last_seq, checksum, footprints FROM packs WHERE last_seq > ? ORDER BY last_seq",
        {after}, search);
    return after;
}

}  // namespace hanji::server
