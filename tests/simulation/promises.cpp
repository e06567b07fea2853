// What must hold in a World, during its faults and after they have healed.

#include "common/log/log_reader.hpp"
#include "common/log/verify.hpp"
#include "tests/simulation/world.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/naive_moves.hpp"

namespace hanji {

void World::check_screen(Actor& actor) {
    for (const RoomEvent& event : actor.session.take_events()) {
        if (const auto* rewound = std::get_if<Rewound>(&event)) {
            require(tally_.replaced_stores > 0, "no room goes back in time by itself");
            if (rewound->lacks_own_edits) actor.is_owed_warning = false;
        } else {
            require(actor.refused.insert(std::get<Refusal>(event).ticket).second,
                    "a command is refused once at most");
        }
    }
    const auto& position = actor.session.replica().position();
    if (!position) return;
    actor.settled_at.resize(actor.session.settled(), position->seq);
    if (position == actor.outdated) return;
    require(position->seq <= entries(), "nothing is shown before it is durable");
    if (position->seq >= replayed_.size()) {
        must(for_each_entry(store(), replayed_.size() - 1, entries(), [&](const Entry& entry) {
            replayed_.emplace_back(Canvas(replayed_.back())).apply(entry.diff);
            return Result<>();
        }));
    }
    require(actor.session.replica().canvas() == replayed_[position->seq],
            "a client shows what the replay shows");
}

void World::check_stored_outcomes() {
    if (!environment_.limits.sequencer.stores_every_outcome) return;
    if (std::exchange(commits_read_, store().commit_count()) != store().commit_count())
        records_ = must(server::ClientRecords::load(must(store().state())));
    for (const Actor& actor : actors_) {
        const server::ClientRecord* record = records_.find(actor.session.client_id());
        require(actor.session.settled() <= std::max(record != nullptr ? record->counter : 0,
                                                    actor.settled_in_earlier_store),
                "the store never forgets an outcome that a client has heard");
    }
}

bool World::has_healed() {
    const Position end =
        entries() == 0 ? Position{} : must(store().batches(entries() - 1, {})).back().after;
    const auto is_done = [&](Actor& actor) {
        const auto& position = actor.session.replica().position();
        return actor.session.pending() == 0 && actor.peer != 0 && !actor.silent_for &&
               !actor.session.is_checking_past() && actor.session.is_welcomed() && position == end;
    };
    const auto is_at_end = [&](const server::Feed* feed) { return feed->head() == end; };
    return !servers_->is_saving() && std::ranges::all_of(actors_, is_done) &&
           std::ranges::all_of(servers_->feeds(), is_at_end);
}

void World::heal_and_check() {
    environment_.is_healing = true;
    for (int round = 0; round < 2 || !has_healed(); ++round) {
        require(round < 1000, "every command gets an outcome");
        for (Actor& actor : actors_) carry_to_server(actor);
        servers_->heal();
        for (Actor& actor : actors_) carry_to_client(actor);
        // Healing mends no silent link. The heartbeat has to.
        if (round % 8 == 0 && std::ranges::any_of(actors_, [](const Actor& actor) {
                return actor.silent_for.has_value();
            }))
            tick();
    }
    for (Actor& actor : actors_) {
        for (const server::Feed* feed : servers_->feeds())
            require(actor.session.view().canvas() == feed->moment().canvas(),
                    "every client equals every server");
        require(!actor.is_owed_warning, "whoever has lost an acknowledged edit is told");
    }
    require(entries() == must(verify(store())).entries, "the log is sound");
    check_log();
}

bool World::model_revert(NaiveRoom& model, const Entry& entry, int client, const Command& command,
                         Seq earliest) {
    const Canvas& real = replayed_.at(entry.seq);
    for (Seq read_up_to = entry.seq; read_up_to-- > earliest;) {
        NaiveRoom tried = model;
        tried.run(entry.author, client, command, read_up_to);
        if (tried.rows() != rows_of(real) || !real.blank().glyph().is(tried.blank())) continue;
        model = std::move(tried);
        return true;
    }
    return false;
}

Ticket World::skip_refused(const Actor& actor, Ticket done) {
    while (actor.refused.contains(done + 1) || actor.lost.contains(done + 1)) ++done;
    return done;
}

void World::check_log() {
    verb_counts_.clear();
    std::map<std::string, Seq> last_entry_of;
    NaiveRoom model(environment_.limits.sequencer.journal.undo.steps);
    NaiveMoves moves;
    std::map<std::string, Ticket> done;
    must(for_each_entry(store(), 0, entries(), [&](const Entry& entry) {
        const Seq previous = std::exchange(last_entry_of[entry.author], entry.seq);
        if (has_moves_) {
            const std::string broken = moves.check(entry, replayed_.at(entry.seq), previous);
            require(broken.empty(), broken.c_str());
        }
        if (entry.effect != Effect::write && entry.rearrangement && has_moves_)
            ++tally_.reversed_moves;
        // An undo or redo that passes over a step leaves an entry, but its command was refused.
        if (entry.passed_step != 0) return ++tally_.passed_steps, Result<>();

        const auto actor = std::ranges::find(actors_, entry.author, &Actor::name);
        const Ticket index = skip_refused(*actor, done[actor->name]);
        require(index < actor->submitted.size(), "no command runs twice, or after it was refused");
        const Command& command = actor->submitted[index];
        done[actor->name] = index + 1;
        require(command.verb == entry.command.verb && command.numbers == entry.command.numbers &&
                    command.text == entry.command.text && command.when == entry.command.when,
                "commands run once each, in order");
        require(entry.seq <= actor->settled_at.at(index), "an acknowledgement follows its entry");
        ++verb_counts_[command.verb];
        if (has_moves_) return Result<>();

        const int client = static_cast<int>(actor - actors_.begin());
        if (command.verb == Verb::revert) {
            require(model_revert(model, entry, client, command, previous),
                    "a revert takes out that person's work, and keeps the rest");
        } else {
            require(model.run(entry.author, client, command),
                    "the model takes what the room takes");
        }
        require(model.rows() == rows_of(replayed_.at(entry.seq)), "the replay equals the model");
        return Result<>();
    }));
    for (const Actor& actor : actors_) {
        require(skip_refused(actor, done[actor.name]) == actor.submitted.size(),
                "no acknowledged command is lost");
    }
}

}  // namespace hanji
