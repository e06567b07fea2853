#include "server/sequencer/sequencer.hpp"

#include "common/text/names.hpp"
#include "common/text/unicode.hpp"
#include "common/wire/command_list.hpp"
#include "proto/wire.pb.h"
#include "server/sequencer/sender.hpp"

namespace hanji::server {
namespace {

constexpr int commands_per_turn = 512;
// One call of work() ends at either. A message counts as a command.
constexpr int commands_per_work = 8192;
constexpr Duration time_per_work{2};
constexpr Duration slow_turn{10};

}  // namespace

Sequencer::Sequencer(StoredRoom stored, SequencerLimits limits, Delegate& delegate)
    : limits_(std::move(limits)),
      delegate_(delegate),
      journal_(std::make_shared<Journal>(std::move(stored.journal))),
      upkeep_(limits_.journal.memory, stored.counted,
              [&delegate](Job job) { delegate.start(std::move(job)); }),
      clients_(std::move(stored.clients)),
      durable_seq_(journal_->seq()),
      stored_bytes_(stored.stored_bytes) {}

Sequencer::~Sequencer() = default;

Sender* Sequencer::find(PeerId id) const {
    const auto found = senders_.find(id);
    return found == senders_.end() ? nullptr : found->second.get();
}

Result<> Sequencer::check(const Hello& hello) {
    const ClientRecord* client = clients_.find(hello.client);
    if (client != nullptr && !is_same_person(client->name, hello.name))
        return fail(ErrorKind::forbidden, "this client id belongs to another name");
    if (client == nullptr && hello.sending_since &&
        clients_.may_have_expired(*hello.sending_since)) {
        return fail(
            "this session has expired, so the room cannot tell which of its edits it has; join "
            "again");
    }
    return {};
}

void Sequencer::join(PeerId id, const Hello& hello) {
    if (ClientRecord* client = clients_.find(hello.client)) {
        client->connected = true;
        client->confirm(hello.settled);
    }
    senders_[id] = std::make_unique<Sender>(
        Sender{id, hello.client, hello.name, hello.grant.role, hello.strict,
               Inbox({limits_.packet_bytes, limits_.journal.memory}, hello.only_reads()),
               RateLimit(limits_.commands_per_second)});
}

void Sequencer::leave(PeerId id) {
    const auto left = senders_.extract(id);
    if (ClientRecord* client = left ? clients_.find(left.mapped()->client) : nullptr)
        client->connected = false;
}

bool Sequencer::wants_input(PeerId id) const {
    const Sender* sender = find(id);
    return sender != nullptr && sender->inbox.needs_input();
}

void Sequencer::receive(PeerId id, std::string_view bytes) {
    Sender* sender = find(id);
    if (sender == nullptr || bytes.empty()) return;
    sender->inbox.feed(bytes);
    enqueue(*sender);
}

void Sequencer::resume(PeerId id) {
    if (Sender* sender = find(id)) enqueue(*sender);
}

const Outcomes* Sequencer::outcomes_of(PeerId id) {
    const Sender* sender = find(id);
    const ClientRecord* client = sender != nullptr ? clients_.find(sender->client) : nullptr;
    return client != nullptr ? &client->outcomes : nullptr;
}

void Sequencer::enqueue(Sender& sender) {
    if (sender.is_queued || delegate_.awaits_replies(sender.id)) return;
    sender.is_queued =
        sender.commands ? !sender.restore || sender.restore->plan() : sender.inbox.is_ready();
    if (sender.is_queued) (sender.commands ? turns_ : readers_).push_back(sender.id);
}

Sender* Sequencer::take_first(std::deque<PeerId>& queue) {
    Sender* sender = find(queue.front());
    queue.pop_front();
    if (sender != nullptr) sender->is_queued = false;
    return sender;
}

bool Sequencer::can_start_turn() const {
    return !turns_.empty() && !long_turn_ && !journal_->is_batch_full();
}

void Sequencer::work(Time now, bool anyone_here) {
    if (journal_) journal_->set_calendar_ahead(calendar_ahead_);
    // Deadlines come first, so that a command which is too late is refused.
    if (!long_turn_ && now >= deadlines_paused_until_ && journal_->keep_time(now, anyone_here))
        has_unsaved_commands_ = true;
    while (!throttled_.empty() && throttled_.begin()->first <= now) {
        Sender* sender = find(throttled_.extract(throttled_.begin()).mapped());
        if (sender == nullptr) continue;
        sender->is_queued = false;
        enqueue(*sender);
    }
    std::chrono::microseconds time{};
    for (int count = 0; count < commands_per_work && time < time_per_work &&
                        (!readers_.empty() || can_start_turn());
         ++count) {
        // Everyone who has sent something gets in line before the next turn.
        for (std::size_t left = readers_.size(); left > 0; --left, ++count) {
            if (Sender* sender = take_first(readers_)) read_message(*sender);
        }
        if (Sender* sender = can_start_turn() ? take_first(turns_) : nullptr) {
            const Turn::Outcome outcome = take_turn(*sender, now);
            count += outcome.accepted;
            time += outcome.time;
        }
    }
}

std::optional<Time> Sequencer::deadline(bool anyone_here) const {
    std::optional<Time> due = long_turn_ ? std::nullopt : journal_->deadline(anyone_here);
    if (due) due = std::max(*due, deadlines_paused_until_);
    return throttled_.empty() ? due : earlier(due, throttled_.begin()->first);
}

void Sequencer::read_message(Sender& sender) {
    const PeerId id = sender.id;
    const auto handled = sender.inbox.next().and_then([&](Inbox::Message message) {
        return message.parsed ? handle(sender, std::move(message.parsed)) : Result<>();
    });
    if (!handled) return delegate_.ended(id, handled.error());
    if (auto job = sender.inbox.take_job([this, id] { resume(id); }))
        delegate_.start(*std::move(job));
    if (sender.inbox.needs_input()) delegate_.used_up_input(id);
    enqueue(sender);
}

Result<> Sequencer::handle(Sender& sender, std::shared_ptr<const proto::ClientMessage> message) {
    switch (message->kind_case()) {
        case proto::ClientMessage::kCommands:
            sender.commands = std::move(message);
            sender.commands_done = 0;
            return {};
        case proto::ClientMessage::kCursor:
            delegate_.moved_cursor(sender.id, decode(message->cursor()));
            return {};
        case proto::ClientMessage::kSharedFile:
            delegate_.described_file(sender.id, decode(message->shared_file()));
            return {};
        case proto::ClientMessage::kRequest:
            delegate_.asked(sender.id, message->request());
            return {};
        case proto::ClientMessage::kGoodbye: clients_.forget(sender.client); return fail("goodbye");
        default: return {};
    }
}

Turn Sequencer::next_turn(Sender& sender, Time now) {
    const proto::Commands& message = sender.commands->commands();
    ClientRecord& client = clients_.edit(sender.client, sender.name, now);
    client.connected = true;
    client.strict = sender.strict;
    client.confirm(message.settled());

    const int count = count_commands(message);
    if (client.counter >= message.first_counter() + sender.commands_done) {
        sender.commands_done = static_cast<int>(
            std::min<std::uint64_t>(client.counter - message.first_counter() + 1, count));
        sender.restore.reset();
    }
    return {{.message = sender.commands,
             .first = sender.commands_done,
             .most = std::min(
                 {count - sender.commands_done, commands_per_turn, sender.rate.allowance(now)}),
             .plan = sender.restore ? sender.restore->plan() : nullptr,
             .role = sender.role,
             .policy = policy_,
             .is_halted = client.halted,
             .room_bytes = stored_bytes_ + growth_ + client.unkept_bytes,
             .now = now},
            {client.name, client.step_token, client.step},
            limits_};
}

Turn::Outcome Sequencer::take_turn(Sender& sender, Time now) {
    Turn turn = next_turn(sender, now);
    turn.run_quick(*journal_);
    record_outcome(sender.client, turn);
    if (!move_on(sender, turn)) return std::move(turn.outcome());
    if (turn.outcome().stopped_at_slow_command && turn.outcome().accepted == 0) {
        sender.is_queued = true;
        long_turn_ =
            std::make_shared<LongTurn>(LongTurn{sender.id, sender.client, next_turn(sender, now)});
    }
    enqueue(sender);
    return std::move(turn.outcome());
}

std::optional<Job> Sequencer::take_job() {
    if (!has_job()) return std::nullopt;
    const Sender* sender = find(long_turn_->peer);
    // A newer connection of its client may be about to send the same commands.
    if (sender == nullptr) {
        long_turn_.reset();
        return std::nullopt;
    }
    return Job{sender->is_slow ? Job::Kind::long_computing : Job::Kind::computing,
               [this, journal = std::exchange(journal_, nullptr), lent = long_turn_](Archive&) {
                   lent->turn.run_any(*journal);
                   return [this, journal, lent] {
                       // After a failed commit there is another journal, which lacks this turn.
                       if (lent != long_turn_) return;
                       long_turn_.reset();
                       journal_ = journal;
                       finish_long_turn(*lent);
                   };
               }};
}

void Sequencer::finish_long_turn(LongTurn& ended) {
    record_outcome(ended.client, ended.turn);
    Sender* sender = find(ended.peer);
    if (sender == nullptr) return;
    sender->is_queued = false;
    sender->is_slow = ended.turn.outcome().time >= slow_turn;
    if (!move_on(*sender, ended.turn)) return;
    if (!sender->is_slow) return enqueue(*sender);
    sender->is_queued = true;
    resting_.push_back(sender->id);
}

void Sequencer::record_outcome(ClientId id, Turn& turn) {
    const Turn::Parameters& parameters = turn.parameters();
    Turn::Outcome& outcome = turn.outcome();
    if (outcome.decided() == 0) return;
    has_unsaved_commands_ = true;
    ClientRecord& client = clients_.edit(id, turn.author().name, parameters.now);
    client.step_token = turn.author().step_token;
    client.step = turn.author().step;
    const std::uint64_t next =
        parameters.message->commands().first_counter() + parameters.first + outcome.accepted;
    if (outcome.accepted > 0) {
        client.counter = next - 1;
        growth_ += client.keep();
    }
    if (!outcome.refusal) return;
    client.counter = next;
    refuse(client, *outcome.refusal);
    if (outcome.refusal_made_entry) growth_ += client.keep();
}

bool Sequencer::move_on(Sender& sender, Turn& turn) {
    Turn::Outcome& outcome = turn.outcome();
    sender.commands_done += outcome.decided();
    if (sender.commands_done == count_commands(sender.commands->commands()))
        sender.commands.reset();
    if (outcome.decided() > 0) sender.restore.reset();
    if (outcome.plan) {
        sender.restore = std::make_unique<PendingRestore>(*std::move(outcome.plan));
        start_restore_if_ready(sender);
    }
    const auto throttled_until = sender.rate.count(outcome.decided(), turn.parameters().now);
    if (!throttled_until) return true;
    sender.is_queued = true;
    throttled_.emplace(*throttled_until, sender.id);
    return false;
}

void Sequencer::refuse(ClientRecord& client, Error cause) {
    // Refusals may fill only half of a room, so that they never keep edits out. The one that halts
    // a strict client is worth more, since the commands after it must not run.
    const bool halts = client.strict && !client.halted;
    const std::size_t limit = halts ? limits_.stored_bytes : limits_.stored_bytes / 2;
    client.refuse(client.counter, std::move(cause));
    if (stored_bytes_ + growth_ + client.unkept_bytes < limit) growth_ += client.keep();
}

void Sequencer::start_restore_if_ready(Sender& sender) {
    auto job = sender.restore->take_job(durable_seq_, limits_.journal.memory, [this, &sender] {
        // A client that is dismissed comes back, and sends the command again.
        if (const auto& plan = *sender.restore->plan();
            !plan && plan.error().kind == ErrorKind::unavailable)
            return delegate_.ended(sender.id, Error(plan.error()));
        enqueue(sender);
    });
    if (!job) return awaiting_commit_.push_back(sender.id);
    delegate_.start(*std::move(job));
}

void Sequencer::wake_rested() {
    std::erase_if(resting_, [&](PeerId id) {
        Sender* sender = find(id);
        if (sender == nullptr) return true;
        const ClientRecord* client = clients_.find(sender->client);
        if (client != nullptr && client->outcomes.settled < client->counter) return false;
        sender->is_queued = false;
        enqueue(*sender);
        return true;
    });
}

std::optional<PreparedCommit> Sequencer::take_commit(Time now, bool closing) {
    if (is_saving_ || !journal_) return std::nullopt;
    wake_rested();
    if (!has_unsaved_commands_ && !upkeep_.wants_commit(*journal_, closing)) return std::nullopt;
    has_unsaved_commands_ = false;
    is_saving_ = true;
    saving_up_to_ = journal_->seq();
    growth_being_saved_ = growth_;
    PreparedCommit prepared = journal_->prepare_commit();
    upkeep_.complete(prepared, *journal_, closing);
    clients_.save(prepared.commit, now, limits_.stores_every_outcome);
    return prepared;
}

std::vector<ClientId> Sequencer::saved(const Receipt& receipt) {
    is_saving_ = false;
    durable_seq_ = saving_up_to_;
    stored_bytes_ = receipt.stored_bytes;
    growth_ -= std::exchange(growth_being_saved_, 0);
    upkeep_.saved(receipt);
    for (const PeerId id : std::exchange(awaiting_commit_, {})) {
        if (Sender* sender = find(id)) start_restore_if_ready(*sender);
    }
    return clients_.settle(durable_seq_);
}

void Sequencer::save_failed(const Error& cause, StoredRoom stored, Time now) {
    deadlines_paused_until_ = now + std::chrono::seconds(1);
    is_saving_ = false;
    has_unsaved_commands_ = limits_.stores_every_outcome;
    growth_ = growth_being_saved_ = 0;
    journal_ = std::make_shared<Journal>(std::move(stored.journal));
    durable_seq_ = journal_->seq();
    upkeep_.start_afresh();
    // Turns and restores began on entries that may be gone, so they begin again.
    const auto interrupted = std::exchange(long_turn_, nullptr);
    for (const auto& [id, sender] : senders_) {
        if (interrupted && interrupted->peer == id) sender->is_queued = false;
        sender->restore.reset();
        enqueue(*sender);
    }
    awaiting_commit_.clear();
    clients_.refuse_unsaved(
        stored.clients, has_unsaved_commands_ ? std::nullopt : std::optional(durable_seq_),
        {fmt::format("the room cannot save edits: {}", printable(cause.message)), cause.kind});
}

}  // namespace hanji::server
