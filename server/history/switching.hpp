#pragma once

#include "server/history/writes.hpp"

namespace hanji::server {

/// The rest of an undo, a redo or a revert, once the ordinary writes have been switched: it takes
/// stages back or forward, and settles the size. Its stages go into the newest entry of the writes,
/// which must be empty.
class Switching {
public:
    /// `before` is the canvas before the switch, and `changed` has the cells that may differ now.
    /// If it `keeps_size`, only rows and columns that come or go change the size.
    Switching(Writes& writes, const Canvas& before, Region changed, bool keeps_size = false);

    /// Takes the stages of these entries back, or has them apply again. After a failure, call
    /// Writes::clear_newest().
    Result<> set_applied(std::span<const Seq> entries, bool applied);
    /// The same for each entry by itself. Stages that cannot be reversed stay as they are.
    void set_applied_where_possible(std::span<const std::pair<Seq, bool>> entries);

    /// What has changed. The canvas stays large enough for any work that a smaller size would cut
    /// off.
    Result<Edit> finish();

private:
    void add_due(Seq entry, bool applied, std::vector<StageId>& due) const;
    Result<> reverse(StageId id);
    void grow_to(Size size);
    Size size_of_work_beyond(Size size) const;

    Writes& writes_;
    const Canvas& before_;
    /// It shows all of the writes, and only shrinks in finish().
    Canvas now_;
    std::optional<Size> kept_size_;
    Region changed_;
    std::vector<Stage> stages_;
    /// The cells that the switch itself has changed, if the size is at stake.
    Region switched_;
};

}  // namespace hanji::server
