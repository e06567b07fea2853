#include "common/wire/shared_file.hpp"

#include "common/text/unicode.hpp"
#include "proto/wire.pb.h"

namespace hanji {

void encode(const SharedFile& file, proto::SharedFile& message) {
    message.set_name(file.name);
    message.set_is_picture(file.is_picture);
    message.set_is_modified(file.is_modified);
    message.set_seq(file.seq);
    message.set_is_art(file.is_art);
}

SharedFile decode(const proto::SharedFile& message) {
    constexpr std::size_t longest_name = 255;
    return {printable(message.name().substr(0, longest_name)), message.is_picture(),
            message.is_modified(), message.seq(), message.is_art()};
}

}  // namespace hanji
