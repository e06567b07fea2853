#pragma once

#include <functional>
#include <string>

#include "client/view/surface.hpp"
#include "common/text/unicode.hpp"

namespace hanji {

/// A label that does something to a `Target` when it is clicked.
template <class Target>
struct Button {
    Point place;
    std::string text;
    Style style;
    std::function<void(Target&, bool right_button)> on_click;
    /// The column of the letter that is its key, or none.
    int key_column = -1;

    Rect area() const { return Rect::at(place, {text_width(text), 1}); }

    void draw(Surface& surface) const {
        surface.write(place, text, style);
        if (key_column >= 0)
            surface.restyle(place + Point{key_column, 0},
                            style.with(Style::underline).with(Style::bold));
    }
};

}  // namespace hanji
