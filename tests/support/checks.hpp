#pragma once

#include <ostream>
#include <string>
#include <vector>

#include <boost/test/unit_test.hpp>

#include "common/base/result.hpp"
#include "common/canvas/canvas.hpp"
#include "common/drawing/command.hpp"
#include "tests/support/must.hpp"

namespace hanji {

struct Entry;

inline std::ostream& operator<<(std::ostream& out, Point place) {
    return out << '(' << place.x << ", " << place.y << ')';
}

inline std::ostream& operator<<(std::ostream& out, Size size) {
    return out << size.width << 'x' << size.height;
}

inline std::ostream& operator<<(std::ostream& out, Colour colour) {
    return out << colour.name();
}

boost::test_tools::assertion_result contains(std::string_view text, std::string_view part);

template <class T>
boost::test_tools::assertion_result fails_with(const Result<T>& result, std::string_view part) {
    return contains(result ? "(no error)" : result.error().message, part);
}

/// For SessionOptions::reports.
inline bool every_entry(const Entry& /*entry*/) {
    return true;
}

/// The command of one script line.
Command command_of(std::string_view line);
/// Applies drawing commands, a line each. `colour` sets the pen.
Canvas drawn(std::string_view script, Canvas canvas = {});
/// Random cells, drawn from that many values.
Canvas noise(Size size, std::uint32_t values, std::uint32_t seed = 1);
/// The rows in full, with | between them.
std::string rows_of(const Canvas& canvas);
std::vector<std::string> lines_of(std::string_view text);
/// The first line that starts so. It throws if there is none.
std::string line_starting(std::string_view text, std::string_view start);

}  // namespace hanji
