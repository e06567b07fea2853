#pragma once

#include <unordered_map>

#include "common/base/result.hpp"
#include "server/history/steps.hpp"
#include "server/history/writes.hpp"

namespace hanji::server {

/// How far back undo reaches: whichever of the two is less.
struct UndoWindow {
    std::size_t steps = 1'000'000;
    std::size_t bytes = std::size_t{256} << 20;
};

/// Keeps a room's canvas by one rule: a cell shows the newest write whose step is live, and with
/// none it shows the base. Cells take their writes along when they are moved. Does no I/O.
///
/// Each call of set_up(), write(), note() and a successful undo() or redo() is one entry of the
/// log. They complete the Entry that they are given, whose author must be set.
class History {
public:
    /// To reopen a room, pass the canvas at its newest entry, and then replay() every entry that
    /// comes after the base.
    explicit History(UndoWindow window = {}, Base base = {}, Canvas canvas = Canvas());

    const Canvas& canvas() const { return canvas_; }
    Seq seq() const { return writes_.newest(); }
    const Base& base() const { return writes_.base(); }
    /// Whether nobody has written or set up anything yet.
    bool is_untouched() const { return untouched_; }

    /// Applies the entry's diff to an untouched room, without making a step.
    void set_up(Entry& entry);
    /// Applies the entry's diff as a part of `step` if that is still open, else as a new step.
    void write(Entry& entry, Seq step = 0);
    /// Switches a step. The entry's diff becomes the cells that changed; it is empty when later
    /// steps cover all of it.
    ///
    /// If that would damage later work it fails, but still makes an entry: a note whose
    /// `passed_step` keeps the step from blocking the older ones.
    Result<> undo(Entry& entry, UndoScope scope);
    Result<> redo(Entry& entry, UndoScope scope);
    void note(Entry& entry);
    /// Makes the command follow the cells that have been moved since its sender last looked.
    void follow_others(Command& command, const std::string& author) const;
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

    Result<> switch_step(Entry& entry, Steps::Step& step, bool live);
    Diff covers_for_hidden_cells(const Diff& diff) const;
    void cover_hidden_cells(Entry& entry) const;
    void replay_switch(const Entry& entry);
    Steps::Step& step_of(Seq id);

    UndoWindow window_;
    Canvas canvas_;
    Writes writes_;
    Steps steps_;
    bool untouched_;
    /// For replay(): the steps that began before the base.
    std::unordered_map<Seq, Steps::Step> folded_steps_;
};

}  // namespace hanji::server
