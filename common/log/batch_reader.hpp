#pragma once

#include <memory>
#include <optional>

#include "common/log/sealed.hpp"

namespace hanji {

/// Decodes the entries of a batch, one at a time. Errors name the entry.
class BatchReader {
public:
    /// Checks the batch's checksum and shape.
    static Result<BatchReader> open(const SealedBatch& batch);
    BatchReader(BatchReader&&) noexcept;
    BatchReader& operator=(BatchReader&&) noexcept;
    ~BatchReader();

    /// Fills `entry` with the next one, and returns false if there is none. With `touching`, it
    /// may skip entries that leave that cell alone.
    Result<bool> next(Entry& entry, std::optional<Point> touching = {});

private:
    class Columns;
    explicit BatchReader(std::unique_ptr<Columns> columns);

    std::unique_ptr<Columns> columns_;
};

}  // namespace hanji
