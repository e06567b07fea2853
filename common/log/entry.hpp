#pragma once

#include <cstdint>
#include <string>

#include "common/base/time.hpp"
#include "common/canvas/diff.hpp"
#include "common/drawing/edit.hpp"

namespace hanji {

/// Numbers the entries of a room's log, from 1. 0 is the moment before the first.
using Seq = std::uint64_t;

/// What an entry does to the room's steps. The numbers are those of proto/log.proto.
enum class Effect : std::uint8_t {
    write,   ///< Makes or continues a step.
    undo,    ///< Switches a step off.
    redo,    ///< Switches a step on again.
    set_up,  ///< Gives an untouched room its size and blank.
    note,    ///< Leaves the canvas alone.
};

/// What a kind of room keeps besides its canvas, in bytes that only its rules can read. Null if it
/// keeps nothing, and never empty.
using RulesState = std::shared_ptr<const std::string>;

/// Null for no bytes.
inline RulesState make_rules_state(const std::string& bytes) {
    return bytes.empty() ? nullptr : std::make_shared<const std::string>(bytes);
}

/// One accepted command, with what came of it.
struct Entry {
    Seq seq = 0;
    Time time;
    std::string author;
    Command command;
    Effect effect = Effect::write;
    /// The step written, undone or redone, named by its first entry. 0 for the other effects.
    Seq step = 0;
    /// For an undo or redo, whose step it was.
    std::string step_author;
    /// For a write, every cell written, changed or not. For an undo or redo, the changed cells.
    Diff diff;
    /// The state after this entry, if that has changed it.
    RulesState rules_state;
    /// Null unless the entry moves cells, changes shapes or grows the canvas.
    std::shared_ptr<const Rearrangement> rearrangement;
    /// For a note: the step that an undo or redo could not switch, and that both now pass over.
    Seq passed_step = 0;
};

}  // namespace hanji
