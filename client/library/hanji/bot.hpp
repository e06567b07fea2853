#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace hanji {

/// One name in one room on a server. It keeps up with the room, and reconnects, on a thread of its
/// own. Use it from one thread at a time. Cells count from 1, column first, as in a script.
class [[gnu::visibility("default")]] Bot {
public:
    /// What any call throws if its arguments are malformed, or if it has to wait for a server that
    /// has been out of reach for a minute.
    class Error : public std::runtime_error {
        using runtime_error::runtime_error;
    };

    struct Cell {
        /// One character in UTF-8. Both cells of a wide one have it.
        std::string glyph;
        /// As colour() takes them.
        std::string foreground;
        std::string background;
    };

    /// The canvas at one moment. It is cheap to copy, never changes, and may go to any thread.
    class Canvas {
    public:
        int width() const;
        int height() const;
        /// The newest entry of the log that it shows.
        std::uint64_t seq() const;
        Cell at(int x, int y) const;
        std::string row(int y) const;

    private:
        friend Bot;
        struct State;
        explicit Canvas(std::shared_ptr<const State> state) : state_(std::move(state)) {}
        std::shared_ptr<const State> state_;
    };

    struct Area {
        int x = 1;
        int y = 1;
        int width = 0;
        int height = 0;
    };

    /// What one entry of the log has done to the canvas.
    struct Diff {
        /// Empty where a bot that fell behind gets many entries as one.
        std::string author;
        /// Every cell of `after` that differs from `before` lies within it.
        Area area;
        Canvas before;
        Canvas after;
    };

    /// An edit that the room has refused, and that has changed nothing. If `edit` is 0, the reason
    /// says instead that edits which were durable may be missing, as after a restored backup.
    struct Refusal {
        /// As the edit's call returned it.
        std::uint64_t edit = 0;
        std::string reason;
    };

    enum class Whose : std::uint8_t { mine, room };

    /// Takes an address, an invite, or @FILE with one. Returns once it has the canvas.
    Bot(std::string_view address, std::string name);
    Bot(Bot&&) noexcept;
    Bot& operator=(Bot&&) noexcept;
    /// Does not wait for edits under way: call sync() first.
    ~Bot();

    // An edit is queued, and runs exactly once unless it is refused. Each returns its number.

    std::uint64_t put(int x, int y, std::string_view glyph);
    std::uint64_t text(int x, int y, std::string_view words);
    /// Any line of a script that edits, such as "box 1 1 9 4 round". It also takes those that set
    /// the brush, the stamp, the layer or the frame for later edits, such as "mirror across" or
    /// "frame use 2", and returns 0 for them.
    std::uint64_t draw(std::string_view line);
    std::uint64_t undo(Whose steps = Whose::mine);
    std::uint64_t redo(Whose steps = Whose::mine);

    /// The pen for later edits: a name, 0 to 255, #rrggbb or default.
    void colour(std::string_view foreground, std::string_view background = "default");
    /// The edits between these two are one step, which one undo takes back.
    void begin_step();
    void end_step();

    /// Waits until every edit is durable or refused, and canvas() has everything that was durable
    /// at the call. Returns the refusals since the last call.
    std::vector<Refusal> sync();
    /// Only what is durable. It is the first frame, with its layers flattened.
    Canvas canvas() const;
    int frame_count() const;
    /// The same for any frame, from 1.
    Canvas frame(int number) const;

    /// Has poll() and sync() call `listener` with each diff after the canvas that this returns, in
    /// order. The listener may edit, but must not call those two or subscribe().
    Canvas subscribe(std::function<void(const Diff&)> listener);
    /// Passes on the diffs that have come, after waiting up to `longest` for the first news.
    void poll(std::chrono::milliseconds longest);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace hanji
