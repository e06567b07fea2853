#pragma once

#include <unordered_map>

#include "common/base/result.hpp"
#include "server/history/room_writes.hpp"
#include "server/history/steps.hpp"
#include "server/memory/memory_account.hpp"

namespace hanji::server {

/// How far back undo reaches: whichever of the two is less.
struct UndoWindow {
    std::size_t steps = 1'000'000;
    std::size_t bytes = std::size_t{256} << 20;
};

/// Keeps a room's picture by one rule: a cell or a setting shows the newest write whose step is
/// live, and with none it shows the base. Cells take their writes along when they are moved. Does
/// no I/O.
///
/// Each call of set_up(), write(), note() and a successful undo() or redo() is one entry of the
/// log. They complete the Entry that they are given, whose author must be set.
class History {
public:
    /// To reopen a room, pass the picture at its newest entry, and then replay() every entry that
    /// comes after the base.
    explicit History(UndoWindow window = {}, RoomBase base = {}, Artwork artwork = {},
                     MemoryBudget* budget = nullptr);
    History(const History&) = delete;
    History& operator=(const History&) = delete;

    const Artwork& artwork() const { return artwork_; }
    const Canvas& canvas() const { return artwork_.canvas(); }
    Seq seq() const { return writes_.newest(); }
    RoomBase base() const { return writes_.base(); }
    Seq base_seq() const { return writes_.base_seq(); }
    /// Whether nobody has written or set up anything yet.
    bool is_untouched() const { return untouched_; }
    /// Roughly the memory that the window takes, and that all entries have taken which have left
    /// it.
    std::size_t weight() const { return writes_.weight() + steps_.size() * sizeof(Steps::Step); }
    std::size_t folded_weight() const { return folded_weight_; }
    /// Whether so many small entries may push a large one out of the window, which takes a while.
    bool has_slow_fold_ahead(std::size_t entries = 1) const;
    /// The room's account. Whoever calls write() reserves what that needs.
    MemoryAccount& memory() { return memory_; }

    /// Applies the entry's diff to an untouched room, without making a step.
    void set_up(Entry& entry);
    /// Applies the entry's diff to a plain picture, as a part of `step` if that is still open, else
    /// as a new step.
    void write(Entry& entry, Seq step = 0);
    /// Makes a step of each dot, for the author of the newest entry, which must have begun one.
    void write(const DotRun& run);
    /// As the first write(), for a picture that need not be plain. The entry's diff comes from the
    /// change.
    void write(Entry& entry, ArtworkChange change, Seq step = 0);
    /// Switches a step. The entry's diff becomes the cells that changed; it is empty when later
    /// steps cover all of it.
    ///
    /// If that would damage later work it fails, but still makes an entry: a note whose
    /// `passed_step` keeps the step from blocking the older ones. If memory is short it fails
    /// without an entry.
    Result<> undo(Entry& entry, UndoScope scope);
    Result<> redo(Entry& entry, UndoScope scope);
    void note(Entry& entry);
    /// Makes the command follow the cells that have been moved since its sender last looked.
    void follow_others(Command& command, PlaneId plane, const std::string& author) const;
    /// Whether the author's own undo, or redo, would switch a step that reaches the whole room.
    bool next_step_reaches_room(Verb direction, const std::string& author);

    /// Takes in a stored entry, leaving the canvas alone.
    void replay(const Entry& entry);
    /// Narrows the window to its limits. Call it after the last replay().
    void fold_old_entries();
    /// Takes in an entry of another room as the next of this one.
    void adopt(const Entry& entry);

private:
    void finish(Entry& entry, Effect effect, Seq step);

    void add_to_step(Entry& entry, Seq step);
    Result<> switch_step(Entry& entry, Steps::Step& step, bool live);
    Result<ArtworkChange> switch_entries(std::span<const Seq> entries, bool live);
    void replay_switch(const Entry& entry);
    Steps::Step& step_of(Seq id);

    UndoWindow window_;
    Artwork artwork_;
    RoomWrites writes_;
    Steps steps_;
    bool untouched_;
    std::size_t folded_weight_ = 0;
    MemoryAccount memory_;
    /// For replay(): the steps that began before the base.
    std::unordered_map<Seq, Steps::Step> folded_steps_;
};

}  // namespace hanji::server
