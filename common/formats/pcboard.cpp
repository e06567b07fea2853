// PCBoard's display files: classic art whose colours are codes such as @X1F.

#include "common/formats/codecs.hpp"
#include "common/formats/viewer.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

constexpr std::string_view clear_screen_code = "@CLS@";
constexpr std::string_view clear_row_code = "@CLREOL@";
constexpr std::string_view go_to_column = "@POS:";
constexpr std::size_t colour_code_bytes = 4;
constexpr std::uint8_t save_colour = 0x00;
constexpr std::uint8_t restore_colour = 0xFF;

std::optional<std::uint8_t> colour_code(std::string_view bytes) {
    if (bytes.size() < colour_code_bytes || !bytes.starts_with("@X")) return std::nullopt;
    return to_number<std::uint8_t>(bytes.substr(2, 2), 16);
}

/// Any other macro, such as @USER@, stays as it is written, since only a board knows its value.
class PcboardCodes {
public:
    Result<bool> operator()(std::string_view& bytes, Viewer& viewer) {
        if (!bytes.starts_with('@')) return false;
        Teletype& teletype = viewer.teletype();
        if (const auto code = colour_code(bytes)) {
            if (code == save_colour) saved_ = viewer.attribute();
            viewer.set_attribute(code == save_colour || code == restore_colour ? saved_ : *code);
            bytes.remove_prefix(colour_code_bytes);
        } else if (bytes.starts_with(clear_screen_code)) {
            teletype.clear();
            bytes.remove_prefix(clear_screen_code.size());
        } else if (bytes.starts_with(clear_row_code)) {
            HANJI_TRY(teletype.fill(Rect::at(teletype.cursor(), {max_canvas_side, 1}),
                                    viewer.cell_of(' ')));
            bytes.remove_prefix(clear_row_code.size());
        } else {
            return take_position(bytes, viewer);
        }
        return true;
    }

private:
    /// @POS:40@ writes spaces up to that column, and never goes back.
    static Result<bool> take_position(std::string_view& bytes, Viewer& viewer) {
        const std::size_t end = bytes.substr(0, go_to_column.size() + 4).find('@', 1);
        if (!bytes.starts_with(go_to_column) || end == std::string_view::npos) return false;
        const auto column =
            to_number<std::uint8_t>(bytes.substr(0, end).substr(go_to_column.size()));
        if (!column) return false;
        Teletype& teletype = viewer.teletype();
        const auto [x, y] = teletype.cursor();
        HANJI_TRY(teletype.fill({x, y, *column - 1, y + 1}, viewer.cell_of(' ')));
        teletype.move_to({std::max(x, *column - 1), y});
        bytes.remove_prefix(end + 1);
        return true;
    }

    std::uint8_t saved_ = 7;
};

}  // namespace

bool is_pcboard(std::string_view bytes) {
    for (std::size_t at = 0; (at = bytes.find('@', at)) != std::string_view::npos; ++at) {
        if (colour_code(bytes.substr(at)) || bytes.substr(at).starts_with(clear_screen_code))
            return true;
    }
    return false;
}

Result<Original> read_pcboard(std::string_view bytes, const ReadSettings& settings,
                              Losses& losses) {
    return Viewer::read(bytes, settings, losses, PcboardCodes());
}

}  // namespace hanji
