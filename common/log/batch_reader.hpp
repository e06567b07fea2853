#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "common/log/sealed.hpp"

namespace hanji {

/// Decodes the entries of a batch, one at a time. Errors name the entry. Reading many batches with
/// one reader saves allocations, and lets them share their tiles.
class BatchReader {
public:
    BatchReader();
    /// The pool must outlast it.
    explicit BatchReader(TilePool& pool);
    BatchReader(BatchReader&&) noexcept;
    BatchReader& operator=(BatchReader&&) noexcept;
    ~BatchReader();

    /// Checks the batch's checksum and shape, and goes to its start.
    Result<> open(const SealedBatch& batch);

    /// Fills `entry` with the next one, and returns false if there is none. With `touching`, it
    /// may skip entries that leave that cell alone.
    Result<bool> next(Entry& entry, std::optional<Point> touching = {});
    /// Draws the dots that come next, which is far quicker than making an entry of each.
    Result<> draw_dots(Artwork& artwork);

private:
    class Columns;

    std::unique_ptr<Columns> columns_;
};

/// Applies the batch. It calls `visit` for each entry but the dots, once that has been applied.
Result<> apply(const SealedBatch& batch, Moment& moment,
               const std::function<void(const Entry&)>& visit = {});

/// Calls `visit(Entry&)` for each entry of the batch, until it returns an error.
template <class Visit>
Result<> for_each_entry(const SealedBatch& batch, Visit visit) {
    BatchReader reader;
    HANJI_TRY(reader.open(batch));
    for (Entry entry;;) {
        HANJI_ASSIGN(const bool found, reader.next(entry));
        if (!found) return {};
        HANJI_TRY(visit(entry));
    }
}

}  // namespace hanji
