#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/format.h>
#include <tl/expected.hpp>

namespace hanji {

/// What code may know of a failure. The numbers are those of proto/wire.proto.
enum class ErrorKind : std::uint8_t {
    refused,      ///< The input or the command is wrong, or does not suit the room as it is.
    forbidden,    ///< Whoever asks may not do that.
    missing,      ///< There is no such room.
    unsupported,  ///< It takes a newer program.
    unavailable,  ///< Trying again later may work.
    locked,       ///< Another process is writing to the room.
    fenced,       ///< Another writer has added to the log.
    damaged,      ///< Stored data fails its checks.
    full,         ///< The disk is full, or a limit has been reached.
    storage,      ///< Reading or writing has failed in some other way.
};

/// An expected failure.
struct Error {
    /// For people: the place, the cause and, if there is one, the way out. Code goes by the kind.
    std::string message;
    ErrorKind kind = ErrorKind::refused;
};

template <class T = void>
using Result = tl::expected<T, Error>;

template <class... Args>
[[nodiscard]] tl::unexpected<Error> fail(fmt::format_string<Args...> format, Args&&... args) {
    return tl::unexpected(Error{fmt::format(format, std::forward<Args>(args)...)});
}

template <class... Args>
[[nodiscard]] tl::unexpected<Error> fail(ErrorKind kind, fmt::format_string<Args...> format,
                                         Args&&... args) {
    return tl::unexpected(Error{fmt::format(format, std::forward<Args>(args)...), kind});
}

[[nodiscard]] inline tl::unexpected<Error> fail(Error error) {
    return tl::unexpected(std::move(error));
}

/// Puts `place: ` before the message of a failed result, and keeps its kind.
template <class T>
[[nodiscard]] Result<T> at_place(std::string_view place, Result<T> result) {
    if (!result) return fail(result.error().kind, "{}: {}", place, result.error().message);
    return result;
}

}  // namespace hanji

/// Returns from the enclosing function if a Result is an error.
#define HANJI_TRY(...)                                                   \
    do {                                                                 \
        if (auto hanji_tried = (__VA_ARGS__); !hanji_tried) [[unlikely]] \
            return ::hanji::fail(std::move(hanji_tried).error());        \
    } while (false)

/// As HANJI_TRY, and otherwise moves the value into `target`, which may be a declaration.
#define HANJI_ASSIGN(target, ...) HANJI_ASSIGN_VIA(HANJI_UNIQUE(__LINE__), target, __VA_ARGS__)

// NOLINTBEGIN(bugprone-macro-parentheses): declarations cannot stand in parentheses.
#define HANJI_ASSIGN_VIA(result, target, ...)            \
    auto result = (__VA_ARGS__);                         \
    if (!result) [[unlikely]]                            \
        return ::hanji::fail(std::move(result).error()); \
    target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)
#define HANJI_UNIQUE(line) HANJI_PASTE(hanji_result_, line)
#define HANJI_PASTE(left, right) left##right
