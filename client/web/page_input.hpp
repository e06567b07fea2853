#pragma once

#include <vector>

#include "client/input/events.hpp"
#include "common/base/result.hpp"
#include "common/canvas/palette.hpp"

// What the page sends. Each message is a JSON array that starts with its kind.
namespace hanji::web {

namespace input {

struct Hello {
    std::string token;
    std::string secret;
    std::string name;
    Size screen;
    /// Where the cursor was, if the page has been here before.
    std::optional<Point> place;
};
struct Name {
    std::string name;
};
struct Resize {
    Size screen;
};
using Events = std::vector<InputEvent>;
/// See Editor::use_control().
struct Use {
    std::string control;
};
struct Say {
    std::string words;
};
struct GoTo {
    std::uint64_t person = 0;
};
struct Download {
    std::string format;
    Theme theme = Theme::dark;
};
struct Ping {};

}  // namespace input

using PageInput = std::variant<input::Hello, input::Name, input::Resize, input::Events, input::Use,
                               input::Say, input::GoTo, input::Download, input::Ping>;

Result<PageInput> parse_page_input(std::string_view message);

}  // namespace hanji::web
