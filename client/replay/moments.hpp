#pragma once

#include "common/log/archive.hpp"

// Finds entries by what people call them.
namespace hanji {

/// A SEQ or a mark. Nothing means the newest entry. The error says what exists.
Result<Seq> find_entry(Archive& archive, std::string_view when);

/// The last entry at or before `time`, or 0.
Result<Seq> entry_at_time(Archive& archive, Time time);

/// Reads [YYYY-MM-DD ]HH:MM[:SS] in the user's time zone, as the end of that second. Without a date
/// it is on the day of `near`.
std::optional<Time> parse_local_time(const std::string& text, Time near);

}  // namespace hanji
