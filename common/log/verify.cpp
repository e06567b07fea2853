#include "common/log/verify.hpp"

#include <limits>
#include <map>

#include "common/log/log_reader.hpp"

namespace hanji {
namespace {

/// For each checkpoint, the hash of its picture or why that cannot be read.
Result<std::map<Seq, Result<std::uint64_t>>> checkpoint_hashes(Archive& archive) {
    std::map<Seq, Result<std::uint64_t>> hashes;
    for (Seq limit = std::numeric_limits<std::int64_t>::max(); limit > 0;) {
        HANJI_ASSIGN(const std::optional<Checkpoint> checkpoint, archive.checkpoint_at(limit));
        if (!checkpoint || checkpoint->seq == 0 || checkpoint->seq > limit) break;
        hashes.emplace(checkpoint->seq, checkpoint->unpack().map(
                                            [](const Moment& it) { return it.artwork.hash(); }));
        limit = checkpoint->seq - 1;
    }
    return hashes;
}

}  // namespace

Result<Verified> verify(Archive& archive) {
    // Checkpoints first: if the room is live, the log then reaches at least as far as they do.
    HANJI_ASSIGN(const auto hashes, checkpoint_hashes(archive));
    HANJI_ASSIGN(Seq last, archive.last_seq());
    if (!hashes.empty()) last = std::max(last, hashes.rbegin()->first);

    Artwork artwork;
    auto next = hashes.begin();
    HANJI_TRY(for_each_entry(archive, 0, last, [&](const Entry& entry) -> Result<> {
        artwork.apply(entry.diff, entry.change.get());
        if (next == hashes.end() || next->first != entry.seq) return {};
        HANJI_ASSIGN(const std::uint64_t hash, (next++)->second);
        if (hash == artwork.hash()) return {};
        return fail(ErrorKind::damaged, "entry {} disagrees with the checkpoint taken there",
                    entry.seq);
    }));
    return Verified{last, hashes.size()};
}

}  // namespace hanji
