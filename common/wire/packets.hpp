#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "common/base/result.hpp"

namespace google::protobuf {
class MessageLite;
}

namespace hanji {

inline constexpr std::uint32_t protocol_version = 1;

inline constexpr std::size_t max_hello_bytes = 4096;
inline constexpr std::size_t max_client_packet_bytes = std::size_t{16} << 20;
/// Leaves room in its packet for the small commands before it.
inline constexpr std::size_t max_command_bytes = std::size_t{15} << 20;
/// This is large because one entry can rewrite a whole canvas.
inline constexpr std::size_t max_server_packet_bytes = std::size_t{1} << 30;

/// A client may have this many commands whose outcome it does not know.
inline constexpr std::size_t max_unsettled_commands = 65'536;
/// The same, for a server without Capability::dots.
inline constexpr std::size_t max_unsettled_without_dots = 16'384;

/// A message with its length, encoded once for all who get it.
using Packet = std::shared_ptr<const std::string>;

void append_packet(std::string& bytes, const google::protobuf::MessageLite& message);
Packet make_packet(const google::protobuf::MessageLite& message);
/// For a message that is serialized already.
Packet make_packet(std::string_view message);
/// For one that is in two parts. It takes over the memory of the second.
Packet make_packet(std::string_view start, std::string rest);
/// The tag and the length of a field that holds bytes or a message.
std::string start_of_field(int number, std::size_t length);
/// The packet without its length.
std::string_view message_of(const Packet& packet);

/// Succeeds if `bytes` are a whole message.
bool parse_message(std::string_view bytes, google::protobuf::MessageLite& message);

/// Cuts a stream into messages. Its memory goes by the bytes that have arrived, whatever a length
/// claims.
class PacketReader {
public:
    void feed(std::string_view bytes);

    /// The next message's bytes, valid until the next call, or nothing if more are needed. After an
    /// error, the stream is of no more use.
    Result<std::optional<std::string_view>> next(std::size_t max_bytes);

    /// Frees the buffer if all of it has been taken, which invalidates the last message's bytes.
    void free_if_used_up();

    /// What has been fed and not yet taken.
    std::string_view unread() const { return std::string_view(bytes_).substr(start_); }

private:
    std::string bytes_;
    std::size_t start_ = 0;
};

}  // namespace hanji
