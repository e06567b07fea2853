#pragma once

#include <cstdint>
#include <string>

namespace hanji {

namespace proto {
class SharedFile;
}

/// The file that the host of a shared canvas is editing. See proto/wire.proto.
struct SharedFile {
    std::string name;
    bool is_picture = false;
    bool is_modified = false;
    std::uint64_t seq = 0;
    bool is_art = false;

    /// Whether the file may lack something of the room after entry `newest`.
    bool is_behind(std::uint64_t newest) const {
        return is_picture && (is_modified || newest > seq);
    }
    friend bool operator==(const SharedFile&, const SharedFile&) = default;
};

void encode(const SharedFile& file, proto::SharedFile& message);
/// Its name is cut to the length of a file's, and is safe to print.
SharedFile decode(const proto::SharedFile& message);

}  // namespace hanji
