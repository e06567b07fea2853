#include "tests/simulation/world.hpp"

#include "common/log/verify.hpp"
#include "server/audience/replies.hpp"
#include "server/kinds/kinds.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/naive_moves.hpp"

namespace hanji {
namespace {

void require(bool holds, const char* promise) {
    if (!holds) throw std::logic_error(promise);
}

}  // namespace

World::World(std::uint64_t seed) : random_(seed), has_moves_(seed % 3 == 0) {
    // Tight limits make the rare paths common.
    limits_.sequencer.journal = {.undo = {.steps = below(2) == 0 ? 1000U : 2U + below(6)},
                                 .batch_entries = 1U + below(8),
                                 .checkpoint_spacing = 1U + below(400)};
    // Half of this is the room for refusals, so now and then they are not stored.
    if (below(4) == 0) limits_.sequencer.stored_bytes = 1000 + below(3000);
    limits_.audience.feed_bytes = below(2000);
    limits_.audience.write_bytes = 1 + below(400);
    for (int count = 2 + below(3); count > 0; --count) {
        const std::string name = fmt::format("p{}", count);
        actors_.push_back(
            {name, Session(count, {"main"},
                           {.name = name, .predict = below(2) == 0, .presence = below(2) == 0})});
    }
    crash();
    actors_.front().session.try_send(
        actors_.front().submitted.emplace_back(make_command(Verb::new_canvas).with(4).with(2)));
    heal_and_check();
    healing_ = false;
}

Command World::random_command() {
    const auto point = [&] { return Point{below(5), below(2)}; };
    const std::string glyph(1, static_cast<char>('a' + below(3)));
    // Now and then it is beyond the log. 0 is left out, since the model is slow on 80×24 cells.
    const auto at_some_entry = [&](Command command) {
        command.when = std::to_string(1 + below(static_cast<int>(entries()) + 2));
        return command;
    };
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

std::string World::take_some(std::string& bytes) {
    const std::size_t count = healing_ || below(2) == 0 ? bytes.size() : below(40);
    std::string taken = bytes.substr(0, count);
    bytes.erase(0, count);
    return taken;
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
    if (actor.peer != 0) {
        if (room_->wants_input(actor.peer)) room_->receive(actor.peer, take_some(actor.to_server));
        return;
    }
    actor.first_bytes.feed(take_some(actor.to_server));
    const auto packet = must(actor.first_bytes.next(max_hello_bytes));
    if (!packet) return;
    if (locked_for_ == 0) {
        actor.peer = must(room_->join(must(server::Hello::parse(*packet)), now_));
    } else {
        --locked_for_;
        turn_away(actor);
    }
}

void World::carry_to_client(Actor& actor) {
    if (actor.peer == 0 || actor.silent_for || (actor.stalled && !healing_)) return;
    if (actor.to_client.empty()) {
        std::vector<Packet> packets;
        require(room_->pull(actor.peer, packets), "the room keeps a connection that behaves");
        for (const Packet& packet : packets) actor.to_client += *packet;
    }
    must(actor.session.receive(take_some(actor.to_client)));
    check_screen(actor);
}

void World::cut_off(Actor& actor) {
    // Often the server does not notice until the client is back.
    if (room_ && below(2) == 0) room_->leave(actor.peer);
    actor.session.disconnected({"cut off"});
    actor.dialled = actor.stalled = false;
    actor.silent_for.reset();
    actor.peer = 0;
    actor.first_bytes = {};
    actor.to_server = actor.to_client = {};
}

void World::turn_away(Actor& actor) {
    // The failure can follow only a whole packet, so what is on its way arrives first.
    if (actor.dialled && !actor.silent_for) {
        must(actor.session.receive(actor.to_client));
        check_screen(actor);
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
    now_ += Pulse::tick_time;
    const std::vector<server::PeerId> dead = room_->tick();
    for (const server::PeerId peer : dead) room_->leave(peer);
    for (Actor& actor : actors_) {
        if (!actor.dialled) continue;
        const bool was_dropped = std::ranges::count(dead, actor.peer) > 0;
        if (!actor.session.tick() || (was_dropped && !actor.silent_for)) {
            tally_.silent_links += actor.silent_for ? 1 : 0;
            cut_off(actor);
        } else if (actor.silent_for && actor.session.connection() != Connection::connecting) {
            require(++*actor.silent_for * Pulse::tick_time < std::chrono::seconds(14),
                    "a dead link is noticed within 15 seconds");
        }
    }
}

void World::run_server() {
    room_->work(now_);
    room_->take_woken();
    std::ranges::move(room_->take_jobs(), std::back_inserter(jobs_));
    if (!prepared_) prepared_ = room_->take_commit(now_);
}

void World::advance_job() {
    if (!job_results_.empty() && (jobs_.empty() || below(2) == 0)) {
        job_results_.front()();
        job_results_.pop_front();
    } else if (!jobs_.empty()) {
        // Jobs run on several threads, so they finish in any order.
        const auto job = jobs_.begin() + below(static_cast<int>(jobs_.size()));
        job_results_.push_back((*job)(*store_));
        jobs_.erase(job);
    }
}

void World::finish_commit() {
    if (auto prepared = std::exchange(prepared_, std::nullopt))
        room_->saved(must(std::move(*prepared).save_to(*store_)));
}

void World::fail_commit() {
    auto prepared = std::exchange(prepared_, std::nullopt);
    if (!prepared) return;
    // A sync can report a failure although the data has landed.
    if (below(4) == 0) must(std::move(*prepared).save_to(*store_));
    room_->save_failed(
        {"the disk is full"},
        must(server::StoredRoom::load(*store_, limits_.sequencer.journal, server::room_kinds())),
        now_);
}

void World::crash() {
    if (auto prepared = std::exchange(prepared_, std::nullopt); prepared && below(2) == 0)
        must(std::move(*prepared).save_to(*store_));
    jobs_.clear();
    job_results_.clear();
    room_.reset();
    for (Actor& actor : actors_) cut_off(actor);
    room_ = std::make_unique<server::Room>(
        must(server::StoredRoom::load(*store_, limits_.sequencer.journal, server::room_kinds())),
        limits_);
}

void World::abandon() {
    for (Actor& actor : actors_) turn_away(actor);
    crash();
    locked_for_ = below(4);
}

void World::replace_store() {
    abandon();
    // The first commit sets the room up.
    store_ = store_->copy_after(1 + below(static_cast<int>(store_->commit_count())),
                                store_->info().id + (below(4) == 0 ? 1 : 0));
    crash();
    ++tally_.replaced_stores;
    replayed_.resize(std::min<std::size_t>(replayed_.size(), entries() + 1));
    auto records = must(server::ClientRecords::load(must(store_->state())));
    for (Actor& actor : actors_) {
        actor.outdated = actor.session.replica().position();
        const server::ClientRecord* record = records.find(actor.session.client_id());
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

void World::misbehave(int events) {
    for (; events > 0; --events) {
        now_ += Duration(below(20));
        Actor& actor = actors_[below(static_cast<int>(actors_.size()))];
        const int roll = below(205);
        if (roll < 30) act(actor);
        if (roll >= 20 && roll < 90) carry_to_server(actor);
        if (roll >= 70 && roll < 130) run_server();
        if (roll >= 50 && roll < 80) advance_job();
        if (roll >= 120 && roll < 145) finish_commit();
        if (roll >= 135 && roll < 191) carry_to_client(actor);
        if (roll >= 191 && roll < 194) actor.stalled = !actor.stalled;
        if (roll >= 194 && roll < 197) cut_off(actor);
        if (roll == 197) fail_commit();
        if (roll >= 198 && roll < 200) crash();
        if (roll >= 200) rare_fault(actor);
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
        must(for_each_entry(*store_, replayed_.size() - 1, entries(), [&](const Entry& entry) {
            replayed_.emplace_back(Canvas(replayed_.back())).apply(entry.diff);
            return Result<>();
        }));
    }
    require(actor.session.replica().canvas() == replayed_[position->seq],
            "a client shows what the replay shows");
}

void World::heal_and_check() {
    healing_ = true;
    const auto is_done = [&](Actor& actor) {
        return actor.session.pending() == 0 && actor.peer != 0 && !actor.silent_for &&
               !actor.session.is_checking_past() && actor.session.is_welcomed() &&
               actor.session.replica().position() == room_->feed().head();
    };
    for (int round = 0; round < 2 || prepared_ || !std::ranges::all_of(actors_, is_done); ++round) {
        require(round < 1000, "every command gets an outcome");
        for (Actor& actor : actors_) carry_to_server(actor);
        run_server();
        advance_job();
        finish_commit();
        for (Actor& actor : actors_) carry_to_client(actor);
        // Healing mends no silent link. The heartbeat has to.
        if (std::ranges::any_of(actors_,
                                [](const Actor& actor) { return actor.silent_for.has_value(); }))
            tick();
    }
    for (Actor& actor : actors_) {
        require(actor.session.view().canvas() == room_->feed().moment().canvas(),
                "every client equals the server");
        require(!actor.is_owed_warning, "whoever has lost an acknowledged edit is told");
    }
    require(room_->feed().head().seq == must(verify(*store_)).entries,
            "the server equals the replay");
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
    NaiveRoom model(limits_.sequencer.journal.undo.steps);
    NaiveMoves moves;
    std::map<std::string, Ticket> done;
    must(for_each_entry(*store_, 0, entries(), [&](const Entry& entry) {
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
