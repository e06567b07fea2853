#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <boost/container/static_vector.hpp>

#include "common/canvas/canvas.hpp"
#include "common/diagram/line_glyphs.hpp"

namespace hanji {

/// The numbers are those of proto/command.proto, which also lists each verb's arguments.
enum class Verb : std::uint8_t {
    put = 1,
    row,
    col,
    rect,
    fill,
    text,
    clear,
    new_canvas,
    new_letter_canvas,
    inc,
    dec,
    upper,
    lower,
    undo,
    redo,
    box,
    line,
    arrow,
    stroke,
    outline,
    ellipse,
    pixel,
    shade,
    recolour,
    erase,
    copy,
    move,
    paste,
    flip,
    shift,
    resize,
    insert,
    remove,
    say,
    mark,
    restore,
    revert,
    omok,
    sit,
    stand,
    play,
    extend,
    resign,
    restart,
    takeback,
    decline,
    clock,
    node,
    label,
    nudge,
    reshape,
    connect,
    disconnect,
    remove_box,
    branch,
    stretch,
    duplicate,
    restyle,
    align,
    spread,
    enclose,
    unlink,
    relink,
    bend,
    caption,
    rewire,
    tidy,
    layer,
    frame,
    credit,
    look,
    pour,
    replace_colour,
};

/// Whose steps `undo` and `redo` choose from.
enum class UndoScope : std::uint8_t { room, mine };

enum class Line : std::uint8_t { row, column };
/// A transparent block leaves the canvas alone under its blanks.
enum class Opacity : std::uint8_t { opaque, transparent };

/// The numbers are those of proto/command.proto.
enum class LayerAction : std::uint8_t {
    add,
    name,
    hide,
    show,
    lock,
    unlock,
    raise,
    lower,
    merge,
    remove,
    reference,
    artwork,
};
enum class FrameAction : std::uint8_t { add, copy, remove, time, move };

/// Coordinates lie within plus or minus this, so that sums of two do not overflow.
inline constexpr int max_coordinate = 1'000'000'000;
inline constexpr std::size_t max_text_bytes = std::size_t{256} * 1024;
inline constexpr std::size_t max_chat_bytes = 2000;
inline constexpr std::size_t max_named_boxes = 1000;

/// How a command names a box. The numbers are those of proto/command.proto.
struct BoxName {
    enum class By : std::uint8_t {
        cell,    ///< The innermost box at `place`.
        label,   ///< The one box with those words.
        corner,  ///< The box whose top left is `place`. If it has gone, no other stands in for it.
        area,    ///< The boxes and words between `place` and `last`.
    };

    By by = By::cell;
    Point place;
    Point last;
    /// For a corner, it may give the words that the box must still have.
    std::optional<std::string> label;

    static BoxName of(Rect box) { return {By::corner, box.origin()}; }
    static BoxName within(Rect area) { return {By::area, area.origin(), area.last()}; }
};

/// What an editor adds to a command, so that it does what its user saw. The log leaves it out.
struct EditorHints {
    /// The newest entry that the editor had, or 0. The command follows the cells that other people
    /// have moved since.
    std::uint64_t seen = 0;
    /// The top left of the box that is being typed in. The command goes where that cell has gone.
    std::optional<Point> anchor;
    /// The canvas first grows to this size, if it is smaller.
    Size grow_to;
    /// A diagram command may add rows, but no columns.
    bool keeps_width = false;

    friend bool operator==(const EditorHints&, const EditorHints&) = default;
};

/// Which layer and frame a command is for, by their ids.
struct Destination {
    /// Without one, the top layer that is visible and unlocked.
    std::optional<std::uint32_t> layer;
    /// Without one, the first.
    std::optional<std::uint32_t> frame;
    /// The id of the layer or frame that the command adds. With 0, the room chooses one.
    std::uint32_t new_id = 0;

    friend bool operator==(const Destination&, const Destination&) = default;
};

/// How a drawing command puts its cells down. The numbers are those of proto/command.proto.
struct Brush {
    enum class Paints : std::uint8_t { all, foreground, background };
    enum class Mirror : std::uint8_t { off, across, down, both };

    std::uint8_t size = 1;
    Paints paints = Paints::all;
    Mirror mirror = Mirror::off;

    friend bool operator==(Brush, Brush) = default;
};

/// What a client asks a room to do. The command table says which arguments each verb takes.
struct Command {
    static constexpr std::size_t max_numbers = 8;

    Verb verb = Verb::put;
    boost::container::static_vector<int, max_numbers> numbers;
    /// The glyph to draw with, the words, or a name.
    std::string text;
    /// A SEQ or a mark.
    std::string when;
    Style pen;
    /// The cells to paste.
    std::shared_ptr<const Canvas> block;
    /// Consecutive edits of one client with the same token, other than 0, are one step.
    std::uint32_t step_token = 0;
    std::vector<BoxName> boxes;
    EditorHints hints;
    Destination destination;
    Brush brush;

    /// The point whose x is numbers[first].
    Point point(std::size_t first = 0) const { return {numbers[first], numbers[first + 1]}; }
    /// The rectangle between the first two points.
    Rect area() const { return Rect::spanning(point(0), point(2)); }
    /// The word chosen at numbers[index]. Leaving it out chooses the first.
    template <class Choice>
    Choice choice(std::size_t index) const {
        return static_cast<Choice>(index < numbers.size() ? numbers[index] : 0);
    }

    /// Appends to `numbers`.
    template <class Choice>
    Command with(Choice choice) && {
        numbers.push_back(static_cast<int>(choice));
        return std::move(*this);
    }
    /// Appends to `boxes`.
    Command on(BoxName box) && {
        boxes.push_back(std::move(box));
        return std::move(*this);
    }
};

/// A command whose numbers are the coordinates of `points`.
inline Command make_command(Verb verb, std::initializer_list<Point> points = {},
                            std::string_view text = {}, Style pen = {}) {
    Command command{.verb = verb, .text = std::string(text), .pen = pen};
    for (const Point point : points) {
        command.numbers.push_back(point.x);
        command.numbers.push_back(point.y);
    }
    return command;
}

}  // namespace hanji
