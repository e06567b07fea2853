#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/drawing/command.hpp"

namespace hanji {

/// The rules of drawing and undo, written the slow and obvious way, for ASCII without colours.
/// It shares no code with the real thing.
class NaiveRoom {
public:
    /// Only the newest `window` steps can be undone or redone.
    explicit NaiveRoom(std::size_t window = SIZE_MAX) : window_(window) {}

    /// Takes put, rect, fill, clear, inc, new, I, resize, undo and redo. Returns false for a
    /// refusal. `client` tells whose step a token continues.
    bool run(const std::string& author, int client, const Command& command);

    /// As rows_of() gives them.
    std::string rows() const;

private:
    struct Write {
        std::size_t step = 0;
        std::map<Point, char> cells;
        std::optional<Size> size;
        std::optional<char> blank;
    };
    struct Step {
        std::string author;
        bool live = true;
        bool open = true;
        int made = 0;
        int switched = 0;
    };
    /// What the live writes add up to, hidden cells included.
    struct Picture {
        std::map<Point, char> cells;
        Size size{80, 24};
        char blank = ' ';
        char ground = ' ';

        char at(Point place) const { return cells.contains(place) ? cells.at(place) : ground; }
    };

    void show(const Write& write);
    static std::optional<Write> resolve(const Picture& now, const Command& command);
    bool switch_step(const std::string& author, bool mine, bool to_live);

    std::size_t window_;
    Picture base_;
    Picture now_;
    bool touched_ = false;
    int clock_ = 0;
    std::vector<Write> writes_;
    std::vector<Step> steps_;
    std::map<int, std::pair<std::uint32_t, std::size_t>> last_step_of_client_;
};

}  // namespace hanji
