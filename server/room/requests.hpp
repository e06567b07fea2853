#pragma once

#include "common/log/archive.hpp"
#include "common/wire/frames.hpp"

namespace hanji::proto {
class Request;
}

namespace hanji::server {

/// Answers a request from the stored log alone. It may take long, and any thread may call it.
Frame answer(const proto::Request& request, Archive& archive);

Frame text_reply(std::uint64_t request_id, const Result<std::string>& text);
Frame rooms_frame(const std::vector<std::string>& names);
Frame sync_reply(std::uint64_t request_id, Seq seq);

}  // namespace hanji::server
