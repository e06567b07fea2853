#include "client/live/copy_file.hpp"

#include "common/system/environment.hpp"
#include "common/system/files.hpp"
#include "common/wire/canvas_codec.hpp"
#include "proto/canvas.pb.h"

namespace hanji {

CopyFile::CopyFile() : CopyFile(state_folder() / "clipboard") {}

void CopyFile::save(const Canvas& block) {
    if (block.size().area() <= max_cells && make_folders(path_.parent_path())) {
        proto::Picture message;
        encode(block, message);
        if (write_file(path_, message.SerializeAsString(), {.sync = false, .secret = true})) return;
    }
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
}

std::optional<Canvas> CopyFile::load() {
    constexpr std::size_t max_bytes = std::size_t{16} << 20;
    const auto bytes = read_file(path_, max_bytes);
    proto::Picture message;
    if (!bytes || !message.ParseFromString(*bytes)) return std::nullopt;
    auto block = decode(message);
    if (!block || block->size().area() > max_cells) return std::nullopt;
    return *std::move(block);
}

}  // namespace hanji
