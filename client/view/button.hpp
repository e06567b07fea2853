#pragma once

#include <string>

#include "client/view/surface.hpp"
#include "common/text/unicode.hpp"

namespace hanji {

/// A label to click. An `Action` says what happens then: a function, or the key that it stands for.
template <class Action>
struct Button {
    Point place;
    std::string text;
    Style style;
    Action on_click;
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
