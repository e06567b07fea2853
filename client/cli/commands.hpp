#pragma once

#include "client/embed/rooms.hpp"
#include "common/usage/usage.hpp"

// The commands of `hanji`. Each file of this folder describes and carries out its own.
namespace hanji::cli {

Usage edit_command();
Usage join_command();
Usage keys_command();
Usage run_command();
Usage import_command();
Usage export_command();
Usage replay_command();
Usage log_command();
Usage watch_command();
Usage stats_command();
Usage fork_command();
Usage restore_command();
Usage recover_command();
Usage gateway_command();
Usage admin_command();
Usage rooms_command();
Usage omok_command();

/// What the editor does with a room that turns out to hold a game.
Result<> watch_omok(const RoomPlace& room, const std::string& name);

}  // namespace hanji::cli
