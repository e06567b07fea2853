#pragma once

#include "server/peer/grant.hpp"
#include "server/sequencer/limits.hpp"

namespace hanji {
class CommandReader;
namespace proto {
class ClientMessage;
}
}  // namespace hanji

namespace hanji::server {

/// Some commands of one client, which run one after another until one is refused or their time is
/// up. It touches nothing but itself and the journal, so any thread may run it.
class Turn {
public:
    struct Parameters {
        /// Its commands from index `first` on may run, `most` of them at most.
        std::shared_ptr<const proto::ClientMessage> message;
        int first = 0;
        int most = 0;
        /// For the first command, if that is a `restore` or `revert` whose plan has read the log.
        std::shared_ptr<const Result<RestorePlan>> plan;

        Role role = Role::viewer;
        Policy policy;
        bool is_halted = false;
        std::size_t room_bytes = 0;
        Time now;
    };

    /// What came of it. The members are in the order of the commands.
    struct Outcome {
        int accepted = 0;
        std::optional<Error> refusal;
        bool refusal_made_entry = false;
        /// The next command is a `restore` or `revert`, and this must read the log first.
        std::optional<RestorePlan> plan;
        /// The next command is not for run_quick().
        bool stopped_at_slow_command = false;

        std::chrono::microseconds time{};
        int decided() const { return accepted + (refusal ? 1 : 0); }
    };

    /// The limits must outlast it.
    Turn(Parameters parameters, Author author, const SequencerLimits& limits)
        : parameters_(std::move(parameters)), author_(std::move(author)), limits_(limits) {}

    /// Stops at the first command that may take long.
    void run_quick(Journal& journal) { run(journal, /*only_quick=*/true); }
    void run_any(Journal& journal) { run(journal, /*only_quick=*/false); }

    const Parameters& parameters() const { return parameters_; }
    const Author& author() const { return author_; }
    Outcome& outcome() { return outcome_; }

private:
    void run(Journal& journal, bool only_quick);
    /// Returns whether the next command has run.
    Result<bool> run_next(CommandReader& reader, Journal& journal, bool only_quick);
    /// Returns false if it is not worth trying again in this turn.
    bool repeat_put(const CommandReader& reader, Journal& journal);
    Result<bool> restore(const Command& command, Journal& journal);
    std::chrono::microseconds clock() const;

    Parameters parameters_;
    Author author_;
    const SequencerLimits& limits_;
    Outcome outcome_;
};

}  // namespace hanji::server
