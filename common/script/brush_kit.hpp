#pragma once

#include <functional>

#include "common/base/result.hpp"
#include "common/script/statement.hpp"

namespace hanji {

class FigletFonts;

/// The brush and the stamp of one script, bot or editor, and the lines that set and use them.
class BrushKit {
public:
    /// A stamp of this many cells fits in one packet, whatever they hold.
    static constexpr std::int64_t max_stamp_cells = 65'536;

    /// What the lines take from whoever runs them.
    struct Supplies {
        Style pen;
        /// Gives the canvas with all earlier edits.
        std::function<Result<Canvas>()> canvas;
        /// May be null.
        FigletFonts* fonts = nullptr;
    };

    /// Gives the command to send, if the line draws.
    Result<std::optional<Command>> carry_out(const BrushLine& line, const Supplies& supplies);

    /// The command, with as much of the brush as applies to it.
    Command brushed(Command command) const;

    /// Makes the stamp of as much of `area` as is on the canvas.
    Result<> grab(const Canvas& canvas, Rect area);
    /// Null until something is grabbed.
    const Canvas* stamp() const { return stamp_.get(); }
    /// Puts the stamp's top left at `place`. There must be one.
    Command stamp_at(Point place) const;

    Brush brush;

private:
    std::shared_ptr<const Canvas> stamp_;
};

/// The words in the font of that name. `fonts` may be null.
Result<Canvas> letter_in(FigletFonts* fonts, const std::string& font, std::string_view words,
                         const Style& pen);

/// Pastes a block, and leaves the canvas alone under its blanks.
Command transparent_paste(std::shared_ptr<const Canvas> block, Point place);

}  // namespace hanji
