#include "common/log/stats_codec.hpp"

#include "common/log/compressed_message.hpp"
#include "common/text/names.hpp"
#include "proto/stats.pb.h"

namespace hanji {
namespace {

using Record = PlaneStats::Record;

void encode(const EditStats::Activity& activity, proto::Stats::Activity& message) {
    for (std::chrono::sys_seconds before; const auto& [second, edits] : activity) {
        message.add_seconds((second - std::exchange(before, second)).count());
        message.add_edits(edits);
    }
}

void encode(Point tile, std::span<const Record> records, proto::Stats::Tile& message) {
    message.set_column(tile.x);
    message.set_row(tile.y);
    for (auto run = records.begin(); run != records.end();) {
        const auto end = std::find_if(run, records.end(), [&](Record it) { return it != *run; });
        message.add_records(
            static_cast<std::uint32_t>(records.size() == 1 ? whole_tile.area() : end - run));
        message.add_records(run->changes);
        message.add_records(run->author);
        run = end;
    }
}

/// Takes the fields of a proto::Stats one by one.
class StatsReader {
public:
    Result<> take(proto::Stats& part) {
        if (part.has_picture()) {
            HANJI_ASSIGN(moment_, take_checkpoint(*part.mutable_picture()).unpack(pool_));
        }
        for (const proto::Stats::Author& author : part.authors()) {
            HANJI_TRY(check_person_name(author.name()));
            authors_.push_back({author.name(), author.edits(), author.cells_changed()});
        }
        if (part.has_activity()) return take(part.activity());
        if (!part.planes().empty()) return take(*part.mutable_planes(0));
        return part.tiles().empty() ? Result<>() : take(part.tiles(0));
    }

    EditStats finish(Seq seq) && {
        planes_.try_emplace(main_plane);
        return {seq, std::move(moment_.artwork), std::move(authors_), std::move(activity_),
                std::move(planes_)};
    }

private:
    Result<> take(const proto::Stats::Activity& message) {
        constexpr std::int64_t latest_second = to_ms(latest_entry_time) / 1000;
        if (message.seconds_size() != message.edits_size()) return fail("a time is missing");
        activity_.reserve(message.seconds_size());
        std::int64_t second = 0;
        for (int index = 0; index < message.seconds_size(); ++index) {
            const std::int64_t step = message.seconds(index);
            if (step < 0 || step > latest_second - second || message.edits(index) == 0)
                return fail("a time is out of range");
            activity_.emplace_hint(activity_.end(), std::chrono::seconds(second += step),
                                   message.edits(index));
        }
        return {};
    }

    Result<> take(proto::Stats::Plane& message) {
        const PlaneId id{message.layer(), message.frame()};
        Canvas cells = moment_.artwork.plane(id);
        if (message.has_cells()) {
            HANJI_ASSIGN(const Moment own, take_checkpoint(*message.mutable_cells()).unpack(pool_));
            cells = own.canvas();
        }
        plane_ = &(planes_[id] = PlaneStats(std::move(cells), message.total_changes()));
        return {};
    }

    Result<> take(const proto::Stats::Tile& message) {
        const auto& numbers = message.records();
        std::vector<Record> records;
        for (int at = 0; at + 2 < numbers.size(); at += 3) {
            if (numbers[at] > whole_tile.area() - records.size() ||
                numbers[at + 2] > authors_.size())
                return fail("a record is out of range");
            records.insert(records.end(), numbers[at], {numbers[at + 1], numbers[at + 2]});
        }
        if (plane_ == nullptr || std::ssize(records) != whole_tile.area() ||
            message.column() >= max_tiles_a_side || message.row() >= max_tiles_a_side)
            return fail("a tile is out of range");
        if (numbers.size() == 3) records = std::vector{records.front()};
        plane_->set_records({static_cast<int>(message.column()), static_cast<int>(message.row())},
                            std::move(records));
        return {};
    }

    TilePool pool_;
    Moment moment_;
    std::vector<EditStats::Author> authors_;
    EditStats::Activity activity_;
    std::map<PlaneId, PlaneStats> planes_;
    PlaneStats* plane_ = nullptr;
};

}  // namespace

PackedStats pack(const EditStats& stats) {
    MessageCompressor compressor;
    proto::Stats part;
    const auto add_part = [&] {
        compressor.add(part);
        part.Clear();
    };
    encode(Checkpoint::of({stats.artwork()}, stats.seq()), *part.mutable_picture());
    for (const auto& [name, edits, cells_changed] : stats.authors()) {
        proto::Stats::Author& author = *part.add_authors();
        author.set_name(name);
        author.set_edits(edits);
        author.set_cells_changed(cells_changed);
    }
    encode(stats.edits_by_second(), *part.mutable_activity());
    add_part();
    for (const auto& [id, counted] : stats.planes()) {
        proto::Stats::Plane& plane = *part.add_planes();
        plane.set_layer(id.layer);
        plane.set_frame(id.frame);
        plane.set_total_changes(counted.total_changes());
        if (counted.canvas() != stats.artwork().plane(id))
            encode(Checkpoint::of({Artwork(counted.canvas())}, 0), *plane.mutable_cells());
        add_part();
        for (const auto& [tile, records] : counted.records()) {
            encode(tile, *records, *part.add_tiles());
            add_part();
        }
    }
    return {stats.seq(), std::move(compressor).finish()};
}

Result<EditStats> unpack(const PackedStats& packed) {
    StatsReader reader;
    proto::Stats part;
    HANJI_TRY(read_compressed(packed.bytes, part, [&] { return reader.take(part); }));
    return std::move(reader).finish(packed.seq);
}

Result<PackedStats> pack_stats_at(Archive& archive, Seq last) {
    EditStats stats;
    HANJI_TRY(stats.extend(archive, last));
    return pack(stats);
}

}  // namespace hanji
