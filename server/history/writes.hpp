#pragma once

#include <deque>
#include <memory>
#include <ranges>
#include <set>
#include <vector>

#include "common/base/block_deque.hpp"
#include "common/canvas/dot_run.hpp"
#include "server/history/base.hpp"
#include "server/history/patch_index.hpp"

namespace hanji::server {

/// A stage in the undo window.
struct LoggedStage {
    StageId id;
    Stage stage;
    std::string author;
    /// Its patches follow one another from here: carries, what it restores, fills and stencils.
    std::size_t first_piece = 0;
    std::vector<StageId> reversed_by;

    std::size_t piece_count() const {
        return stage.carries.size() + stage.restored.size() + stage.writes.fills.size() +
               stage.writes.stencils.size();
    }
    /// The patches that are older than these lie beneath it, or are it and those beneath.
    Patch bottom() const { return {id.seq, first_piece}; }
    Patch top() const { return {id.seq, first_piece + piece_count()}; }
};

/// An entry that set the size, and the size that it found.
struct Resizing {
    Seq entry = 0;
    Size from;
};

/// The writes to one plane in the undo window, lying on the base. It knows what they add up to:
/// a cell, the size and the blank each show their newest live write, and a cell that was carried
/// shows what lies beneath the carry where it came from.
class Writes {
public:
    using Stages = std::ranges::subrange<std::deque<LoggedStage>::const_iterator>;

    /// It takes every entry of the log.
    explicit Writes(Base base) : base_(std::move(base)), next_(base_.seq + 1) {}
    /// It takes only some, each after skip_to().
    static Writes sparse(Base base);
    void skip_to(Seq next) { next_ = next; }

    const Base& base() const { return base_; }
    Seq newest() const { return next_ - 1; }
    /// Roughly the memory that the window takes.
    std::size_t weight() const { return weight_; }

    /// Adds the next entry, live. `previous` is the entry before it in its step, or 0. The diff of
    /// an undo or redo is no write.
    void append(const Entry& entry, const Diff& diff, const Rearrangement* rearrangement,
                Seq previous);
    /// Adds an entry for each dot, which is the first of its step. It must not be sparse.
    void append(const DotRun& run);
    void append_empty();
    // These change the newest entry, which must have no ordinary writes.
    Result<> add_stage(Stage stage, const std::string& author = {});
    void set_floor(Size at_least);
    void clear_newest();
    /// Takes it back altogether, once it has been cleared.
    void drop_newest();

    /// An entry and the earlier ones of its step, oldest first.
    std::vector<Seq> entries_of_step(Seq last_entry) const;
    /// Switches entries on or off, which must be in order. Adds the cells that may have changed to
    /// `region`, wherever they have been carried.
    void set_live(std::span<const Seq> entries, bool live, Region* region);
    /// Switches only the least size that an entry asks for.
    void set_floor_live(Seq seq, bool live);

    /// Whether that many of the oldest entries are one fill at most, which is folded in no time.
    bool are_oldest_small(std::size_t count) const;
    /// Moves the oldest entry into the base.
    void fold_oldest();
    /// Adds the next entry straight to the base of an empty window. It may have no writes.
    void fold_next(const Diff* diff);

    /// That stage and the later ones.
    Stages stages_from(StageId first) const;
    /// Null if it is not in the window.
    const LoggedStage* find(StageId id) const;

    /// Whether no later stage or live write lies on it, anywhere.
    bool is_on_top(const LoggedStage& logged) const;
    /// Whether a live entry after that one has drawn anything, though it may be covered by now.
    bool has_drawing_after(Seq seq) const;
    /// The first of these entries that set the size.
    std::optional<Resizing> resizing_among(std::span<const Seq> entries) const;
    /// The cells of `mask` that lay beyond the canvas before it, and that nothing live has been
    /// written on or carried to since.
    TileMask hidden_before(const Resizing& resizing, Point tile, TileMask mask) const;

    Size size() const;
    const Cell& blank() const;
    /// `start`, with the cells of `mask` as the live writes that are older than `below` leave them.
    Tile resolve(Point tile, const TileMask& mask, Tile start,
                 std::optional<Patch> below = {}) const;
    /// Resolves the cells of `region` that are on `canvas`.
    void read(const Region& region, Canvas& canvas, std::optional<Patch> below = {}) const;

private:
    friend class Resolver;

    struct Record {
        Record() = default;
        Record(Rect area, const Cell& cell) : only_fill{area, cell} {}

        /// Nearly all diffs are one fill, which needs no allocation here.
        Fill only_fill;
        std::unique_ptr<const Diff> diff;
        std::uint32_t distance_to_previous = 0;
        /// The pieces of its stages, which come before those of its ordinary writes.
        std::uint32_t stage_pieces : 31 = 0;
        std::uint32_t live : 1 = 1;

        std::span<const Fill> fills() const;
        std::span<const Stencil> stencils() const;
        std::size_t weight() const {
            return sizeof(Record) + sizeof(Patch) + (diff ? diff->weight() : 0);
        }
    };

    struct Floor {
        Size size;
        bool live = true;
    };

    std::size_t place_of(Seq seq) const {
        return seqs_ ? std::ranges::lower_bound(*seqs_, seq) - seqs_->begin() : seq - base_.seq - 1;
    }
    Record& record(Seq seq) { return records_[place_of(seq)]; }
    const Record& record(Seq seq) const { return records_[place_of(seq)]; }
    void set_writes(const Diff& diff, bool keeps_size);
    /// Calls `visit(Patch)` for each of the entry's ordinary writes, in order.
    template <class Visit>
    static void for_each_patch(Seq seq, const Record& written, Visit visit);
    void set_layout_live(Seq seq, const Record& written, bool live);
    /// Null if it is not in the window.
    LoggedStage* find_to_change(StageId id);
    void spread(Region& region, Seq after) const;

    Base base_;
    Seq next_;
    BlockDeque<Record> records_;
    /// If it is sparse, the entry of each record.
    std::optional<std::deque<Seq>> seqs_;
    std::deque<LoggedStage> logged_;
    /// Those of them that insert or delete a row or column.
    std::deque<const LoggedStage*> lines_;
    std::map<Seq, Floor> floors_;
    std::map<Seq, Size> sizes_before_;
    std::size_t weight_ = 0;
    PatchIndex patches_;
    // The live entries that set the size, and the blank.
    std::set<Seq> sizes_;
    std::set<Seq> blanks_;
};

}  // namespace hanji::server
