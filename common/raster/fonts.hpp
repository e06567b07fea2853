#pragma once

#include <memory>

#include "common/canvas/cell.hpp"
#include "common/raster/image.hpp"

namespace hanji {

/// The system's monospace font, and the others in the order in which it would fall back on them.
class Fonts {
public:
    explicit Fonts(int scale);
    Fonts(const Fonts&) = delete;
    Fonts& operator=(const Fonts&) = delete;
    ~Fonts();

    /// Inks the glyph, bold or italic as the style says, on `cells`, which is as large as the cells
    /// that it takes. Returns false if no font has all of it.
    bool draw(const Cell& cell, Coverage& cells);

private:
    class Library;

    int scale_;
    /// Created on first use, because finding the fonts takes longer than rendering most pictures.
    std::unique_ptr<Library> library_;
};

}  // namespace hanji
