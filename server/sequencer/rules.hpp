#pragma once

#include <span>

#include "server/history/history.hpp"

namespace hanji::server {

/// Whose command it is, and which step their client has open.
struct Author {
    std::string name;
    /// The token of the client's last edit, and the step that this went into.
    std::uint32_t step_token = 0;
    Seq step = 0;
};

/// The entry that rules are to make, and the room before it.
struct NextEntry {
    /// It has its command and its author. Rules give it a diff, and a state if that changes.
    Entry& entry;
    /// Rules that accept the entry hand it to exactly one of the calls that make an entry.
    History& history;
    const RulesState& state;
    Time now;
    /// The log's checksum before the current batch. No client can choose it.
    std::uint64_t checksum = 0;

    /// Applies the diff as the author's edit, unless memory is short. It continues their last step
    /// if the command has that step's token.
    Result<> write_step(Author& author) const;
    /// The same for a picture that need not be plain.
    Result<> write_step(Author& author, ArtworkChange change) const;
};

/// One kind of room: what it accepts, and what it does when time passes. Chat and marks work in
/// every kind. One object serves all rooms, so what a room must remember goes in its RulesState.
class Rules {
public:
    Rules() = default;
    Rules(const Rules&) = delete;
    Rules& operator=(const Rules&) = delete;
    virtual ~Rules() = default;

    /// Whether a room with this state is of this kind. A new room's is null.
    virtual bool recognises(const RulesState& state) const = 0;
    virtual bool has_command(Verb verb) const = 0;
    /// Why a room of this kind refuses the commands of the others.
    virtual std::string refusal_of_other_commands() const = 0;
    /// Whether this command of its own may make an untouched room one of this kind.
    virtual Result<> check_first_command(Verb /*verb*/) const { return {}; }

    /// Carries out one of its commands. A refusal must change nothing, but see History::undo().
    virtual Result<> run(const NextEntry& next, Author& author) const = 0;

    /// When the rules will make an entry of their own.
    virtual std::optional<Time> deadline(const RulesState& /*state*/) const { return std::nullopt; }
    /// Makes that entry, with its command. After an `outage`, nobody could have met the deadline.
    virtual void expire(const NextEntry& /*next*/, bool /*outage*/) const {}
    /// The author of those entries. A private server lets nobody else have the name.
    virtual std::string own_name() const { return {}; }
};

/// The kinds of room that a server knows. They must outlast its rooms.
using RoomKinds = std::span<const Rules* const>;

}  // namespace hanji::server
