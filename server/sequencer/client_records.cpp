#include "server/sequencer/client_records.hpp"

#include <algorithm>

#include "common/text/unicode.hpp"
#include "common/wire/error_codec.hpp"
#include "common/wire/packets.hpp"
#include "proto/store.pb.h"

namespace hanji::server {
namespace {

constexpr std::string_view client_prefix = "client/";
constexpr const char* expiry_key = "expiry";

std::string key_of(ClientId id) {
    return fmt::format("{}{:x}", client_prefix, id);
}

std::size_t stored_size(const Refusal& refusal) {
    constexpr std::size_t other_fields = 16;
    return refusal.cause.message.size() + other_fields;
}

std::string serialize(const ClientRecord& client, bool every_outcome) {
    proto::StoredClient stored;
    stored.set_name(client.name);
    stored.set_counter(client.kept);
    stored.set_last_seen_ms(to_ms(client.last_seen));
    stored.set_step_token(client.step_token);
    stored.set_step(client.step);
    stored.set_halted(client.halted);
    for (const Refusal& refusal : client.outcomes.refusals) {
        if (refusal.ticket <= client.kept) encode(refusal, *stored.add_refusals());
    }
    if (every_outcome && client.counter > client.kept) {
        stored.set_refused_up_to(client.counter);
        stored.set_unheard(static_cast<std::uint32_t>(client.outcomes.refusals.size()) -
                           stored.refusals_size());
    }
    return stored.SerializeAsString();
}

ClientRecord deserialize(const proto::StoredClient& stored) {
    const std::uint64_t counter = std::max(stored.counter(), stored.refused_up_to());
    ClientRecord client{.name = stored.name(),
                        .last_seen = time_from_ms(stored.last_seen_ms()),
                        .counter = counter,
                        .kept = stored.counter(),
                        .step_token = stored.step_token(),
                        .step = stored.step(),
                        .outcomes = {counter}};
    for (const proto::Refusal& refusal : stored.refusals()) {
        client.outcomes.refusals.push_back(decode(refusal));
    }
    for (auto left = std::min<std::uint64_t>(stored.unheard(), max_unsettled_commands); left > 0;
         --left)
        client.refuse(counter - left + 1,
                      {"it was refused, and the room is too full to keep why", ErrorKind::full});
    client.halted = stored.halted();
    return client;
}

}  // namespace

void ClientRecord::refuse(std::uint64_t refused, Error cause) {
    halted = strict;
    auto& refusals = outcomes.refusals;
    unkept_bytes += stored_size(refusals.emplace_back(Refusal{refused, std::move(cause)}));
    // A client may have only this many unsettled commands, so it already knows the oldest refusal.
    if (refusals.size() > max_unsettled_commands) confirm(refusals.front().ticket);
}

void ClientRecord::confirm(std::uint64_t known) {
    auto& refusals = outcomes.refusals;
    for (; !refusals.empty() && refusals.front().ticket <= known; refusals.pop_front()) {
        if (refusals.front().ticket > kept) unkept_bytes -= stored_size(refusals.front());
    }
}

std::size_t ClientRecord::keep() {
    kept = counter;
    return std::exchange(unkept_bytes, 0);
}

Result<ClientRecords> ClientRecords::load(const StoredState& state) {
    ClientRecords records;
    for (auto row = state.lower_bound(std::string(client_prefix));
         row != state.end() && row->first.starts_with(client_prefix); ++row) {
        const auto id = to_number<ClientId>(row->first.substr(client_prefix.size()), 16);
        proto::StoredClient stored;
        if (!id || !parse_message(row->second, stored))
            return fail(ErrorKind::damaged, "a client's record is damaged");
        records.clients_.emplace(*id, deserialize(stored));
    }
    if (const auto row = state.find(expiry_key); row != state.end()) {
        proto::StoredExpiry stored;
        if (!parse_message(row->second, stored))
            return fail(ErrorKind::damaged, "the record of expiry is damaged");
        records.expired_up_to_ = time_from_ms(stored.up_to_ms());
    }
    return records;
}

ClientRecord* ClientRecords::find(ClientId id) {
    const auto found = clients_.find(id);
    return found == clients_.end() ? nullptr : &found->second;
}

ClientRecord& ClientRecords::edit(ClientId id, const std::string& name, Time now) {
    ClientRecord& client = clients_[id];
    client.name = name;
    client.last_seen = std::max(client.last_seen, now);
    changed_.insert(id);
    return client;
}

void ClientRecords::forget(ClientId id) {
    if (clients_.erase(id) > 0) changed_.insert(id);
}

void ClientRecords::expire(Commit& commit, Time now) {
    if (now >= next_sweep_ || clients_.size() > max_count) {
        next_sweep_ = now + std::chrono::hours(1);
        std::vector<std::pair<Time, ClientId>> absent;
        for (auto& [id, client] : clients_) {
            // It may have been stored while the clock was wrong.
            client.last_seen = std::min(client.last_seen, now);
            if (!client.connected) absent.emplace_back(client.last_seen, id);
        }
        std::ranges::sort(absent);
        for (const auto& [last_seen, id] : absent) {
            if (last_seen + retention > now && clients_.size() <= max_count / 10 * 9) break;
            forget(id);
            expired_up_to_ = std::max(expired_up_to_, last_seen);
            expiry_changed_ = true;
        }
    }
    if (std::exchange(expiry_changed_, false)) {
        proto::StoredExpiry stored;
        stored.set_up_to_ms(to_ms(expired_up_to_));
        commit.state[expiry_key] = stored.SerializeAsString();
    }
}

void ClientRecords::save(Commit& commit, Time now, bool every_outcome) {
    expire(commit, now);
    for (const ClientId id : std::exchange(changed_, {})) {
        const ClientRecord* client = find(id);
        commit.state[key_of(id)] = client != nullptr && (client->kept > 0 || every_outcome)
                                       ? std::optional(serialize(*client, every_outcome))
                                       : std::nullopt;
        saving_.emplace_back(id, client != nullptr ? client->counter : 0);
    }
}

std::vector<ClientId> ClientRecords::settle(Seq seq) {
    std::vector<ClientId> settled;
    for (const auto& [id, counter] : saving_) {
        if (ClientRecord* client = find(id);
            client != nullptr && counter > client->outcomes.settled) {
            client->outcomes.settled = counter;
            client->outcomes.settled_at = seq;
            settled.push_back(id);
        }
    }
    saving_.clear();
    return settled;
}

void ClientRecords::refuse_unsaved(const ClientRecords& stored, std::optional<Seq> told_at,
                                   const Error& cause) {
    for (const auto& [id, counter] : std::exchange(saving_, {})) changed_.insert(id);
    expiry_changed_ = expired_up_to_ != stored.expired_up_to_;
    for (const ClientId id : changed_) {
        ClientRecord* client = find(id);
        if (client == nullptr) continue;
        const auto found = stored.clients_.find(id);
        const ClientRecord saved = found != stored.clients_.end() ? found->second : ClientRecord{};
        const std::uint64_t decided = std::max(client->outcomes.settled, saved.counter);
        // Drop the refusals of lost commands too: they may have been caused by an edit
        // that is lost.
        std::erase_if(client->outcomes.refusals,
                      [&](const auto& refusal) { return refusal.ticket > decided; });
        client->kept = saved.counter;
        client->unkept_bytes = 0;
        for (const Refusal& refusal : client->outcomes.refusals)
            client->unkept_bytes += refusal.ticket > client->kept ? stored_size(refusal) : 0;
        for (auto lost = std::min(client->counter - decided, max_unsettled_commands); lost > 0;
             --lost) {
            client->refuse(client->counter - lost + 1, cause);
        }
        client->step_token = saved.step_token;
        client->step = saved.step;
        if (!told_at) continue;
        client->outcomes.settled = client->counter;
        client->outcomes.settled_at = *told_at;
    }
}

}  // namespace hanji::server
