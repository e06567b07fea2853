#pragma once

#include <functional>

#include "common/formats/teletype.hpp"
#include "common/text/code_page.hpp"

namespace hanji {

/// Shows classic art as art viewers do, which is not quite as a terminal would. It knows the escape
/// sequences of DOS and the true colours of PabloDraw.
class Viewer {
public:
    static constexpr int usual_width = 80;

    /// The codes that a format has besides those. It removes one from the start of `bytes` and
    /// obeys it, or returns false.
    using Dialect = std::function<Result<bool>(std::string_view& bytes, Viewer& viewer)>;

    static Result<Original> read(std::string_view bytes, const ReadSettings& settings,
                                 Losses& losses, const Dialect& dialect = {});

    /// Shows all of `bytes` up to any 0x1A, and leaves the rest there.
    Result<> show(std::string_view& bytes, const Dialect& dialect);
    /// Writes the byte's glyph, even if it is a control. It wraps first if the row is full.
    Result<> put(std::uint8_t byte);
    /// In the present colours.
    Cell cell_of(std::uint8_t byte) const { return Cell(Glyph(page_[byte]), style_); }
    Teletype& teletype() { return teletype_; }

    /// The colours as video memory would hold them.
    std::uint8_t attribute() const;
    void set_attribute(std::uint8_t attribute);

private:
    Viewer(std::string_view bytes, int width, const Properties& properties, Losses& losses);

    Result<> wrap();
    Result<> take(std::string_view& bytes);
    Result<> type(char byte);
    Result<> obey(const Escape& escape);
    void update_style();
    void note_offset(std::string_view rest);

    std::string_view file_;
    Teletype teletype_;
    CodePage page_;
    bool ice_colours_;
    /// It has neither SAUCE nor codes, so it may be no art at all.
    bool is_plain_ = false;
    bool return_ends_row_ = false;
    Losses& losses_;
    Style pen_;
    std::optional<Colour> exact_ink_;
    std::optional<Colour> exact_paper_;
    Style style_;
};

/// PabloDraw's sequence for a true colour.
std::string exact_colour_sequence(Rgb colour, bool is_ink);

}  // namespace hanji
