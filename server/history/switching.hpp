#pragma once

#include <functional>
#include <set>

#include "server/history/writes.hpp"

namespace hanji::server {

/// The rest of an undo, a redo or a revert on one plane, once the ordinary writes have been
/// switched: it takes stages back or forward. Its stages go into the newest entry of the writes,
/// which must be empty.
class Switching {
public:
    /// `before` is the plane before the switch, and `changed` has the cells that may differ now.
    /// `size` is what it comes to, as far as no stage changes that.
    Switching(Writes& writes, Canvas before, Region changed, Size size);

    /// Makes it insert and delete exactly the rows and columns that another plane's switch has: by
    /// reversing stages of its own where it has them, and otherwise afresh. Call it first.
    void follow(const Switching& leader);

    /// Takes the stages of these entries back, or has them apply again. After a failure, call
    /// Writes::clear_newest().
    Result<> set_applied(std::span<const Seq> entries, bool applied);
    /// The same for each entry by itself. Stages that cannot be reversed stay as they are, and so
    /// do the rows and columns of `lines_that_stay`. It fails only where it cannot follow, and then
    /// adds that entry to those, for another try on every plane.
    Result<> set_applied_where_possible(std::span<const std::pair<Seq, bool>> entries,
                                        std::set<Seq>& lines_that_stay);

    const std::vector<Stage>& stages() const { return stages_; }
    /// The least size that holds any work which `size` would cut off. What lay hidden before the
    /// `undone` resizing is no work.
    Size size_of_work_beyond(Size size, const std::optional<Resizing>& undone) const;
    /// What has changed, on the way to that size. The canvas stays `at_least` so large.
    Edit finish(Size size, Size at_least);

private:
    void add_due(Seq entry, bool applied, std::vector<StageId>& due) const;
    /// A stage of an entry that `may_stay` is left as it is if it cannot be reversed.
    Result<> reverse_all(std::vector<StageId> due,
                         const std::function<bool(Seq, const Stage&)>& may_stay);
    Result<> reverse(StageId id);
    Result<> repeat(const Stage& line);
    Result<> add(Stage stage);
    void grow_to(Size size);
    /// Reads the cells that `size` has beyond `old`, and counts them as changed.
    void uncover(Size size, Size old);

    Writes& writes_;
    Canvas before_;
    /// It shows all of the writes, and only shrinks in finish().
    Canvas now_;

    Region changed_;
    std::vector<Stage> stages_;
    bool follows_ = false;
    /// The leader's rows and columns, which reverse ever older entries.
    std::vector<Stage> lines_to_follow_;
    /// The cells that the switch itself has changed, if the size is at stake.
    Region switched_;
};

}  // namespace hanji::server
