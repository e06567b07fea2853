#include "common/omok/psq.hpp"

#include <ranges>

#include "common/text/line_reader.hpp"
#include "common/text/unicode.hpp"

namespace hanji::omok {
namespace {

constexpr int max_side = 100;
constexpr std::string_view signature = "piskvorky";

/// The numbers between the separators, or none if anything else stands there.
std::vector<int> numbers_in(std::string_view text, char separator) {
    std::vector<int> numbers;
    for (const auto field : std::views::split(text, separator)) {
        const auto number = to_number<int>(trimmed({field.begin(), field.end()}));
        if (!number || std::abs(std::int64_t{*number}) > 2'000'000'000) return {};
        numbers.push_back(*number);
    }
    return numbers;
}

Result<Size> size_in(std::string_view header) {
    const std::vector<int> sides =
        numbers_in(ascii_lower(header.substr(0, header.find(',')).substr(signature.size())), 'x');
    if (sides.size() != 2 || std::ranges::min(sides) < 1 || std::ranges::max(sides) > max_side) {
        return fail(
            "the header needs a board size of up to {0}x{0}, as in 'Piskvorky 15x15, 11:11, 0'",
            max_side);
    }
    return Size{sides[0], sides[1]};
}

}  // namespace

Result<GameRecord> read_psq(std::string_view bytes) {
    LineReader lines;
    lines.feed(bytes);
    lines.feed({});
    GameRecord record;
    // The players' names and more follow the moves.
    std::optional<std::string> end_of_moves;
    while (const auto read = lines.next()) {
        const std::string place = std::to_string(lines.line_number());
        HANJI_ASSIGN(const std::string_view line, at_place(place, read->map(trimmed)));
        const std::vector<int> numbers = numbers_in(line, ',');
        if (record.size.area() == 0) {
            if (numbers.size() == 3) break;
            if (!ascii_lower(line).starts_with(signature)) continue;
            HANJI_ASSIGN(record.size, at_place(place, size_in(line)));
        } else if (end_of_moves) {
            if (numbers.size() == 3)
                return fail("{} is no move; write X,Y,MILLISECONDS", *end_of_moves);
        } else if (numbers.size() == 2 || numbers.size() == 3) {
            const Point written{numbers[0], numbers[1]};
            record.moves.push_back(written == pass ? std::nullopt
                                                   : std::optional(written - Point{1, 1}));
        } else if (!line.empty()) {
            end_of_moves = fmt::format("{}: {}", place, quoted_excerpt(line));
        }
    }
    if (record.size.area() == 0)
        return fail("1: not a .psq record, which starts like 'Piskvorky 15x15, 11:11, 0'");
    return record;
}

std::string write_psq(const GameRecord& record, std::string_view black, std::string_view white) {
    std::string text =
        fmt::format("Piskvorky {}x{}, 11:11, 0\r\n", record.size.width, record.size.height);
    for (const auto& move : record.moves)
        text += move ? fmt::format("{},{},0\r\n", move->x + 1, move->y + 1) : "-1,-1,0\r\n";
    for (const std::string_view name : {black, white}) {
        // A name must not pass for a move.
        text +=
            fmt::format(fmt::runtime(numbers_in(name, ',').empty() ? "{}\r\n" : "'{}'\r\n"), name);
    }
    return text + "-1\r\n";
}

std::string judge(const GameRecord& record, Rule rule) {
    Board board(record.size);
    for (std::size_t index = 0; index < record.moves.size(); ++index) {
        if (!record.moves[index]) continue;
        const Point move = *record.moves[index];
        const Stone stone = stone_of_move(index);
        if (const auto legal = check_move(board, move, stone, rule); !legal) {
            return fmt::format("illegal move {}: {}", index + 1, legal.error().message);
        }
        if (wins(board, move, stone, rule))
            return fmt::format("{} wins at move {}", name_of(stone), index + 1);
        board.set(move, stone);
        if (board.is_full()) return "draw";
    }
    return "unfinished";
}

}  // namespace hanji::omok
