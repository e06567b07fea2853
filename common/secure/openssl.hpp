#pragma once

#include <string>

#include <openssl/err.h>
#include <openssl/ssl.h>

#include "common/base/owned.hpp"
#include "common/secure/secrets.hpp"

namespace hanji::openssl {

using Bio = Owned<BIO, BIO_free>;

inline Bio reading(std::string_view bytes) {
    return Bio(BIO_new_mem_buf(bytes.data(), static_cast<int>(bytes.size())));
}

/// Empties a memory BIO.
inline std::string drain(BIO* bio) {
    std::string bytes(BIO_ctrl_pending(bio), '\0');
    if (!bytes.empty()) BIO_read(bio, bytes.data(), static_cast<int>(bytes.size()));
    return bytes;
}

inline std::string last_error() {
    const char* reason = ERR_reason_error_string(ERR_peek_error());
    ERR_clear_error();
    return reason != nullptr ? reason : "unknown cause";
}

inline std::string fingerprint_of(const X509* certificate) {
    const Bio der(BIO_new(BIO_s_mem()));
    i2d_X509_bio(der.get(), certificate);
    return digest_of(drain(der.get()));
}

}  // namespace hanji::openssl
