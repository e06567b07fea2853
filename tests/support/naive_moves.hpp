#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/log/entry.hpp"

namespace hanji {

/// Undo that follows moved cells, written the slow and obvious way: each cell is a stack of all the
/// writes that it has had, and moving it moves the stack. No two writes may have the same glyph.
///
/// Where an undo takes cells back to is the room's choice. The model goes along with that, and
/// checks that it has done no harm.
class NaiveMoves {
public:
    /// Takes a log of new, put, rect, move, flip, insert, delete, undo, redo and revert, entry by
    /// entry, with the room's canvas after each. Returns the promise that is broken, or nothing.
    /// A revert has read the log at least up to `read_up_to`.
    std::string check(const Entry& entry, const Canvas& real, Seq read_up_to);

    /// A glyph that none of the last few hundred numbers has.
    static std::string glyph_number(std::size_t number);

private:
    struct Write {
        /// 0 if it cannot be undone.
        Seq step = 0;
        char32_t glyph = ' ';
    };
    struct Origin {
        std::string author;
        Seq seq = 0;
        Seq step = 0;
    };
    using Stacks = std::map<Point, std::vector<Write>>;
    using Picture = std::map<Point, char32_t>;

    /// Without its blanks.
    Picture picture() const;
    void write(const Diff& diff, Seq step);
    void run(const Entry& entry);
    /// Gives every stack of `area` a new place, and leaves none behind.
    template <class Place>
    void carry(Rect area, Place place_of);
    void go_along_with(const Entry& entry);
    std::string harm_done(const Entry& entry, const Picture& before, Seq read_up_to) const;

    Size size_;
    Stacks stacks_;
    std::map<StageId, Stacks> beneath_;
    std::map<Seq, bool> is_undone_;
    /// The newest entry of each step, or its newest undo or redo.
    std::map<Seq, Seq> last_of_step_;
    /// For each step of one command since the last revert: the picture before `last_of_step_`.
    std::map<Seq, Picture> before_step_;
    std::map<char32_t, Origin> origins_;
    bool has_reverted_ = false;
};

}  // namespace hanji
