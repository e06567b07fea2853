#pragma once

#include <memory>
#include <string>
#include <vector>

#include "common/base/result.hpp"

namespace hanji {

struct FigletFont;

/// The FIGlet fonts that somebody may letter in.
class FigletFonts {
public:
    FigletFonts() = default;
    FigletFonts(const FigletFonts&) = delete;
    FigletFonts& operator=(const FigletFonts&) = delete;
    virtual ~FigletFonts() = default;

    /// Sorted. Fails if there are none, and says how to get some.
    virtual Result<std::vector<std::string>> names() = 0;
    virtual Result<std::shared_ptr<const FigletFont>> load(const std::string& name) = 0;
};

}  // namespace hanji
