#include "common/log/compressed_message.hpp"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/wire_format_lite.h>
#include <zstd.h>

#include "common/base/allocation_watch.hpp"
#include "common/base/owned.hpp"
#include "common/wire/packets.hpp"

namespace hanji {
namespace {

/// The length of the field that `bytes` begin with, or 0 if they end before it does.
std::size_t length_of_first_field(std::string_view bytes) {
    google::protobuf::io::CodedInputStream input(
        reinterpret_cast<const std::uint8_t*>(bytes.data()), static_cast<int>(bytes.size()));
    const bool is_whole =
        google::protobuf::internal::WireFormatLite::SkipField(&input, input.ReadTag());
    return is_whole ? input.CurrentPosition() : 0;
}

/// Adds room for `more` bytes at the end, and returns that.
ZSTD_outBuffer make_room(std::string& bytes, std::size_t more) {
    const std::size_t used = bytes.size();
    if (used + more > bytes.capacity()) AllocationWatch::announce(2 * (used + more));
    bytes.resize(used + more);
    return {bytes.data(), bytes.size(), used};
}

}  // namespace

MessageCompressor::MessageCompressor() : context_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
    constexpr int fastest_level = 1;
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, fastest_level);
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1);
}

void MessageCompressor::add(const google::protobuf::MessageLite& part) {
    compress(part.SerializeAsString(), /*is_last=*/false);
}

std::string MessageCompressor::finish() && {
    compress({}, /*is_last=*/true);
    return std::move(packed_);
}

void MessageCompressor::compress(std::string_view bytes, bool is_last) {
    constexpr std::size_t step = std::size_t{16} * 1024;
    ZSTD_inBuffer input{bytes.data(), bytes.size(), 0};
    for (bool has_more = true; has_more;) {
        ZSTD_outBuffer output = make_room(packed_, step);
        const std::size_t left = ZSTD_compressStream2(context_.get(), &output, &input,
                                                      is_last ? ZSTD_e_end : ZSTD_e_continue);
        // Compression fails only for lack of memory.
        if (ZSTD_isError(left) != 0) throw std::bad_alloc();
        packed_.resize(output.pos);
        has_more = is_last ? left > 0 : input.pos < input.size;
    }
}

Result<> read_compressed(std::string_view packed, google::protobuf::MessageLite& part,
                         const std::function<Result<>()>& visit) {
    constexpr std::size_t step = std::size_t{64} * 1024;
    const Owned<ZSTD_DCtx, ZSTD_freeDCtx> context(ZSTD_createDCtx());
    ZSTD_inBuffer input{packed.data(), packed.size(), 0};
    // It grows as bytes come, so that a false length reserves nothing.
    std::string bytes;
    for (std::size_t left = 1; left != 0;) {
        if (bytes.size() >= max_server_packet_bytes)
            return fail("it unpacks to over {} bytes", max_server_packet_bytes);
        ZSTD_outBuffer output = make_room(bytes, step);
        left = ZSTD_decompressStream(context.get(), &output, &input);
        if (ZSTD_isError(left) != 0) return fail("{}", ZSTD_getErrorName(left));
        if (left != 0 && output.pos < output.size) return fail("it is cut short");
        bytes.resize(output.pos);

        std::string_view unread = bytes;
        while (const std::size_t length = length_of_first_field(unread)) {
            if (!parse_message(unread.substr(0, length), part)) return fail("it is malformed");
            HANJI_TRY(visit());
            unread.remove_prefix(length);
        }
        bytes.erase(0, bytes.size() - unread.size());
    }
    return bytes.empty() ? Result<>() : fail("it is malformed");
}

}  // namespace hanji
