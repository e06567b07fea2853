#pragma once

#include "client/cli/target.hpp"

// The rooms and files that the user has edited, a line each in a file of the state folder.
namespace hanji::cli {

/// An invite is noted as its address, without the secret. A failure is not worth a message.
void note_recent(const Target& target);

/// Newest first, by their lasting names, without the files that are gone.
std::vector<std::string> recent_names();

}  // namespace hanji::cli
