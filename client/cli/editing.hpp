#pragma once

#include "client/cli/target.hpp"
#include "client/gateway/gateway.hpp"

// Runs the editor once, on a room or on a file.
namespace hanji::cli {

struct Editing {
    Target target;
    std::string name;
    /// For a new room.
    std::optional<Size> size;
    bool share = false;
    Sharing sharing;
    GatewaySettings gateway;
    /// From 1: where the cursor starts.
    std::optional<int> cursor_line;
    /// Shown at the start.
    std::string warning;
};

/// What became of the editor. It holds even if something fails afterwards.
struct Ending {
    bool was_shown = false;
    /// What the user chose to open next, as it was typed.
    std::optional<std::string> next;
};

Result<> edit_room(const Editing& editing, Ending& ending);
/// Keeps the edits in a draft until they are saved, and offers a draft that is left from before.
Result<> edit_document(FileDocument& document, const Editing& editing, Ending& ending);

}  // namespace hanji::cli
