#include "common/formats/gzip.hpp"

#include <array>

#define ZLIB_CONST
#include <zlib.h>

#include "common/base/owned.hpp"

namespace hanji {
namespace {

/// The largest window. Adding 16 makes zlib use the gzip format.
constexpr int gzip_window_bits = MAX_WBITS + 16;
constexpr std::size_t start_bytes = 4096;

/// Runs `step` over the input until it ends, fails, or has made more than `limit` bytes. Returns
/// the status from zlib.
int pump(z_stream& stream, int (*step)(z_streamp, int), int flush, std::string_view input,
         std::string& output, std::size_t limit) {
    stream.next_in = reinterpret_cast<const Bytef*>(input.data());
    stream.avail_in = static_cast<uInt>(input.size());
    std::array<char, 16384> chunk{};
    int status = Z_OK;
    while (status == Z_OK && output.size() <= limit) {
        stream.next_out = reinterpret_cast<Bytef*>(chunk.data());
        stream.avail_out = chunk.size();
        status = step(&stream, flush);
        output.append(chunk.data(), chunk.size() - stream.avail_out);
    }
    return status;
}

int unpack(std::string_view input, std::string& output, std::size_t limit) {
    z_stream stream{};
    if (inflateInit2(&stream, gzip_window_bits) != Z_OK) throw std::bad_alloc();
    const Owned<z_stream, inflateEnd> cleanup(&stream);
    return pump(stream, inflate, Z_NO_FLUSH, input, output, limit);
}

}  // namespace

Result<std::string> gunzip(std::string_view bytes) {
    if (!is_gzip(bytes)) return std::string(bytes);
    std::string output;
    const int status = unpack(bytes, output, max_gunzipped_bytes);
    if (output.size() > max_gunzipped_bytes)
        return fail("it unpacks to more than the limit of {} bytes", max_gunzipped_bytes);
    if (status == Z_BUF_ERROR) return fail("it is cut short: its gzip data has no end");
    if (status != Z_STREAM_END) return fail("its gzip data is damaged");
    return output;
}

std::string gunzip_start(std::string_view bytes) {
    if (!is_gzip(bytes)) return std::string(bytes.substr(0, start_bytes));
    std::string output;
    unpack(bytes, output, start_bytes);
    return output;
}

std::string gzip(std::string_view bytes) {
    constexpr int memory_level = 8;
    z_stream stream{};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, gzip_window_bits, memory_level,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
        throw std::bad_alloc();
    }
    const Owned<z_stream, deflateEnd> cleanup(&stream);
    std::string output;
    pump(stream, deflate, Z_FINISH, bytes, output, output.max_size());
    return output;
}

}  // namespace hanji
