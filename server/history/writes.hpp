#pragma once

#include <deque>
#include <memory>
#include <set>
#include <vector>

#include "common/canvas/uncropped_canvas.hpp"
#include "server/history/patch_index.hpp"

namespace hanji::server {

/// The live writes up to entry `seq`, folded together.
struct Base : UncroppedCanvas {
    Seq seq = 0;
};

/// The writes of each entry in the undo window, lying on the base. It knows what they add up to:
/// a cell, the size and the blank each show their newest live write.
class Writes {
public:
    explicit Writes(Base base) : base_(std::move(base)) {}

    const Base& base() const { return base_; }
    Seq newest() const { return base_.seq + records_.size(); }
    /// Roughly the memory that the window takes.
    std::size_t weight() const { return weight_; }

    /// Adds the next entry, live. `previous` is the entry before it in its step, or 0.
    void append(const Diff& diff, Seq previous);
    /// Switches an entry and the earlier ones of its step on or off, and adds the cells that they
    /// write to `region`.
    void set_live(Seq last_entry, bool live, Region& region);
    /// Moves the oldest entry into the base.
    void fold_oldest();
    /// Replaces the base of a window that holds no writes, and counts that as the next entry.
    void start_from(const Canvas& canvas);

    Size size() const;
    const Cell& blank() const;
    /// `start`, with the cells of `mask` as the live writes leave them.
    Tile resolve(Point tile, TileMask mask, Tile start) const;

private:
    struct Record {
        /// Nearly all diffs are one fill, which needs no allocation here.
        Fill only_fill;
        std::unique_ptr<const Diff> diff;
        std::uint32_t distance_to_previous = 0;
        bool live = true;

        std::span<const Fill> fills() const;
        std::span<const Stencil> stencils() const;
        std::size_t weight() const {
            return sizeof(Record) + sizeof(Patch) + (diff ? diff->weight() : 0);
        }
    };

    Record& record(Seq seq) { return records_[seq - base_.seq - 1]; }
    const Record& record(Seq seq) const { return records_[seq - base_.seq - 1]; }
    void index(std::span<const Seq> entries, bool live);

    Base base_;
    std::deque<Record> records_;
    std::size_t weight_ = 0;
    // The live writes.
    PatchIndex patches_;
    std::set<Seq> sizes_;
    std::set<Seq> blanks_;
    std::vector<Patch> scratch_;
};

}  // namespace hanji::server
