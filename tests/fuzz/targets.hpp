#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hanji::fuzz {

/// A reader of untrusted bytes. It may refuse them, but must neither crash nor throw.
struct Target {
    std::string_view name;
    void (*run)(std::string_view bytes);
    /// Good inputs to start from.
    std::vector<std::string> (*seeds)();
};

std::span<const Target> targets();

}  // namespace hanji::fuzz
