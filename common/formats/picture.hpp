#pragma once

#include <memory>
#include <optional>
#include <string>

#include "common/artwork/artwork.hpp"
#include "common/formats/losses.hpp"
#include "common/formats/sauce.hpp"
#include "common/text/encoding.hpp"

namespace hanji {

inline constexpr std::size_t max_picture_bytes = std::size_t{64} << 20;
inline constexpr std::size_t max_title_bytes = 1000;

/// How a text file was saved.
struct TextForm {
    Encoding encoding = Encoding::utf8;
    bool has_byte_order_mark = false;
    /// Empty if it has none, or is new.
    std::string line_end;
    bool has_tabs = false;
};

/// What a user may say of a file. Each overrides what the file says or suggests.
struct ReadSettings {
    std::string format;
    std::optional<Encoding> encoding;
    std::optional<int> width;
    std::optional<bool> ice_colours;
    /// From 1. Without it, all frames are read.
    std::optional<int> frame;
    /// A graph is drawn with ASCII's lines.
    bool in_ascii = false;
};

/// A place in a text, or among the bytes of an XBin, after which nothing is drawn above `row`.
struct RowStart {
    int row = 0;
    std::size_t offset = 0;
    /// Escape sequences that set the colours which are in force there. Empty for the default ones.
    std::string pen;
};

/// A picture as its file has it. A writer takes from here what no cell or property can say, such as
/// the ink of a space, so that what has not been edited stays as it was.
struct Original {
    Artwork artwork;
    /// The part that has the cells, unpacked: a text, video memory, layers or JSON.
    std::string content;
    std::vector<RowStart> row_starts;
    TextForm form;
    /// What follows the content, up to any SAUCE. Mostly it is 0x1A or nothing.
    std::string ending;
    std::optional<Sauce> sauce;

    // read_as() fills these in.
    std::string_view format;
    std::string bytes;
    ReadSettings settings;
};

/// What a writer is given. Make one with picture_of(), or from just a canvas.
struct Picture {
    /// The first frame as it shows: flattened, and in the colours of the palette.
    Canvas canvas;
    Artwork artwork{canvas};
    /// Null unless it comes from a file.
    std::shared_ptr<const Original> original;
    /// Where its top left is in the original.
    Point offset;

    const Properties& properties() const { return artwork.properties(); }
    /// Null unless it comes from a file of this format.
    const Original* original_in(std::string_view format) const {
        return original && original->format == format ? original.get() : nullptr;
    }
};

struct WriteSettings {
    bool ascii_only = false;
    int scale = 1;
    std::optional<Theme> theme;
    /// Light or dark, as its reader prefers. It overrides `theme`.
    bool auto_theme = false;
    /// Lines, corners and heads are drawn as strokes, and not as the characters that they are.
    bool vector = false;
    /// The default background is left out.
    bool transparent = false;
    /// It overrides the credits.
    std::string title;
    /// The file's or room's name, which is the title if there is no other.
    std::string name;
    /// The picture replaces the file that it came from, and keeps that file's form.
    bool in_place = false;
};

/// With a frame, counted from 1, or a layer's name, the picture has only that. The layer may be a
/// hidden one, but no reference.
Result<Picture> picture_of(Artwork artwork, std::optional<int> frame = {},
                           std::string_view layer = {});
/// The same, for a picture that stays tied to the file that `earlier` came from.
Result<Picture> revised(const Picture& earlier, Artwork artwork, std::optional<int> frame = {},
                        std::string_view layer = {});
/// The cells of `content` in every layer and frame, with blanks around them up to `bounds`.
Result<Picture> part_of(const Picture& picture, Rect content, Rect bounds);

/// One layer and one frame.
Artwork artwork_of(Canvas canvas, const Properties& properties);

/// A frame flattened, with the palette's numbers. With iCE colours, nothing in it blinks.
Canvas numbered_frame(const Artwork& artwork, FrameId frame);
/// The same in the colours of the palette.
Canvas shown_frame(const Artwork& artwork, FrameId frame);
/// What the palette and iCE colours make of some of its cells.
Canvas as_shown(const Artwork& artwork, const Canvas& cells);

/// Such as "Title by Author / Group". It is empty if nobody is credited.
std::string credits_of(const Properties& properties);
/// A palette's colours are meant beside the VGA card's.
inline Theme theme_of(const Properties& properties) {
    return properties.palette ? Theme::vga : properties.theme;
}

}  // namespace hanji
