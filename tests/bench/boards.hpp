#pragma once

#include <memory>

#include "common/wire/packets.hpp"
#include "tests/bench/servers.hpp"

namespace hanji::bench {

/// A shared board on a running server, as the load generator speaks to it. Connection 0 writes, and
/// the others watch.
class Board {
public:
    virtual ~Board() = default;

    virtual Endpoint endpoint() const = 0;
    /// Empty without TLS.
    virtual std::string fingerprint() const { return {}; }

    /// The first bytes of the next connection.
    virtual std::string hello() = 0;
    /// The bytes for at least `count` more edits.
    virtual std::string edits(std::size_t count) = 0;
    /// Returns how many edits the writer has had acknowledged, or the watcher has seen. That is
    /// nothing until the connection is ready.
    virtual std::optional<std::size_t> receive(std::size_t connection, std::string_view bytes) = 0;
    virtual std::size_t sent() const = 0;
    /// How far the writer may run ahead of the acknowledgements.
    virtual std::size_t most_in_flight() const { return max_unsettled_commands; }

    /// Throws unless the watchers that decode everything have the server's canvas, as it is
    /// after that many edits.
    virtual void check(std::size_t /*edits*/) {}
};

/// If the writer is a `hanji run`, that is one of the two that decode everything.
enum class Writer : std::uint8_t { here, elsewhere };
std::unique_ptr<Board> hanji_board(const Address& room, Writer writer = Writer::here);

/// Redis keeps the canvas: a SETRANGE for each edit, and a PUBLISH for each `per_publish` of them.
std::unique_ptr<Board> redis_board(const RedisServer& server, std::size_t per_publish);
/// Redis only stores and relays: an APPEND and a PUBLISH for each ready-made batch.
std::unique_ptr<Board> redis_batch_board(const RedisServer& server, std::size_t per_batch);

}  // namespace hanji::bench
