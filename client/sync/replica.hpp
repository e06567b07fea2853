#pragma once

#include <functional>
#include <optional>

#include "common/log/sealed.hpp"

namespace hanji {

namespace proto {
class Snapshot;
}

/// A client's copy of the durable canvas. An error means that the server broke the protocol.
class Replica {
public:
    const Canvas& canvas() const { return moment_.canvas(); }
    const Artwork& artwork() const { return moment_.artwork; }
    const Notes& notes() const { return moment_.notes; }
    /// Nothing until the first snapshot is complete.
    const std::optional<Position>& position() const { return position_; }

    /// Applies the batch that follows the position, and shows each entry to `visit`. Without
    /// `with_dots`, runs of single-cell commands are drawn but not shown, which is quicker.
    Result<> apply(const SealedBatch& batch, const std::function<void(const Entry&)>& visit,
                   bool with_dots);

    /// Returns whether this part completes the snapshot. Until then, the old canvas stays.
    Result<bool> apply(const proto::Snapshot& part);
    /// How much of an incomplete snapshot has come. Nothing if none is on its way.
    std::optional<int> incoming_percent() const {
        return incoming_ ? std::optional(incoming_percent_) : std::nullopt;
    }
    void drop_partial_snapshot() { incoming_.reset(); }

private:
    Result<> take_picture(const proto::Snapshot& part);
    Result<> take_plane(const proto::Snapshot& part);
    Moment moment_;
    std::optional<Position> position_;
    std::optional<Canvas> incoming_;
    Artwork::Planes incoming_planes_;
    Position incoming_position_;
    TilePool incoming_tiles_;
    int incoming_percent_ = 0;
};

}  // namespace hanji
