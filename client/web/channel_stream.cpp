#include "client/web/channel_stream.hpp"

namespace hanji::web {

namespace asio = boost::asio;

void ChannelStream::read(asio::mutable_buffer buffer, Done done) {
    if (unread_.empty() && buffer.size() > 0) {
        const auto bytes = channel_.read();
        if (!bytes)
            return asio::post(get_executor(),
                              std::bind_front(std::move(done), asio::error::eof, 0));
        if (bytes->empty()) {
            return channel_.when_readable(
                [this, buffer, done = std::move(done)](ErrorCode) mutable {
                    read(buffer, std::move(done));
                });
        }
        unread_ = *bytes;
    }
    const std::size_t count = asio::buffer_copy(buffer, asio::buffer(unread_));
    if (unread_.erase(0, count).empty()) unread_.shrink_to_fit();
    asio::post(get_executor(), std::bind_front(std::move(done), ErrorCode(), count));
}

void ChannelStream::write(std::string bytes, Done done) {
    const Packet packet = std::make_shared<const std::string>(std::move(bytes));
    finish_writing(packet->empty() ? Result<>() : channel_.write({&packet, 1}), packet->size(),
                   std::move(done));
}

void ChannelStream::finish_writing(const Result<>& written, std::size_t count, Done done) {
    if (!written)
        return asio::post(get_executor(),
                          std::bind_front(std::move(done), asio::error::broken_pipe, 0));
    if (!channel_.is_blocked())
        return asio::post(get_executor(), std::bind_front(std::move(done), ErrorCode(), count));
    channel_.when_writable([this, count, done = std::move(done)](ErrorCode error) mutable {
        finish_writing(error ? fail("{}", error.message()) : channel_.flush(), count,
                       std::move(done));
    });
}

}  // namespace hanji::web
