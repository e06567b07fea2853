#pragma once

#include <optional>
#include <string>
#include <variant>

#include "common/base/time.hpp"
#include "common/drawing/command.hpp"
#include "common/orders/order.hpp"

namespace hanji {

/// The script lines that a client carries out itself.
namespace directive {

/// A blank line or a comment.
struct Nothing {};
struct SetPen {
    Colour foreground;
    Colour background;
};
struct Begin {};
struct End {};
struct Sleep {
    Duration length;
};
struct Exit {};

/// Later lines draw on that layer, or else on that frame, counted from 1.
struct Use {
    std::optional<std::string> layer;
    int frame = 0;
};

struct SetSize {
    std::uint8_t size;
};
struct SetMirror {
    Brush::Mirror mirror;
};
struct SetPaints {
    Brush::Paints paints;
};
struct Grab {
    Rect area;
};
struct Stamp {
    Point place;
};
struct Lettering {
    Point place;
    std::string font;
    std::string words;
};

struct Get {
    Point place;
};
struct History {
    Point place;
    /// With times and colours, newest first, in place of the form that programs read.
    bool for_people = false;
};
struct Overdraw {
    /// Without a place, the query covers the whole canvas.
    std::optional<Point> place;
};
struct Find {
    std::string words;
};
struct Shapes {};
struct Layers {};
struct Frames {};
struct ListProperties {};
struct Game {};
struct Show {};
struct NewestSeq {};
struct Save {
    /// Empty to print the rows alone.
    std::string name;
};

}  // namespace directive

/// A line that prints something once the client has caught up with the room.
using Query = std::variant<directive::Get, directive::Show, directive::NewestSeq, directive::Save,
                           directive::History, directive::Overdraw, directive::Game,
                           directive::Shapes, directive::Find, directive::Layers, directive::Frames,
                           directive::ListProperties, Order>;

/// A line for a BrushKit.
using BrushLine = std::variant<directive::SetSize, directive::SetMirror, directive::SetPaints,
                               directive::Grab, directive::Stamp, directive::Lettering>;

/// One line of a script.
using Statement =
    std::variant<directive::Nothing, Command, Query, BrushLine, directive::SetPen, directive::Use,
                 directive::Begin, directive::End, directive::Sleep, directive::Exit>;

}  // namespace hanji
