#include "common/secure/certificate.hpp"

#include <openssl/pem.h>
#include <openssl/rand.h>

#include "common/secure/openssl.hpp"

namespace hanji {
namespace {

using Key = Owned<EVP_PKEY, EVP_PKEY_free>;
using Signed = Owned<X509, X509_free>;

/// Keeps OpenSSL from asking the terminal for a passphrase.
int no_passphrase(char* /*buffer*/, int /*size*/, int /*writing*/, void* /*data*/) {
    return -1;
}

}  // namespace

Result<std::string> Certificate::generate_pem(KeyKind kind) {
    constexpr int valid_days = 100 * 365;
    const bool is_p256 = kind == KeyKind::p256;
    const Key key(is_p256 ? EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256")
                          : EVP_PKEY_Q_keygen(nullptr, nullptr, "ED25519"));
    // Firefox refuses a second certificate with the same issuer and serial number.
    std::uint32_t serial = 0;
    const Signed certificate(X509_new());
    const openssl::Bio pem(BIO_new(BIO_s_mem()));
    X509* made = certificate.get();
    const bool done =
        key && certificate && X509_set_version(made, X509_VERSION_3) == 1 &&
        RAND_bytes(reinterpret_cast<unsigned char*>(&serial), sizeof serial) == 1 &&
        ASN1_INTEGER_set_uint64(X509_get_serialNumber(made), std::uint64_t{serial} + 1) == 1 &&
        X509_gmtime_adj(X509_getm_notBefore(made), 0) != nullptr &&
        X509_time_adj_ex(X509_getm_notAfter(made), valid_days, 0, nullptr) != nullptr &&
        X509_NAME_add_entry_by_txt(X509_get_subject_name(made), "CN", MBSTRING_ASC,
                                   reinterpret_cast<const unsigned char*>("hanji"), -1, -1,
                                   0) == 1 &&
        X509_set_issuer_name(made, X509_get_subject_name(made)) == 1 &&
        X509_set_pubkey(made, key.get()) == 1 &&
        X509_sign(made, key.get(), is_p256 ? EVP_sha256() : nullptr) > 0 &&
        PEM_write_bio_X509(pem.get(), made) == 1 &&
        PEM_write_bio_PrivateKey(pem.get(), key.get(), nullptr, nullptr, 0, nullptr, nullptr) == 1;
    if (!done) return fail("cannot make a certificate: {}", openssl::last_error());
    return openssl::drain(pem.get());
}

Result<Certificate> Certificate::load(std::string_view certificate_pem, std::string_view key_pem) {
    const openssl::Bio chain = openssl::reading(certificate_pem);
    const auto read_next = [&] {
        return Signed(PEM_read_bio_X509(chain.get(), nullptr, no_passphrase, nullptr));
    };
    const Signed certificate = read_next();
    if (!certificate) return fail("no certificate in PEM form: {}", openssl::last_error());
    const Key key(
        PEM_read_bio_PrivateKey(openssl::reading(key_pem).get(), nullptr, no_passphrase, nullptr));
    if (!key)
        return fail("no private key in PEM form without a passphrase: {}", openssl::last_error());

    Certificate loaded;
    loaded.context_.reset(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
    SSL_CTX* context = loaded.context();
    if (context == nullptr || SSL_CTX_set_min_proto_version(context, TLS1_3_VERSION) != 1 ||
        SSL_CTX_use_certificate(context, certificate.get()) != 1 ||
        SSL_CTX_use_PrivateKey(context, key.get()) != 1 ||
        SSL_CTX_check_private_key(context) != 1) {
        return fail("the key does not suit the certificate: {}", openssl::last_error());
    }
    while (const Signed issuer = read_next()) {
        if (SSL_CTX_add1_chain_cert(context, issuer.get()) != 1)
            return fail("the certificate's chain cannot be used: {}", openssl::last_error());
    }
    // Reading ends with an error that says there are no more.
    ERR_clear_error();
    SSL_CTX_set_num_tickets(context, 0);
    SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS);
    loaded.fingerprint_ = openssl::fingerprint_of(certificate.get());
    const openssl::Bio pem(BIO_new(BIO_s_mem()));
    PEM_write_bio_X509(pem.get(), certificate.get());
    loaded.pem_ = openssl::drain(pem.get());
    return loaded;
}

}  // namespace hanji
