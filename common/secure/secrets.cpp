#include "common/secure/secrets.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

namespace hanji {
namespace {

constexpr std::size_t secret_bytes = 18;
using Bytes = std::array<unsigned char, SHA256_DIGEST_LENGTH>;

std::string as_secret(const Bytes& bytes) {
    std::string text = base64({reinterpret_cast<const char*>(bytes.data()), secret_bytes});
    std::ranges::replace(text, '+', '-');
    std::ranges::replace(text, '/', '_');
    return text;
}

}  // namespace

std::string new_secret() {
    Bytes bytes{};
    if (RAND_bytes(bytes.data(), secret_bytes) != 1)
        throw std::runtime_error("the system gives no random numbers");
    return as_secret(bytes);
}

std::string digest_of(std::string_view bytes) {
    Bytes digest{};
    if (SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data()) ==
        nullptr) {
        throw std::runtime_error("OpenSSL has no SHA-256");
    }
    return as_secret(digest);
}

bool secrets_equal(std::string_view a, std::string_view b) {
    return a.size() == b.size() && CRYPTO_memcmp(a.data(), b.data(), a.size()) == 0;
}

std::string base64(std::string_view bytes) {
    std::string text((bytes.size() + 2) / 3 * 4 + 1, '\0');
    text.resize(EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()),
                                reinterpret_cast<const unsigned char*>(bytes.data()),
                                static_cast<int>(bytes.size())));
    return text;
}

}  // namespace hanji
