#pragma once

#include "client/cli/target.hpp"

// Runs the editor once, on a room or on a file.
namespace hanji::cli {

struct Editing {
    Target target;
    std::string name;
    /// For a new room.
    std::optional<Size> size;
    bool share = false;
    Sharing sharing;
    /// From 1: where the cursor starts.
    std::optional<int> cursor_line;
};

Result<> edit_room(const Editing& editing);
/// Keeps the edits in a draft until they are saved, and offers a draft that is left from before.
Result<> edit_document(FileDocument& document, const Editing& editing);

}  // namespace hanji::cli
