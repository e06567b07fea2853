#include "tests/bench/boards.hpp"

#include <deque>

#include <boost/endian/conversion.hpp>
#include <google/protobuf/io/coded_stream.h>

#include "client/net/client.hpp"
#include "client/sync/session.hpp"
#include "common/log/log_reader.hpp"
#include "common/system/environment.hpp"
#include "proto/wire.pb.h"
#include "tests/bench/recordings.hpp"

namespace hanji::bench {
namespace {

/// Follows the server's packets, and reads no more of each than its kind and a batch's last SEQ.
class SeqCounter {
public:
    std::optional<std::size_t> feed(std::string_view bytes) {
        while (!bytes.empty()) {
            const std::size_t wanted = head_.size() < 4 ? 4 - head_.size() : left_;
            const std::string_view part = bytes.substr(0, wanted);
            bytes.remove_prefix(part.size());
            const bool in_body = head_.size() >= 4;
            head_ += part.substr(0, head_bytes - head_.size());
            if (in_body) left_ -= part.size();
            if (!in_body && head_.size() == 4) left_ = boost::endian::load_big_u32(data());
            if (head_.size() >= 4 && left_ == 0) finish_packet();
        }
        return seen_;
    }

private:
    static constexpr std::size_t head_bytes = 32;

    const std::uint8_t* data() const { return reinterpret_cast<const std::uint8_t*>(head_.data()); }

    void finish_packet() {
        google::protobuf::io::CodedInputStream input(data() + 4,
                                                     static_cast<int>(head_.size()) - 4);
        // The message's tag and length, and then the tag and value of each of its first fields.
        std::array<std::uint64_t, 6> numbers{};
        for (std::uint64_t& number : numbers) std::ignore = input.ReadVarint64(&number);
        const std::uint64_t kind = numbers[0] >> 3;
        if (kind == proto::ServerMessage::kBatch) seen_ = numbers[5];
        if (kind == proto::ServerMessage::kSnapshot && seen_)
            throw std::runtime_error("a watcher has fallen behind, and missed edits");
        if (kind == proto::ServerMessage::kSnapshot) seen_ = 0;
        if (kind == proto::ServerMessage::kFailure)
            throw std::runtime_error("the server has ended a connection");
        head_.clear();
    }

    std::string head_;
    std::size_t left_ = 0;
    std::optional<std::size_t> seen_;
};

class HanjiBoard : public Board {
public:
    HanjiBoard(Address room, Writer writer)
        : room_(std::move(room)), decoding_(writer == Writer::here ? 2 : 1) {}

    Endpoint endpoint() const override { return room_.server; }
    std::string fingerprint() const override { return room_.fingerprint; }

    std::string hello() override {
        // The generator has no timers, so it promises no heartbeats.
        Session session(
            random_id(),
            {.room = room_.room, .token = room_.token, .identity = "bench", .has_heartbeat = false},
            {.name = "bench"});
        session.connected();
        std::string hello = session.take_output();
        if (counters_.size() < decoding_) sessions_.push_back(std::move(session));
        counters_.emplace_back();
        return hello;
    }

    std::string edits(std::size_t count) override {
        for (; count > 0; --count) sent_ = must(sessions_[0].try_send(edits_.next_command()));
        return sessions_[0].take_output();
    }

    std::optional<std::size_t> receive(std::size_t connection, std::string_view bytes) override {
        const auto seen = counters_[connection].feed(bytes);
        if (connection >= decoding_) return seen;
        must(sessions_[connection].receive(bytes));
        return connection == 0 && seen ? std::optional(sessions_[0].settled()) : seen;
    }

    std::size_t sent() const override { return sent_; }

    std::size_t most_in_flight() const override { return sessions_[0].most_pending(); }

    void check(std::size_t edits) override {
        Client reader = must(Client::connect(room_, {{.name = "reader", .archive_only = true}}));
        const Canvas canvas = must(canvas_at(reader.archive(), edits));
        for (Session& session : sessions_) {
            if (session.view().canvas() != canvas)
                throw std::runtime_error("a watcher's canvas is not the server's");
        }
    }

private:
    Address room_;
    /// The first connections.
    std::size_t decoding_;
    std::deque<Session> sessions_;
    std::vector<SeqCounter> counters_;
    Edits edits_;
    std::size_t sent_ = 0;
};

class RedisBoard : public Board {
public:
    RedisBoard(std::uint16_t port, std::size_t per_publish, bool is_ready_made)
        : port_(port),
          per_publish_(per_publish),
          ready_made_(is_ready_made ? commands_for(ready_made_batch(per_publish)) : ""),
          message_bytes_(
              resp({"message", "c", std::string(bytes_per_edit * per_publish, ' ')}).size()) {}

    Endpoint endpoint() const override { return {.port = port_}; }

    std::string hello() override {
        received_.push_back(0);
        return received_.size() == 1 ? resp({"PING"}) : resp({"SUBSCRIBE", "c"});
    }

    std::string edits(std::size_t count) override {
        std::string bytes;
        for (const std::size_t end = sent_ + count; sent_ < end; sent_ += per_publish_) {
            bytes += ready_made_.empty() ? next_commands() : ready_made_;
        }
        return bytes;
    }

    std::optional<std::size_t> receive(std::size_t connection, std::string_view bytes) override {
        constexpr std::string_view subscribed = "*3\r\n$9\r\nsubscribe\r\n$1\r\nc\r\n:1\r\n";
        if (connection == 0 && bytes.find('-') != std::string_view::npos)
            throw std::runtime_error("Redis has answered with an error");
        // The writer's replies are a line each, and a watcher's messages all have one size.
        const std::size_t total = received_[connection] +=
            connection == 0 ? std::ranges::count(bytes, '\n') : bytes.size();
        const std::size_t first = connection == 0 ? 1 : subscribed.size();
        if (total < first) return std::nullopt;
        const std::size_t replies = ready_made_.empty() ? per_publish_ + 1 : 2;
        return (total - first) / (connection == 0 ? replies : message_bytes_) * per_publish_;
    }

    std::size_t sent() const override { return sent_; }

private:
    static std::string commands_for(const std::string& batch) {
        return resp({"APPEND", "log", batch}) + resp({"PUBLISH", "c", batch});
    }

    std::string next_commands() {
        std::string bytes;
        std::string payload;
        for (std::size_t index = 0; index < per_publish_; ++index) {
            const Edits::Edit edit = edits_.next();
            const int offset = edit.place.y * default_canvas_size.width + edit.place.x;
            bytes += resp({"SETRANGE", "b", std::to_string(offset), {&edit.glyph, 1}});
            append_edit(payload, edit);
        }
        return bytes += resp({"PUBLISH", "c", payload});
    }

    std::uint16_t port_;
    std::size_t per_publish_;
    std::string ready_made_;
    std::size_t message_bytes_;
    std::vector<std::size_t> received_;
    Edits edits_;
    std::size_t sent_ = 0;
};

}  // namespace

std::unique_ptr<Board> hanji_board(const Address& room, Writer writer) {
    return std::make_unique<HanjiBoard>(room, writer);
}

std::unique_ptr<Board> redis_board(const RedisServer& server, std::size_t per_publish) {
    return std::make_unique<RedisBoard>(server.port(), per_publish, /*is_ready_made=*/false);
}

std::unique_ptr<Board> redis_batch_board(const RedisServer& server, std::size_t per_batch) {
    return std::make_unique<RedisBoard>(server.port(), per_batch, /*is_ready_made=*/true);
}

}  // namespace hanji::bench
