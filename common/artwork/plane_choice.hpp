#pragma once

#include "common/artwork/artwork.hpp"

namespace hanji {

/// The layer and the frame that one person or script works on. Until it has chosen, its commands
/// name none, and the room decides.
class PlaneChoice {
public:
    const Destination& destination() const { return chosen_; }
    /// The plane that it stands for now.
    PlaneId plane(const Structure& structure) const;

    void choose(const Structure& structure, PlaneId plane);
    Result<> use_layer(const Structure& structure, std::string_view name);
    /// From 1.
    Result<> use_frame(const Structure& structure, int number);

    /// Sends the command to the chosen plane, unless it has a destination already.
    void aim(Command& command) const;
    /// Whether keep_up() must be called once the room has answered the command.
    bool may_be_changed_by(const Command& command) const;
    /// Prepares for such a command: one that adds a layer or a frame gets its id, by `seed`.
    void expect(Command& command, const Artwork& artwork, std::uint64_t seed);
    /// Goes to the layer or frame that was added, and from one that has gone to the one before it.
    void keep_up(const Structure& structure);

private:
    Destination chosen_;
    std::uint32_t added_ = 0;
    std::size_t layer_index_ = 0;
    std::size_t frame_index_ = 0;
};

}  // namespace hanji
