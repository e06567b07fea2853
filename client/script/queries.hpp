#pragma once

#include <filesystem>
#include <string>

#include "client/bot/client.hpp"
#include "common/script/statement.hpp"

namespace hanji {

struct Answer {
    /// What to print.
    std::string text;
    /// What went wrong, perhaps after some of the text was ready.
    std::vector<std::string> warnings;
    /// What a saved file could not hold. That is no failure.
    std::vector<std::string> losses;
};

/// Answers from what the client has now, so call Client::sync() first. Files go in `folder`, and
/// never outside it.
Answer answer(const Query& query, Client& client, const std::filesystem::path& folder,
              bool shows_progress);

}  // namespace hanji
