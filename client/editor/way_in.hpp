#pragma once

#include <string>

namespace hanji::editor {

/// Something to send to a friend.
struct WayIn {
    std::string explanation;
    std::string text;
};

}  // namespace hanji::editor
