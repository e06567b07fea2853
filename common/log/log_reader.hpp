#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "common/log/archive.hpp"
#include "common/log/batch_reader.hpp"

namespace hanji {

/// Walks an archive entry by entry. It stops at damage or a gap, and never skips one.
class LogReader {
public:
    /// Starts at the entry after `after`. With `touching`, it may skip entries that do not write
    /// to that cell.
    LogReader(Archive& archive, Seq after, std::optional<Point> touching = {});
    /// Its tiles come from `pool`, which must outlast it.
    LogReader(Archive& archive, Seq after, TilePool& pool);

    /// The next entry, valid until the next call, or null at the log's present end.
    Result<const Entry*> next();

private:
    Result<bool> open_next_batch();

    Archive* archive_;
    Seq after_;
    std::optional<Point> touching_;
    std::optional<Position> position_;
    std::vector<SealedBatch> page_;
    std::size_t batches_read_ = 0;
    BatchReader batch_;
    Entry entry_;
};

/// Visits the entries with after < SEQ <= last, all of which must exist.
Result<> for_each_entry(Archive& archive, Seq after, Seq last,
                        const std::function<Result<>(const Entry&)>& visit);
Result<> for_each_entry(Archive& archive, Seq after, Seq last, TilePool& pool,
                        const std::function<Result<>(const Entry&)>& visit);

/// The room after entry `seq`, by way of the checkpoint before it. The error for a SEQ beyond the
/// log says which exist.
Result<Moment> moment_at(Archive& archive, Seq seq);
Result<Moment> moment_at(Archive& archive, Seq seq, TilePool& pool);
Result<Canvas> canvas_at(Archive& archive, Seq seq);

}  // namespace hanji
