#pragma once

#include <string>
#include <string_view>

namespace hanji::diagram {

/// Appends `line`, after a line feed unless the label is still empty.
inline void add_label_line(std::string& label, std::string_view line) {
    if (!label.empty()) label += '\n';
    label += line;
}

}  // namespace hanji::diagram
