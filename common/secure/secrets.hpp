#pragma once

#include <string>
#include <string_view>

// Secrets and digests as 24 characters of URL-safe base64, which hold 144 bits.
namespace hanji {

std::string new_secret();
/// From SHA-256.
std::string digest_of(std::string_view bytes);
/// Takes the same time wherever the two differ.
bool secrets_equal(std::string_view a, std::string_view b);

std::string base64(std::string_view bytes);

}  // namespace hanji
