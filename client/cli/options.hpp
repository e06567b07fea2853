#pragma once

#include "client/embed/rooms.hpp"
#include "client/net/credentials.hpp"
#include "common/formats/picture.hpp"
#include "common/usage/room_values.hpp"
#include "common/usage/usage.hpp"
#include "common/usage/values.hpp"

// The options that several commands have.
namespace hanji::cli {

void add_name(Usage& usage, std::string& name);
void add_room(Usage& usage, RoomPlace& room);
/// A command that has a --frame of its own goes without this one.
void add_read_settings(Usage& usage, ReadSettings& settings, bool with_frame = true);
/// Lists the options from index `first` on under a heading of their own.
void group_options(Usage& usage, std::size_t first, const std::string& heading);

template <class Target>
void add_address(Usage& usage, Target& address) {
    const auto from_environment = find_address("");
    if (from_environment) address = *from_environment;
    usage
        .add("ADDRESS", "", address, find_address,
             "An address, an invite, or @FILE with one; HANJI_INVITE by default")
        .is_required = !from_environment;
}

/// Prints a line for each on stderr.
void warn_of(const Losses& losses, std::string_view place);

}  // namespace hanji::cli
