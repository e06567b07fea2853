#pragma once

#include <memory>

#include "common/canvas/dot_run.hpp"
#include "common/log/footprint.hpp"
#include "common/log/sealed.hpp"

namespace hanji {

/// Encodes consecutive entries as a proto::Batch.
class BatchWriter {
public:
    static constexpr std::size_t usual_dot_bytes = 6;

    /// The first entry will be the one after `start`.
    explicit BatchWriter(Position start);
    BatchWriter(BatchWriter&&) noexcept;
    BatchWriter& operator=(BatchWriter&&) noexcept;
    ~BatchWriter();

    void add(const Entry& entry);
    /// Adds a `put` for each, as a step of its own, with the author and time of the entry before.
    void add(const DotRun& run);

    std::size_t entry_count() const { return entry_count_; }
    /// About the size that the batch will have.
    std::size_t bytes() const { return bytes_; }
    const Footprint& footprint() const { return footprint_; }
    /// The oldest format that can hold its entries.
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
