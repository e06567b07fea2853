#pragma once

#include "client/editor/panes/pane.hpp"

namespace hanji::editor {

/// The pen, the 16 colours, and a strip of ten glyphs for F1 to F10.
class PaletteBar : public Pane {
public:
    using Pane::Pane;

    std::u32string_view glyphs() const;
    /// `step` is 1 or -1.
    void change_glyph_set(int step);
    /// Makes a glyph of the strip the brush. It also types the glyph, unless something is about to
    /// use the brush.
    void use_glyph(std::size_t index);

    void draw(Surface& surface) const override;
    std::vector<PaneButton> buttons() const override;

private:
    std::size_t glyph_set_ = 0;
};

}  // namespace hanji::editor
