#pragma once

#include <string>
#include <string_view>

#include "common/base/result.hpp"

namespace hanji {

inline constexpr std::size_t max_room_name_length = 64;
inline constexpr std::size_t max_person_name_bytes = 64;

/// `name` in lower case, if it can name a room. The result is safe as a file name.
Result<std::string> room_name(std::string_view name);

/// Succeeds if `name` can stand for a person in the log and on other people's screens.
Result<> check_person_name(std::string_view name);

/// The form in which people's names are compared: `bob`, `Bob` and `ｂｏｂ` are one person.
std::string person_key(std::string_view name);
bool is_same_person(std::string_view a, std::string_view b);

/// A mark is named like a person, but cannot be a number.
Result<> check_mark_name(std::string_view name);

}  // namespace hanji
