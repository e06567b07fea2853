#pragma once

#include <optional>

#include "client/sync/pending_steps.hpp"
#include "client/sync/room_view.hpp"
#include "common/base/block_deque.hpp"

namespace hanji {

namespace proto {
class Commands;
}

/// The commands whose outcome a client does not know yet, and how they are expected to look.
class Pending {
public:
    /// Its first command has the ticket after `settled`.
    explicit Pending(Ticket settled = 0) : settled_(settled) {}

    /// `confirmed` is given if the command is to be predicted. Fails if it is too large to send.
    Result<Ticket> add(Command&& command, const Artwork* confirmed);
    void settle(Ticket newest);

    Ticket settled() const { return settled_; }
    std::size_t size() const { return commands_.size(); }
    const Command& command(Ticket ticket) const {
        return commands_.at(ticket - settled_ - 1).command;
    }
    bool is_full() const;

    bool has_unsent() const { return sent_ < commands_.size(); }
    /// Whether to hold the unsent commands until the next outcome arrives. This batches a fast
    /// sender's commands into a few large writes, and never delays a lone edit.
    bool can_wait() const;
    /// Puts the next unsent commands in `message`, as many as suit one packet.
    void send(proto::Commands& message, bool with_dots);
    /// The server drops those that it has seen.
    void send_all_again() { sent_ = 0; }

    /// `confirmed` with the predictions on top.
    const Artwork& overlay(const Artwork& confirmed) const;
    void confirmed_has_changed() { overlaid_.reset(); }
    /// Somebody else has moved cells. An editor's commands will follow them in the room.
    void follow(PlaneId plane, const Stage& stage);

private:
    struct Item {
        Item(Command&& given, std::size_t size) : command(std::move(given)), bytes(size) {}

        Command command;
        mutable std::unique_ptr<const ArtworkChange> prediction;
        /// The command as the room will run it, once others have moved cells under it.
        mutable std::unique_ptr<Command> followed;
        std::size_t bytes = 0;
        Ticket step = 0;
    };

    void predict(Item& item, Ticket ticket, const Artwork& confirmed);
    /// How many of the next unsent commands can go as dots.
    std::size_t count_dots(std::size_t most) const;

    BlockDeque<Item> commands_;
    PendingSteps steps_;
    Ticket settled_ = 0;
    std::size_t sent_ = 0;
    std::size_t bytes_ = 0;
    std::size_t predicted_ = 0;
    /// A cache for overlay().
    mutable std::optional<Artwork> overlaid_;
    mutable bool are_predictions_stale_ = false;
};

}  // namespace hanji
