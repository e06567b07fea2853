#pragma once

#include <filesystem>

#include "common/artwork/artwork.hpp"
#include "common/log/salvage.hpp"
#include "common/wire/address.hpp"

namespace hanji {

/// Makes a new room's file from `source` as it was after entry `last`. The file appears whole or
/// not at all, and never replaces another.
Result<> fork_room(Archive& source, Seq last, bool with_history,
                   const std::filesystem::path& target);
/// The same for a new room on a server.
Result<> fork_room(Archive& source, Seq last, bool with_history, const Address& target);

/// As fork_room(), with a canvas and no history.
Result<> make_room_of(const Artwork& artwork, const std::filesystem::path& target);

/// Puts a copy of `backup` in the place of the room's file `target`, which must not be open. What
/// was there is kept: returns its new name, which is empty if there was nothing.
Result<std::filesystem::path> restore_room(Archive& backup, const std::filesystem::path& target);

/// As fork_room(), with whatever is sound in a damaged file. That file is left as it is.
Result<Salvaged> recover_room(const std::filesystem::path& damaged,
                              const std::filesystem::path& target);

}  // namespace hanji
