#pragma once

#include <string_view>

// Tells on stderr how far a run has got. A terminal has one line that changes. Anything else gets a
// line for each group, and one every ten seconds.
namespace hanji::bench {

void show_group(std::string_view name, std::size_t number, std::size_t count);
void show_progress(std::string_view doing);
/// Call it before anything else is printed.
void hide_progress();

}  // namespace hanji::bench
