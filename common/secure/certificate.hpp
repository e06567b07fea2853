#pragma once

#include <memory>
#include <string>

#include "common/base/result.hpp"

struct ssl_ctx_st;

namespace hanji {

/// What a server proves itself with. Clients know it by its fingerprint, not by who has signed it.
class Certificate {
public:
    static constexpr std::size_t max_pem_bytes = std::size_t{1} << 20;

    /// Browsers take no Ed25519 in a certificate.
    enum class KeyKind : std::uint8_t { ed25519, p256 };

    /// A new key with a self-signed certificate, both in one PEM text.
    static Result<std::string> generate_pem(KeyKind kind = KeyKind::ed25519);
    /// The two may be the same text. Any further certificates are the first one's chain.
    static Result<Certificate> load(std::string_view certificate_pem, std::string_view key_pem);

    const std::string& fingerprint() const { return fingerprint_; }
    /// The certificate alone, without its key.
    const std::string& pem() const { return pem_; }
    ssl_ctx_st* context() const { return context_.get(); }

private:
    std::shared_ptr<ssl_ctx_st> context_;
    std::string fingerprint_;
    std::string pem_;
};

}  // namespace hanji
