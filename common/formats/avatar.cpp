// Avatar: classic art with the control codes of FidoNet's FSC-0025 and FSC-0037.

#include "common/formats/bytes.hpp"
#include "common/formats/codecs.hpp"
#include "common/formats/viewer.hpp"

namespace hanji {
namespace {

constexpr char clear_screen = '\x0C';
constexpr char command_follows = '\x16';
constexpr char repeat_byte = '\x19';
constexpr std::uint8_t cyan_on_black = 3;
constexpr std::uint8_t blink_bit = 0x80;
constexpr int max_nesting = 4;

enum Code : std::uint8_t {
    set_colours = 1,
    blink,
    up,
    down,
    left,
    right,
    clear_row,
    go_to,
    start_inserting,
    scroll_up,
    scroll_down,
    clear_area,
    fill_area,
    delete_cell,
    repeat_pattern = 25,
};

/// How many bytes follow each code, up to delete_cell.
constexpr std::array<std::size_t, 15> argument_counts = {0, 1, 0, 0, 0, 0, 0, 0,
                                                         2, 0, 5, 5, 3, 4, 0};

class AvatarCodes {
public:
    Result<bool> operator()(std::string_view& bytes, Viewer& viewer) {
        const char first = bytes.front();
        if (first == clear_screen) {
            bytes.remove_prefix(1);
            is_inserting_ = false;
            viewer.teletype().clear();
            viewer.set_attribute(cyan_on_black);
        } else if (first == repeat_byte) {
            HANJI_ASSIGN(const auto code, take_bytes(bytes, 3, "a repetition"));
            HANJI_TRY(repeat(code.substr(1, 1), byte_at(code, 2), viewer));
        } else if (first == command_follows) {
            const auto [x, y] = viewer.teletype().cursor();
            if (auto done = take_command(bytes, viewer); !done)
                return nesting_ > 0 ? fail(done.error())
                                    : fail("at {},{}: {}", x + 1, y + 1, done.error().message);
        } else {
            if (std::string_view("\t\n\r\x1B").find(first) == std::string_view::npos)
                HANJI_TRY(make_room(viewer));
            return false;
        }
        return true;
    }

private:
    Result<> make_room(Viewer& viewer) const {
        if (!is_inserting_) return {};
        return viewer.teletype().obey({.command = '@'}, Cell()).map([](bool) {});
    }

    /// A single byte is always a glyph, unless it ends a line. A pattern may hold codes.
    Result<> repeat(std::string_view pattern, int count, Viewer& viewer) {
        if (nesting_ == max_nesting) return fail("its patterns lie more than {} deep", max_nesting);
        const bool is_glyph = pattern.size() == 1 && pattern != "\n" && pattern != "\r";
        HANJI_TRY(viewer.teletype().count_repeats(count * (1 + std::ssize(pattern))));
        ++nesting_;
        for (; count > 0; --count) {
            std::string_view rest = pattern;
            if (is_glyph) HANJI_TRY(make_room(viewer));
            HANJI_TRY(is_glyph ? viewer.put(byte_at(pattern, 0))
                               : viewer.show(rest, std::ref(*this)));
        }
        --nesting_;
        return {};
    }

    Result<> take_command(std::string_view& bytes, Viewer& viewer) {
        HANJI_ASSIGN(const auto start, take_bytes(bytes, 2, "a command"));
        const std::uint8_t code = byte_at(start, 1);
        if (code == repeat_pattern) {
            HANJI_ASSIGN(const auto length, take_bytes(bytes, 1, "a pattern"));
            HANJI_ASSIGN(const auto pattern, take_bytes(bytes, byte_at(length, 0), "a pattern"));
            HANJI_ASSIGN(const auto count, take_bytes(bytes, 1, "a pattern's count"));
            return repeat(pattern, byte_at(count, 0), viewer);
        }
        if (code == 0 || code >= argument_counts.size())
            return fail("command {} is not of Avatar's level 0+, which is all that Hanji reads",
                        code);
        HANJI_ASSIGN(const auto arguments, take_bytes(bytes, argument_counts[code], "a command"));
        is_inserting_ = code == start_inserting;
        return obey(code, arguments, viewer);
    }

    static Result<> obey(int code, std::string_view arguments, Viewer& viewer) {
        const auto number = [&](std::size_t at) { return byte_at(arguments, at); };
        Teletype& teletype = viewer.teletype();
        const Point cursor = teletype.cursor();
        const Rect rest_of_row = Rect::at(cursor, {max_canvas_side, 1});
        switch (code) {
            case set_colours: viewer.set_attribute(number(0)); break;
            case blink: viewer.set_attribute(viewer.attribute() | blink_bit); break;
            case up: teletype.move_to(cursor - Point{0, 1}); break;
            case down: teletype.move_to(cursor + Point{0, 1}); break;
            case left: teletype.move_to(cursor - Point{1, 0}); break;
            case right: teletype.move_to(cursor + Point{teletype.is_full(2) ? 0 : 1, 0}); break;
            case go_to: teletype.move_to({number(1) - 1, number(0) - 1}); break;
            case clear_row: return teletype.fill(rest_of_row, viewer.cell_of(' '));
            case delete_cell: return teletype.shift(rest_of_row, {-1, 0}, viewer.cell_of(' '));
            case scroll_up:
            case scroll_down: return scroll(arguments, code == scroll_up ? -1 : 1, viewer);
            case clear_area:
                viewer.set_attribute(number(0));
                return teletype.fill(Rect::at(cursor, {number(2), number(1)}), viewer.cell_of(' '));
            case fill_area:
                viewer.set_attribute(number(0));
                return teletype.fill(Rect::at(cursor, {number(3), number(2)}),
                                     viewer.cell_of(number(1)));
            default: break;
        }
        return {};
    }

    /// The arguments are the rows to go, and the area's top, left, bottom and right.
    static Result<> scroll(std::string_view arguments, int direction, Viewer& viewer) {
        const auto number = [&](std::size_t at) { return byte_at(arguments, at); };
        const Rect area{std::max(number(2) - 1, 0), std::max(number(1) - 1, 0), number(4),
                        number(3)};
        Teletype& teletype = viewer.teletype();
        // No rows means all of them.
        const int rows = number(0) == 0 ? area.height() : number(0);
        return teletype.shift(area, {0, direction * rows}, viewer.cell_of(' '));
    }

    bool is_inserting_ = false;
    int nesting_ = 0;
};

}  // namespace

bool is_avatar(std::string_view bytes) {
    return bytes.find("\x16\x01") != std::string_view::npos;
}

Result<Original> read_avatar(std::string_view bytes, const ReadSettings& settings, Losses& losses) {
    return Viewer::read(bytes, settings, losses, AvatarCodes());
}

}  // namespace hanji
