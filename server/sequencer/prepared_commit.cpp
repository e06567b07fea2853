#include "server/sequencer/prepared_commit.hpp"

#include "server/sequencer/stored_base.hpp"

namespace hanji::server {
namespace {

/// Roughly the microseconds that encoding it takes.
std::size_t cost_of(const Canvas& canvas) {
    constexpr std::size_t uniform_tile = 2;
    constexpr std::size_t detailed_tile = 60;
    std::size_t cost = 0;
    for_each_point(canvas.tiles(), [&](Point which) {
        const Tile& tile = canvas.tile(which);
        cost += tile.is_uniform() ? uniform_tile : detailed_tile + tile.palette().size() / 4;
    });
    return cost;
}

std::size_t cost_of(const Base& base) {
    std::size_t cost = cost_of(base.cells);
    for (const auto& [id, remnant] : base.remnants) cost += cost_of(remnant.cells);
    return cost;
}

}  // namespace

bool Summaries::are_large() const {
    constexpr std::size_t most_cost = 3000;
    std::size_t cost = 0;
    if (checkpoint) {
        cost += cost_of(checkpoint->canvas());
        for (const auto& [id, plane] : checkpoint->artwork.stored_planes()) cost += cost_of(plane);
    }
    if (base) {
        cost += cost_of(base->main);
        for (const auto& [id, plane] : base->others) cost += cost_of(plane);
    }
    return cost > most_cost;
}

void Summaries::add_to(Commit& commit) const {
    if (checkpoint) {
        commit.checkpoint = Checkpoint::of(*checkpoint, checkpoint_seq);
        commit.checkpoint_is_provisional = checkpoint_is_provisional;
    }
    if (base) save_base(*base, commit);
}

bool PreparedCommit::is_large() const {
    constexpr std::size_t most_bytes = std::size_t{1} << 20;
    return commit.bytes() > most_bytes;
}

Result<Receipt> PreparedCommit::save_to(Store& store) && {
    summaries.add_to(commit);
    HANJI_TRY(store.append(commit));
    memory.clear();
    return Receipt{commit.batch ? packet_of(*std::move(commit.batch)) : nullptr,
                   commit.checkpoint ? commit.checkpoint->bytes.size() : 0, store.stored_bytes()};
}

}  // namespace hanji::server
