#pragma once

#include <optional>
#include <vector>

#include "common/log/sealed.hpp"

namespace hanji {

/// What is known of a room besides its log.
struct RoomInfo {
    /// Tells this room from any other, but not from a copy of its file.
    std::uint64_t id = 0;
    /// The id of the room that it was forked from or restored over, or 0.
    std::uint64_t source_id = 0;
    /// Not empty if edits that were acknowledged may be missing from the log.
    std::string warning;
};

/// The EditStats of the log up to an entry, compressed.
struct PackedStats {
    Seq seq = 0;
    std::string bytes;
};

/// Reads a room's durable log, which may grow meanwhile. Any thread may call it.
class Archive {
public:
    /// batches() stops once it has this many bytes, or this many batches.
    static constexpr std::size_t page_bytes = std::size_t{256} * 1024;
    static constexpr std::size_t page_batches = 2048;

    Archive() = default;
    Archive(const Archive&) = delete;
    Archive& operator=(const Archive&) = delete;
    virtual ~Archive() = default;

    virtual RoomInfo info() = 0;
    virtual Result<Seq> last_seq() = 0;

    /// A page of batches in order, from the one that holds the entry after `after`; none at the end
    /// of the log. With `touching`, batches that leave that cell alone may be left out.
    virtual Result<std::vector<SealedBatch>> batches(Seq after, std::optional<Point> touching) = 0;

    /// The newest checkpoint at or before `seq`.
    virtual Result<std::optional<Checkpoint>> checkpoint_at(Seq seq) = 0;

    /// Ready-made statistics up to `seq` or an earlier entry, if any, to save reading the log.
    virtual std::optional<PackedStats> stats_at(Seq /*seq*/) { return std::nullopt; }
};

/// Passes every call on, for a class that changes one of them.
class ForwardingArchive : public Archive {
public:
    explicit ForwardingArchive(Archive& inner) : inner_(inner) {}

    RoomInfo info() override { return inner_.info(); }
    Result<Seq> last_seq() override { return inner_.last_seq(); }
    Result<std::vector<SealedBatch>> batches(Seq after, std::optional<Point> touching) override {
        return inner_.batches(after, touching);
    }
    Result<std::optional<Checkpoint>> checkpoint_at(Seq seq) override {
        return inner_.checkpoint_at(seq);
    }
    std::optional<PackedStats> stats_at(Seq seq) override { return inner_.stats_at(seq); }

private:
    Archive& inner_;
};

}  // namespace hanji
