#include "common/wire/packets.hpp"

#include <array>
#include <utility>

#include <boost/endian/conversion.hpp>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/message_lite.h>
#include <google/protobuf/stubs/common.h>
#if GOOGLE_PROTOBUF_VERSION < 4000000
#include <google/protobuf/stubs/logging.h>
#endif

namespace hanji {
namespace {

constexpr std::size_t length_bytes = 4;

}  // namespace

void append_packet(std::string& bytes, const google::protobuf::MessageLite& message) {
    const std::size_t start = bytes.size();
    const std::size_t length = message.ByteSizeLong();
    bytes.resize(start + length_bytes + length);
    auto* target = reinterpret_cast<std::uint8_t*>(&bytes[start]);
    boost::endian::store_big_u32(target, static_cast<std::uint32_t>(length));
    std::ignore = message.SerializeWithCachedSizesToArray(target + length_bytes);
}

Packet make_packet(const google::protobuf::MessageLite& message) {
    std::string bytes;
    append_packet(bytes, message);
    return std::make_shared<const std::string>(std::move(bytes));
}

Packet make_packet(std::string_view message) {
    return make_packet(message, {});
}

Packet make_packet(std::string_view start, std::string rest) {
    std::string head(length_bytes, '\0');
    boost::endian::store_big_u32(reinterpret_cast<std::uint8_t*>(head.data()),
                                 static_cast<std::uint32_t>(start.size() + rest.size()));
    rest.insert(0, head += start);
    return std::make_shared<const std::string>(std::move(rest));
}

std::string start_of_field(int number, std::size_t length) {
    using google::protobuf::io::CodedOutputStream;
    constexpr int length_delimited = 2;
    std::array<std::uint8_t, 16> bytes{};
    std::uint8_t* end =
        CodedOutputStream::WriteTagToArray(number << 3 | length_delimited, bytes.data());
    return {bytes.data(), CodedOutputStream::WriteVarint64ToArray(length, end)};
}

std::string_view message_of(const Packet& packet) {
    return std::string_view(*packet).substr(length_bytes);
}

bool parse_message(std::string_view bytes, google::protobuf::MessageLite& message) {
#if GOOGLE_PROTOBUF_VERSION < 4000000
    // Callers report the failure; the library would also write about it on the editor's screen.
    [[maybe_unused]] static auto* const silenced = google::protobuf::SetLogHandler(nullptr);
#endif
    return message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

void PacketReader::feed(std::string_view bytes) {
    bytes_.erase(0, std::exchange(start_, 0));
    bytes_ += bytes;
}

void PacketReader::free_if_used_up() {
    if (!unread().empty()) return;
    std::string().swap(bytes_);
    start_ = 0;
}

Result<std::optional<std::string_view>> PacketReader::next(std::size_t max_bytes) {
    // An idle connection keeps no buffer.
    free_if_used_up();
    const std::string_view rest = unread();
    if (rest.size() < length_bytes) return std::nullopt;
    const std::size_t length =
        boost::endian::load_big_u32(reinterpret_cast<const std::uint8_t*>(rest.data()));
    if (length > max_bytes) {
        return fail("a packet claims {} bytes, and the limit is {}", length, max_bytes);
    }
    if (rest.size() < length_bytes + length) {
        // Reserve a large packet's size at once, since growing by doubling would touch twice the
        // memory. Wait for a 32nd of it, so that a false length reserves little. `spare` holds what
        // the last read brings beyond the packet.
        constexpr std::size_t spare = std::size_t{128} * 1024;
        if (length > spare && rest.size() >= length / 32) bytes_.reserve(start_ + length + spare);
        return std::nullopt;
    }
    start_ += length_bytes + length;
    return rest.substr(length_bytes, length);
}

}  // namespace hanji
