#pragma once

#include <functional>

#include "client/picture/opening.hpp"

namespace hanji::cli {

/// Reads stdin, lets `edit` work on it with the terminal as stdin and stdout, and writes to the
/// real stdout what was saved last. That is the input itself if nothing was, or if anything fails.
Result<> run_filter(std::optional<Encoding> encoding, const Part& part,
                    const std::function<Result<>(FileDocument&)>& edit);

}  // namespace hanji::cli
