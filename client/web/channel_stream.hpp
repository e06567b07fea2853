#pragma once

#include <boost/asio/post.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/role.hpp>

#include "common/net/channel.hpp"

namespace hanji::web {

/// A Channel as a stream for Beast. So HTTP and HTTPS are one type, and an idle connection holds no
/// buffer. Handlers run on the channel's executor.
class ChannelStream {
public:
    using executor_type = Socket::executor_type;
    using ErrorCode = boost::system::error_code;

    explicit ChannelStream(Channel channel) : channel_(std::move(channel)) {}

    Channel& channel() { return channel_; }
    executor_type get_executor() { return channel_.get_executor(); }

    template <class Buffers, class Handler>
    void async_read_some(const Buffers& buffers, Handler&& handler) {
        read(first_of(buffers), erased(std::forward<Handler>(handler)));
    }

    /// It completes when the socket has taken everything.
    template <class Buffers, class Handler>
    void async_write_some(const Buffers& buffers, Handler&& handler) {
        write(boost::beast::buffers_to_string(buffers), erased(std::forward<Handler>(handler)));
    }

    // How Beast closes a stream.
    friend void beast_close_socket(ChannelStream& stream) { stream.channel_.close(); }

    template <class Handler>
    friend void async_teardown(boost::beast::role_type /*role*/, ChannelStream& stream,
                               Handler&& handler) {
        stream.channel_.close();
        boost::asio::post(stream.get_executor(),
                          std::bind_front(std::forward<Handler>(handler), ErrorCode()));
    }

private:
    using Done = std::function<void(ErrorCode, std::size_t)>;

    template <class Handler>
    static Done erased(Handler handler) {
        return [held = std::make_shared<Handler>(std::move(handler))](
                   ErrorCode error, std::size_t count) { (*held)(error, count); };
    }

    template <class Buffers>
    static boost::asio::mutable_buffer first_of(const Buffers& buffers) {
        for (const boost::asio::mutable_buffer buffer : boost::beast::buffers_range_ref(buffers)) {
            if (buffer.size() > 0) return buffer;
        }
        return {};
    }

    void read(boost::asio::mutable_buffer buffer, Done done);
    void write(std::string bytes, Done done);
    void finish_writing(const Result<>& written, std::size_t count, Done done);

    Channel channel_;
    std::string unread_;
};

}  // namespace hanji::web
