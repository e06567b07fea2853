#pragma once

#include <cstdint>
#include <string>

#include "common/base/time.hpp"
#include "common/canvas/diff.hpp"
#include "common/drawing/command.hpp"

namespace hanji {

namespace omok {
struct Match;
}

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
    /// For a write, every cell written, changed or not. For an undo or redo, the cells that
    /// changed.
    Diff diff;
    /// In a game room: the match after this entry, if that has changed it.
    std::shared_ptr<const omok::Match> match;
};

}  // namespace hanji
