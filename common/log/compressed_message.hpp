#pragma once

#include <functional>
#include <memory>
#include <string>

#include "common/base/result.hpp"

namespace google::protobuf {
class MessageLite;
}
struct ZSTD_CCtx_s;

// A large message in one zstd frame. Protobuf merges messages that follow one another, so it can be
// written and read in parts, and is never whole in memory.
namespace hanji {

class MessageCompressor {
public:
    MessageCompressor();

    void add(const google::protobuf::MessageLite& part);
    std::string finish() &&;

private:
    void compress(std::string_view bytes, bool is_last);

    std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> context_;
    std::string packed_;
};

/// Parses each of the message's outermost fields by itself into `part`, and then calls `visit`. A
/// field unpacks to max_server_packet_bytes at most.
Result<> read_compressed(std::string_view packed, google::protobuf::MessageLite& part,
                         const std::function<Result<>()>& visit);

}  // namespace hanji
