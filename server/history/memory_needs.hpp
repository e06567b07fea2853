#pragma once

#include "common/artwork/artwork.hpp"

// Estimates for the memory budget. They err on the large side.
namespace hanji::server {

/// Its record, its step and its place in the index.
inline constexpr std::size_t bytes_per_entry = 200;

/// What the picture's cells take.
std::size_t bytes_held_by(const Artwork& artwork);

/// What it takes at most to apply an edit that has been worked out, to keep it for undo, and to
/// encode and store its entry.
std::size_t bytes_needed_for(const Diff& diff, const Rearrangement* rearrangement);
std::size_t bytes_needed_for(const ArtworkChange& change, const Artwork& before);

}  // namespace hanji::server
