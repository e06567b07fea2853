#pragma once

#include <map>
#include <optional>
#include <set>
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

    /// Takes put, rect, fill, clear, inc, new, I, resize, undo, redo, restore and revert. Returns
    /// false for a refusal. `client` tells whose step a token continues. A revert goes by the log
    /// up to `read_up_to`, and keeps what was drawn after that.
    bool run(const std::string& author, int client, const Command& command,
             std::size_t read_up_to = 0);

    /// As rows_of() gives them.
    std::string rows() const;
    char blank() const { return now_.blank; }

private:
    struct Write {
        std::size_t step = 0;
        std::map<Point, char> cells;
        std::optional<Size> size;
        std::optional<char> blank;
        /// An undo or redo holds the canvas this large, until its step is next switched.
        Size at_least;
        Size size_before;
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
        /// Keeps the cells that its size hides.
        void add(const Write& write);
        /// Drops them.
        Picture cropped_with(const Write& write) const;
        /// The size that holds the work which showed `before`, and which `size` would cut off.
        Size work_kept_from(const Picture& before, const std::set<Point>& no_work = {}) const;
        /// The size, the blank and the cells that differ.
        Write changes_to(const Picture& wanted) const;
    };
    /// An entry of the log, and the room after it.
    struct Logged {
        std::string author;
        Command command;
        /// For an undo or redo, only the step. Setting the room up has no write.
        std::optional<Write> write;
        Picture after;
    };
    /// One person's entries with after < SEQ <= last.
    struct Work {
        std::string author;
        std::size_t after = 0;
        std::size_t last = 0;
    };

    void show(const Write& write);
    static std::optional<Write> resolve(const Picture& now, const Command& command);
    Write replace_with(const Picture& wanted) const;
    std::optional<Write> restore(const Command& command) const;
    Write revert(const Command& command, std::size_t read_up_to) const;
    Picture replay_without(std::vector<Work> left_out, std::size_t last) const;
    /// The cells that the step's resizing has uncovered, and that no later live write is on.
    std::set<Point> hidden_before(std::size_t step, Size shown) const;
    /// Returns the step.
    std::optional<std::size_t> switch_step(const std::string& author, bool mine, bool to_live);

    std::size_t window_;
    Picture base_;
    Picture now_;
    bool touched_ = false;
    int clock_ = 0;
    std::vector<Write> writes_;
    std::vector<Step> steps_;
    /// By SEQ.
    std::vector<Logged> log_{1};
    std::map<int, std::pair<std::uint32_t, std::size_t>> last_step_of_client_;
};

}  // namespace hanji
