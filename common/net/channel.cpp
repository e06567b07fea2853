#include "common/net/channel.hpp"

#include <array>

#include <boost/container/static_vector.hpp>
#include <netdb.h>
#include <netinet/tcp.h>

#include "common/system/tcp_options.hpp"

namespace hanji {
namespace {

namespace asio = boost::asio;

/// Has the kernel find out within a minute that the other side is gone, without waking
/// this process. That is for peers without a heartbeat. TCP_USER_TIMEOUT would also reset a live
/// peer that has stopped reading. A socket pair refuses these options, and needs none of them.
void tune_tcp(int socket) {
    constexpr int on = 1;
    ::setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    ::setsockopt(socket, SOL_SOCKET, SO_KEEPALIVE, &on, sizeof on);
    set_keepalive_times(
        socket,
        {.idle = std::chrono::seconds(15), .between_probes = std::chrono::seconds(5), .probes = 6});
}

Result<std::size_t> transferred(std::size_t count, boost::system::error_code error) {
    if (error == asio::error::eof) return fail(ErrorKind::unavailable, "the connection was closed");
    if (error && error != asio::error::would_block)
        return fail(ErrorKind::unavailable, "{}", error.message());
    return count;
}

}  // namespace

Channel::Channel(Socket socket) : socket_(std::move(socket)) {
    boost::system::error_code ignored;  // A broken socket fails its first read.
    socket_.non_blocking(true, ignored);
    tune_tcp(socket_.native_handle());
}

Result<std::string_view> Channel::read() {
    if (tls_ && tls_->has_other_side_finished())
        return fail(ErrorKind::unavailable, "the connection was closed");
    thread_local std::array<char, std::size_t{64} * 1024> buffer;
    boost::system::error_code error;
    const std::size_t received = socket_.read_some(asio::buffer(buffer), error);
    HANJI_ASSIGN(const std::size_t count, transferred(received, error));
    const std::string_view bytes(buffer.data(), count);
    return tls_ ? decrypt(bytes) : bytes;
}

Result<std::string_view> Channel::encrypt(std::unique_ptr<Tls> tls, std::string_view already_read) {
    tls_ = std::move(tls);
    return decrypt(already_read);
}

Result<std::string_view> Channel::decrypt(std::string_view bytes) {
    thread_local std::string plain;
    plain.clear();
    const auto received = tls_->receive(bytes, plain);
    // The handshake's answers, or an alert. If they cannot be written, the next read says why.
    std::ignore = write_tls_output();
    // This makes the socket readable, so that the owner comes to the read that reports the end.
    if (boost::system::error_code ignored; tls_->has_other_side_finished())
        socket_.shutdown(Socket::shutdown_receive, ignored);
    return received.map([] { return std::string_view(plain); });
}

Result<> Channel::write_tls_output() {
    std::string bytes = tls_->take_output();
    if (bytes.empty()) return {};
    const Packet records = std::make_shared<const std::string>(std::move(bytes));
    return write_raw({&records, 1});
}

/// Returns how many packets are now written in full.
Result<std::size_t> Channel::write_some(std::span<const Packet> packets) {
    constexpr std::size_t most_buffers = 64;
    std::size_t done = 0;
    while (done < packets.size()) {
        boost::container::static_vector<asio::const_buffer, most_buffers> buffers;
        for (const Packet& packet :
             packets.subspan(done, std::min(packets.size() - done, most_buffers))) {
            buffers.push_back(asio::buffer(*packet) + (buffers.empty() ? offset_ : 0));
        }
        boost::system::error_code error;
        const std::size_t sent = socket_.write_some(buffers, error);
        HANJI_ASSIGN(const std::size_t count, transferred(sent, error));
        if (count == 0) break;
        for (offset_ += count; done < packets.size() && offset_ >= packets[done]->size(); ++done) {
            offset_ -= packets[done]->size();
        }
    }
    return done;
}

Result<> Channel::write(std::span<const Packet> packets) {
    if (!tls_) return write_raw(packets);
    for (const Packet& packet : packets) tls_->send(*packet);
    return write_tls_output();
}

Result<> Channel::write_raw(std::span<const Packet> packets) {
    HANJI_ASSIGN(const std::size_t done, is_blocked() ? 0 : write_some(packets));
    unsent_.insert(unsent_.end(), packets.begin() + static_cast<std::ptrdiff_t>(done),
                   packets.end());
    return {};
}

Result<> Channel::flush() {
    return write_raw(std::exchange(unsent_, {}));
}

std::string Channel::origin() const {
    boost::system::error_code error;
    const auto other = socket_.remote_endpoint(error);
    std::array<char, NI_MAXHOST> host{};
    const bool known =
        !error && ::getnameinfo(other.data(), static_cast<socklen_t>(other.size()), host.data(),
                                host.size(), nullptr, 0, NI_NUMERICHOST) == 0;
    return known ? host.data() : "an unknown place";
}

void Channel::keep_send_queue_short() {
    constexpr int bytes = 32 * 1024;
    limit_unsent_bytes(socket_.native_handle(), bytes);
}

void Channel::finish_writing() {
    boost::system::error_code ignored;
    socket_.shutdown(Socket::shutdown_send, ignored);
}

void Channel::cancel_waits() {
    boost::system::error_code ignored;
    socket_.cancel(ignored);
}

void Channel::close() {
    if (tls_ && socket_.is_open() && !is_blocked()) {
        tls_->finish_sending();
        std::ignore = write_tls_output();
    }
    boost::system::error_code ignored;
    socket_.close(ignored);
    unsent_.clear();
}

}  // namespace hanji
