#pragma once

#include <memory>

#include "common/omok/match.hpp"

namespace hanji {

namespace proto {
class Match;
}

void encode(const omok::Match& match, proto::Match& message);
Result<std::shared_ptr<const omok::Match>> decode(const proto::Match& message);

}  // namespace hanji
