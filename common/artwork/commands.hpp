#pragma once

#include "common/artwork/artwork.hpp"

// What commands do to a picture of layers and frames.
namespace hanji {

Command layer_command(LayerAction action, std::string_view name);
Command frame_command(FrameAction action);
/// A `credit` or a `look`.
Command property_command(Field field, std::string_view text);

/// Whether it changes the layers, the frames or the properties, and draws nothing of its own.
constexpr bool is_setting_command(Verb verb) {
    return verb >= Verb::layer && verb <= Verb::look;
}

bool adds_layer_or_frame(const Command& command);
/// Whether it draws, and not on every plane as a change of size does.
bool draws_on_one_plane(Verb verb);

/// The frame that a command is for, or why it has gone.
Result<const Frame*> frame_for(const Structure& structure, const Destination& destination);
/// The plane that a command draws on, or why it cannot.
Result<PlaneId> plane_for(const Structure& structure, const Destination& destination);

/// An id other than 0 that no layer or frame of the picture has. Different seeds give different
/// ids.
std::uint32_t unused_id(const Artwork& artwork, std::uint64_t seed);

/// `wanted` as far as a layer can be named so, with a number after it if one is already.
std::string unused_layer_name(const Structure& structure, std::string_view wanted);

/// What a drawing or setting command does, or why it is refused.
Result<ArtworkChange> change_of(const Artwork& artwork, const Command& command);

/// The step that turns `now` into `wanted`.
ArtworkChange replacement(const Artwork& now, const Artwork& wanted);

/// Makes the change erase every cell of the planes that `after` lacks. Undo then brings them back
/// as it does any cells, and no undo of an older step puts anything there.
void erase_planes_that_go(const Artwork& before, const Structure& after, ArtworkChange& change);

SettingValues settings_after(const Artwork& before, const ArtworkChange& change);
Structure structure_after(const Artwork& before, const ArtworkChange& change);
/// The planes that `after` lacks, although the change leaves something on them.
std::vector<PlaneId> planes_lost(const Artwork& before, const Structure& after,
                                 const ArtworkChange& change);

/// Adds an edit in its place, without the size and the blank unless it is the main plane's. An
/// edit that does nothing is left out.
void add_edit(ArtworkChange& change, PlaneId plane, Edit edit);

}  // namespace hanji
