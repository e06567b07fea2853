#pragma once

#include <deque>
#include <optional>

#include "client/sync/pending_steps.hpp"
#include "client/sync/room_view.hpp"
#include "common/wire/command_list.hpp"

namespace hanji {

/// The commands whose outcome a client does not know yet, and how they are expected to look.
class Pending {
public:
    /// Its first command has the ticket after `settled`.
    explicit Pending(Ticket settled = 0) : settled_(settled), sent_(settled), newest_(settled) {}

    /// `confirmed` is given if the command is to be predicted. Fails if it is too large to send.
    Result<Ticket> add(Command&& command, const Artwork* confirmed);
    void settle(Ticket newest);

    Ticket settled() const { return settled_; }
    Ticket newest() const { return newest_; }
    std::size_t size() const { return newest_ - settled_; }
    Command command(Ticket ticket) const { return item_of(ticket).command_of(ticket); }
    bool is_full(std::size_t most_commands) const;

    bool has_unsent() const { return sent_ < newest_; }
    /// Whether to hold the unsent commands until the next outcome arrives. This batches a fast
    /// sender's commands into a few large writes, and never delays a lone edit.
    bool can_wait() const;
    /// Puts the next unsent commands in `message`, as many as suit one packet.
    void send(proto::Commands& message, bool with_dots);
    /// For a new connection. The server ignores the commands that it has had already.
    void send_all_again() { sent_ = settled_; }

    /// `confirmed` with the predictions on top.
    const Artwork& overlay(const Artwork& confirmed) const;
    void confirmed_has_changed() { overlaid_.reset(); }
    /// Somebody else has moved cells. An editor's commands will follow them in the room.
    void follow(PlaneId plane, const Stage& stage);

private:
    struct Item {
        Item(Ticket own, Command&& given, std::size_t size)
            : ticket(own), command(std::move(given)), bytes(size) {}

        Ticket last() const { return ticket + std::max<std::size_t>(dots.size(), 1) - 1; }
        Command command_of(Ticket wanted) const;

        Ticket ticket = 0;
        Command command;
        /// A run of single-cell commands, of which `command` is the first. Empty for a lone one.
        std::vector<DotArguments> dots;
        mutable std::unique_ptr<const ArtworkChange> prediction;
        /// The command as the room will run it, once others have moved cells under it.
        mutable std::unique_ptr<Command> followed;
        std::size_t bytes = 0;
        Ticket step = 0;
    };

    bool add_as_dot(const Command& command);
    void predict(Item& item, const Artwork& confirmed);
    const Item& item_of(Ticket ticket) const;

    std::deque<Item> commands_;
    PendingSteps steps_;
    Ticket settled_ = 0;
    Ticket sent_ = 0;
    Ticket newest_ = 0;
    std::size_t bytes_ = 0;
    std::size_t predicted_ = 0;
    /// A cache for overlay().
    mutable std::optional<Artwork> overlaid_;
    mutable bool are_predictions_stale_ = false;
};

}  // namespace hanji
