#pragma once

#include <cstdint>
#include <string>

#include "common/artwork/change.hpp"
#include "common/base/result.hpp"
#include "common/base/time.hpp"

namespace hanji {

/// Numbers the entries of a room's log, from 1. 0 is the moment before the first.
using Seq = std::uint64_t;

/// Succeeds if a log that ends at `last` reaches `seq`.
inline Result<> check_within_log(Seq seq, Seq last) {
    if (seq > last) return fail("there is no entry {}; the newest is {}", seq, last);
    return {};
}

/// The start of the year 9999. Readers take any later time for damage.
inline constexpr Time latest_entry_time = time_from_ms(253'370'764'800'000);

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
    /// To the flattened first frame. For a write, every cell written, changed or not. For an undo
    /// or redo, the changed cells.
    Diff diff;
    /// The state after this entry, if that has changed it.
    RulesState rules_state;
    /// Null unless the entry moves cells, changes shapes or grows the canvas.
    std::shared_ptr<const Rearrangement> rearrangement;
    /// For a note: the step that an undo or redo could not switch, and that both now pass over.
    Seq passed_step = 0;
    /// Null if the picture is its main plane alone, so that `diff` and `rearrangement` tell all.
    std::shared_ptr<const ArtworkChange> change;

    void take(ArtworkEdit edit) {
        diff = std::move(edit.diff);
        rearrangement = std::move(edit.rearrangement);
        change = std::move(edit.change);
    }

    /// Calls `visit(PlaneId, Diff, const Rearrangement*)` for what it does to each plane.
    template <class Visit>
    void for_each_edit(Visit visit) const {
        if (!change) return visit(main_plane, diff, rearrangement.get());
        for (const PlaneEdit& edit : change->edits)
            visit(edit.plane, edit.diff, edit.rearrangement.get());
    }

    /// The frame that it changes cells of, in a picture that is not plain, if there is just one.
    std::optional<FrameId> only_frame() const {
        std::optional<FrameId> frame;
        for (const PlaneEdit& edit :
             change ? std::span(change->edits) : std::span<const PlaneEdit>()) {
            if (edit.diff.bounds().empty()) continue;
            if (frame && frame != edit.plane.frame) return std::nullopt;
            frame = edit.plane.frame;
        }
        return frame;
    }

    /// Null unless it moves cells of that plane.
    const Rearrangement* rearrangement_of(PlaneId plane) const {
        if (!change) return plane == main_plane ? rearrangement.get() : nullptr;
        const PlaneEdit* edit = change->edit_of(plane);
        return edit != nullptr ? edit->rearrangement.get() : nullptr;
    }
};

}  // namespace hanji
