#include "tests/simulation/world.hpp"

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
    // Refusals may take only half of this, so now and then they are not stored.
    if (below(4) == 0) limits.sequencer.stored_bytes = 1000 + below(3000);
    // Now and then a turn takes long, so that its sender has to rest.
    limits.sequencer.stopwatch = [this, time = std::chrono::microseconds()]() mutable {
        return time += Duration(below(8) == 0 ? 20 : 0);
    };
    limits.audience.feed_bytes = below(2000);
    limits.audience.write_bytes = 1 + below(400);
    for (int count = 2 + below(3); count > 0; --count) {
        const std::string name = fmt::format("p{}", count);
        actors_.push_back(
            {name, Session(count, {"main"},
                           {.name = name, .predict = below(2) == 0, .presence = below(2) == 0})});
    }
    servers_ = make_servers(environment_);
    std::ignore = actors_.front().session.try_send(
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
    std::ignore = actor.session.try_send(command);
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
    // An UnsentFile holds one acknowledged position, and during this check there may be two.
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

}  // namespace hanji
