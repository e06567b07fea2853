#pragma once

#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <boost/asio/generic/stream_protocol.hpp>

#include "common/base/result.hpp"
#include "common/secure/tls.hpp"
#include "common/wire/packets.hpp"

namespace hanji {

/// A TCP connection, or one end of a socket pair.
using Socket = boost::asio::generic::stream_protocol::socket;

/// A socket that is read and written without waiting. Its owner waits for readiness instead, so an
/// idle channel needs no buffer, and a write that fits costs one system call and no handler.
class Channel {
public:
    explicit Channel(Socket socket);
    Channel(Channel&&) noexcept = default;
    Channel& operator=(Channel&&) noexcept = default;
    ~Channel() { close(); }

    /// Sends all further traffic through `tls`. Returns the plain text
    /// decrypted from `already_read`.
    Result<std::string_view> encrypt(std::unique_ptr<Tls> tls, std::string_view already_read = {});
    bool is_encrypted() const { return tls_ != nullptr; }
    bool has_wrong_fingerprint() const { return tls_ && tls_->has_wrong_fingerprint(); }

    /// The bytes that have arrived, perhaps none, valid until this thread's next read of any
    /// channel. The other side closing is an error.
    Result<std::string_view> read();

    /// Writes what fits now, and keeps the rest for flush().
    Result<> write(std::span<const Packet> packets);
    Result<> flush();
    /// Whether there is something left to flush.
    bool is_blocked() const { return !unsent_.empty(); }

    template <class Handler>
    void when_readable(Handler&& handler) {
        socket_.async_wait(Socket::wait_read, std::forward<Handler>(handler));
    }
    template <class Handler>
    void when_writable(Handler&& handler) {
        socket_.async_wait(Socket::wait_write, std::forward<Handler>(handler));
    }

    /// Has the kernel hold little that is not on its way, so that a stalled reader soon blocks
    /// writing, and later gets nothing stale.
    void keep_send_queue_short();
    auto get_executor() { return socket_.get_executor(); }

    /// Tells the other side that nothing more will come.
    void finish_writing();
    void cancel_waits();
    /// Ends TLS properly first, if the socket takes that at once.
    void close();
    /// The other side's address, for the log.
    std::string origin() const;

private:
    Result<std::size_t> write_some(std::span<const Packet> packets);

    Result<> write_raw(std::span<const Packet> packets);
    Result<> write_tls_output();
    Result<std::string_view> decrypt(std::string_view bytes);

    Socket socket_;
    std::unique_ptr<Tls> tls_;
    std::vector<Packet> unsent_;
    /// How much of the first unsent packet has been written.
    std::size_t offset_ = 0;
};

}  // namespace hanji
