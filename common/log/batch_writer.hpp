#pragma once

#include <memory>

#include "common/log/footprint.hpp"
#include "common/log/sealed.hpp"

namespace hanji {

/// Encodes consecutive entries as a proto::Batch.
class BatchWriter {
public:
    /// The first entry will be the one after `start`.
    explicit BatchWriter(Position start);
    BatchWriter(BatchWriter&&) noexcept;
    BatchWriter& operator=(BatchWriter&&) noexcept;
    ~BatchWriter();

    void add(const Entry& entry);
    /// For an entry that is_dot(), and has the author and the time of the one before.
    void add_next_dot(const Entry& entry);

    std::size_t entry_count() const { return entry_count_; }
    /// About the size that the batch will have.
    std::size_t bytes() const { return bytes_; }
    const Footprint& footprint() const { return footprint_; }
    /// The oldest that can hold its entries.
    RoomFormat format() const { return format_; }
    Position start() const { return start_; }

    /// Ends the batch, which must not be empty, and starts the next.
    SealedBatch seal();

private:
    struct Columns;

    void add_to_run(const Entry& entry);
    void add_dot(const Entry& entry);
    void add_detail(const Entry& entry);
    void add_stencils(const Diff& diff);
    void add_to_footprint(const Entry& entry);

    Position start_;
    std::unique_ptr<Columns> columns_;
    Footprint footprint_;
    std::size_t entry_count_ = 0;
    std::size_t bytes_ = 0;
    RoomFormat format_ = RoomFormat::cells;
};

}  // namespace hanji
