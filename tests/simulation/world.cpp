#include "tests/simulation/world.hpp"

#include "common/log/verify.hpp"
#include "server/audience/replies.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/naive_moves.hpp"

namespace hanji {

World::World(std::uint64_t seed, const MakeServers& make_servers)
    : environment_{std::mt19937_64(seed)},
      has_moves_(seed % 3 == 0),
      is_mostly_refused_(seed % 6 == 1) {
    server::RoomLimits& limits = environment_.limits;
    // Tight limits make the rare paths common.
    limits.sequencer.journal = {.undo = {.steps = below(2) == 0 ? 1000U : 2U + below(6)},
                                .batch_entries = 1U + below(8),
                                .checkpoint_spacing = 1U + below(400)};
    // Half of this is the room for refusals, so now and then they are not stored.
    if (below(4) == 0) limits.sequencer.stored_bytes = 1000 + below(3000);
    limits.audience.feed_bytes = below(2000);
    limits.audience.write_bytes = 1 + below(400);
    for (int count = 2 + below(3); count > 0; --count) {
        const std::string name = fmt::format("p{}", count);
        actors_.push_back(
            {name, Session(count, {"main"},
                           {.name = name, .predict = below(2) == 0, .presence = below(2) == 0})});
    }
    servers_ = make_servers(environment_);
    actors_.front().session.try_send(
        actors_.front().submitted.emplace_back(make_command(Verb::new_canvas).with(4).with(2)));
    heal_and_check();
    environment_.is_healing = false;
}

Command World::random_command() {
    const auto point = [&] { return Point{below(5), below(2)}; };
    const std::string glyph(1, static_cast<char>('a' + below(3)));
    // Now and then it is beyond the log. 0 is left out, since the model is slow on 80×24 cells.
    const auto at_some_entry = [&](Command command) {
        command.when = std::to_string(1 + below(static_cast<int>(entries()) + 2));
        return command;
    };
    // In some seeds most commands are refused, so that commits leave the end of the log alone.
    if (is_mostly_refused_ && below(4) != 0) return make_command(Verb::redo).with(below(2));
    switch (below(14)) {
        case 0: return make_command(Verb::fill, {point()}, glyph);
        case 1: return make_command(Verb::rect, {point(), point()}, glyph);
        case 2:
            return make_command(below(2) == 0 ? Verb::resize : Verb::new_letter_canvas)
                .with(1 + below(5))
                .with(1 + below(2));
        case 3:
        case 4: return make_command(Verb::inc, {point()});
        case 5:
        case 6:
        case 7: return make_command(Verb::undo).with(below(2));
        case 8:
        case 9: return make_command(Verb::redo).with(below(2));
        case 10:
            return at_some_entry(below(2) == 0 ? make_command(Verb::restore)
                                               : make_command(Verb::restore, {point(), point()}));
        case 11: {
            Command revert = make_command(Verb::revert, {}, fmt::format("p{}", 1 + below(4)));
            return below(2) == 0 ? revert : at_some_entry(revert);
        }
        default: return make_command(Verb::put, {point()}, glyph);
    }
}

Command World::random_move_or_write() {
    const auto point = [&] { return Point{below(5), below(3)}; };
    switch (below(12)) {
        case 0:
        case 1: return make_command(Verb::move, {point(), point(), point()});
        case 2: return make_command(Verb::insert).with(below(2)).with(below(3));
        case 3: return make_command(Verb::remove).with(below(2)).with(below(3));
        case 4:
        case 5:
        case 6: return make_command(Verb::undo).with(below(2));
        case 7: return make_command(Verb::redo).with(below(2));
        case 8: return make_command(Verb::revert, {}, fmt::format("p{}", 1 + below(4)));
        default:
            return make_command(Verb::put, {point()}, NaiveMoves::glyph_number(glyphs_used_++));
    }
}

void World::act(Actor& actor) {
    Command& command =
        actor.submitted.emplace_back(has_moves_ ? random_move_or_write() : random_command());
    command.step_token = below(3);
    actor.session.try_send(command);
    actor.session.move_cursor({{below(4), 0}});
}

void World::carry_to_server(Actor& actor) {
    if (!std::exchange(actor.dialled, true)) actor.session.connected();
    actor.to_server += actor.session.take_output();
    if (actor.silent_for) return;
    if (!actor.entrance) actor.entrance = servers_->dial();
    if (!actor.entrance) return turn_away(actor);
    if (actor.entrance->is_frozen) return;
    server::RoomFront& front = *actor.entrance->front;
    if (actor.peer != 0) {
        if (front.wants_input(actor.peer))
            front.receive(actor.peer, environment_.take_some(actor.to_server));
        return;
    }
    actor.first_bytes.feed(environment_.take_some(actor.to_server));
    const auto packet = must(actor.first_bytes.next(max_hello_bytes));
    if (!packet) return;
    if (locked_for_ == 0) {
        actor.peer = must(front.join(must(server::Hello::parse(*packet)), environment_.now));
    } else {
        --locked_for_;
        turn_away(actor);
    }
}

void World::carry_to_client(Actor& actor) {
    if (actor.peer == 0 || actor.silent_for || (actor.stalled && !environment_.is_healing)) return;
    if (actor.to_client.empty() && !actor.entrance->is_frozen) {
        std::vector<Packet> packets;
        require(actor.entrance->front->pull(actor.peer, packets) || servers_->may_dismiss(),
                "the room keeps a connection that behaves");
        for (const Packet& packet : packets) actor.to_client += *packet;
    }
    const auto received = actor.session.receive(environment_.take_some(actor.to_client));
    require(actor.session.connection() != Connection::ended, "no fault of a server ends a session");
    check_screen(actor);
    if (!received) cut_off(actor);
}

void World::cut_off(Actor& actor) {
    if (const auto entrance = std::exchange(actor.entrance, nullptr);
        entrance && entrance->front != nullptr) {
        // A node reads this when it wakes, by when the client may have got far on another.
        if (entrance->is_frozen && !actor.silent_for)
            entrance->front->receive(actor.peer, actor.to_server);
        // Often the server does not notice until the client is back.
        if (below(2) == 0) entrance->front->leave(actor.peer);
    }
    actor.session.disconnected({"cut off"});
    actor.dialled = actor.stalled = false;
    actor.silent_for.reset();
    actor.peer = 0;
    actor.first_bytes = {};
    actor.to_server = actor.to_client = {};
}

void World::notice_closed_connections() {
    for (Actor& actor : actors_) {
        if (actor.entrance && actor.entrance->front == nullptr) cut_off(actor);
    }
}

void World::turn_away(Actor& actor) {
    // The failure can follow only a whole packet, so what is on its way arrives first.
    const bool is_told =
        actor.dialled && !actor.silent_for && actor.session.receive(actor.to_client);
    check_screen(actor);
    if (is_told) {
        const Packet failure = server::failure_packet({"try again", ErrorKind::unavailable});
        require(!actor.session.receive(*failure) && actor.session.connection() != Connection::ended,
                "a passing failure ends the connection, and not the session");
        ++tally_.passing_failures;
    }
    cut_off(actor);
}

void World::kill(Actor& actor) {
    const Session& session = actor.session;
    // Its file has one position, and a second one would be new since the check began.
    if (session.is_checking_past()) return;
    UnsentWork work{.client_id = session.client_id(),
                    .sending_since = session.sending_since(),
                    .settled = session.settled()};
    for (Ticket ticket = work.settled + 1; ticket <= work.settled + session.pending(); ++ticket)
        work.commands.push_back(session.pending_command(ticket));
    cut_off(actor);
    actor.session =
        Session(work, {"main"}, {.name = actor.name, .acknowledged = session.acknowledged()});
    actor.session.release();
    ++tally_.resumed_sessions;
}

void World::tick() {
    environment_.now += Pulse::tick_time;
    servers_->tick();
    for (Actor& actor : actors_) {
        if (!actor.dialled) continue;
        const bool was_dropped = actor.entrance && actor.entrance->dropped.contains(actor.peer);
        if (!actor.session.tick() || (was_dropped && !actor.silent_for)) {
            tally_.silent_links += actor.silent_for ? 1 : 0;
            cut_off(actor);
        } else if (actor.silent_for && actor.session.connection() != Connection::connecting) {
            require(++*actor.silent_for * Pulse::tick_time < std::chrono::seconds(14),
                    "a dead link is noticed within 15 seconds");
        }
    }
}

void World::abandon() {
    for (Actor& actor : actors_) turn_away(actor);
    servers_->crash_all();
    locked_for_ = below(4);
}

void World::replace_store() {
    abandon();
    // The first commit sets the room up.
    environment_.store = store().copy_after(1 + below(static_cast<int>(store().commit_count())),
                                            store().info().id + (below(4) == 0 ? 1 : 0));
    ++tally_.replaced_stores;
    replayed_.resize(std::min<std::size_t>(replayed_.size(), entries() + 1));
    records_ = must(server::ClientRecords::load(must(store().state())));
    commits_read_ = store().commit_count();
    for (Actor& actor : actors_) {
        actor.outdated = actor.session.replica().position();
        actor.settled_in_earlier_store = actor.session.settled();
        const server::ClientRecord* record = records_.find(actor.session.client_id());
        for (Ticket ticket = (record != nullptr ? record->counter : 0) + 1;
             ticket <= actor.session.settled(); ++ticket) {
            if (actor.refused.contains(ticket) || !actor.lost.insert(ticket).second) continue;
            actor.is_owed_warning = true;
            ++tally_.lost_edits;
        }
    }
}

void World::rare_fault(Actor& actor) {
    switch (below(12)) {
        case 0: return replace_store();
        case 1: return abandon();
        case 2:
        case 3: return kill(actor);
        case 4:
        case 5:
        case 6:
            if (actor.dialled && !actor.silent_for) actor.silent_for = 0;
            return;
        default:
            for (int ticks = 1 + below(5); ticks > 0; --ticks) tick();
    }
}

void World::misbehave(int events, int server_faults) {
    for (; events > 0; --events) {
        environment_.now += Duration(below(20));
        Actor& actor = actors_[below(static_cast<int>(actors_.size()))];
        const int roll = below(202 + 3 * server_faults);
        if (roll < 30) act(actor);
        if (roll >= 20 && roll < 90) carry_to_server(actor);
        if (roll >= 70 && roll < 130) servers_->run();
        if (roll >= 50 && roll < 80) servers_->advance_job();
        if (roll >= 120 && roll < 145) servers_->finish_commit();
        if (roll >= 135 && roll < 191) carry_to_client(actor);
        if (roll >= 191 && roll < 194) actor.stalled = !actor.stalled;
        if (roll >= 194 && roll < 197) cut_off(actor);
        if (roll >= 197 && roll < 202) rare_fault(actor);
        if (roll >= 202) roll % 3 == 0 ? servers_->fail_commit() : servers_->break_one();
        notice_closed_connections();
        check_stored_outcomes();
    }
}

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
        // Its command was refused.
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
