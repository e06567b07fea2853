#pragma once

#include "client/embed/rooms.hpp"
#include "client/picture/opening.hpp"
#include "common/usage/usage.hpp"

namespace hanji::cli {

/// What a user names for editing: a room, a picture, or a part of a text.
struct Target {
    RoomPlace place;
    Part part;

    /// Null for a room.
    const std::filesystem::path* file() const;
    bool is_stdin() const;
};

/// A room, FILE, FILE:LINE or FILE:A-B. A file that has the whole text as its name comes first.
Result<Target> parse_target(std::string_view text);
/// The same, but every name is a file's.
Result<Opening> parse_file(std::string_view text);
/// What parse_target() reads as this target in any folder, except that an invite loses its secret.
std::string lasting_name(const Target& target);

/// Add it after the option that names the file.
Option& add_lines(Usage& usage, Part& part);

}  // namespace hanji::cli
