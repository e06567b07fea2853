#include "common/secure/tls.hpp"

#include <array>

#include "common/secure/openssl.hpp"

namespace hanji {

Tls::Tls(SSL* connection, std::string fingerprint)
    : connection_(connection), fingerprint_(std::move(fingerprint)) {
    if (connection == nullptr)
        throw std::runtime_error("cannot start TLS: " + openssl::last_error());
    SSL_set_bio(connection, BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
}

Tls::~Tls() {
    SSL_free(connection_);
}

std::unique_ptr<Tls> Tls::serve(const Certificate& certificate) {
    auto tls = std::make_unique<Tls>(SSL_new(certificate.context()), "");
    SSL_set_accept_state(tls->connection_);
    return tls;
}

std::unique_ptr<Tls> Tls::dial(std::string fingerprint) {
    const Owned<SSL_CTX, SSL_CTX_free> context(SSL_CTX_new(TLS_client_method()));
    auto tls = std::make_unique<Tls>(SSL_new(context.get()), std::move(fingerprint));
    SSL_set_min_proto_version(tls->connection_, TLS1_3_VERSION);
    SSL_set_verify(tls->connection_, SSL_VERIFY_PEER, nullptr);
    const auto check_fingerprint = [](X509_STORE_CTX* presented, void* self) {
        auto& client = *static_cast<Tls*>(self);
        return secrets_equal(openssl::fingerprint_of(X509_STORE_CTX_get0_cert(presented)),
                             client.fingerprint_)
                   ? 1
                   : 0;
    };
    SSL_CTX_set_cert_verify_callback(context.get(), check_fingerprint, tls.get());
    SSL_set_connect_state(tls->connection_);
    SSL_do_handshake(tls->connection_);
    return tls;
}

Result<> Tls::receive(std::string_view bytes, std::string& plain) {
    ERR_clear_error();
    if (!bytes.empty())
        BIO_write(SSL_get_rbio(connection_), bytes.data(), static_cast<int>(bytes.size()));
    std::array<char, SSL3_RT_MAX_PLAIN_LENGTH> record;
    int count = 0;
    while ((count = SSL_read(connection_, record.data(), record.size())) > 0)
        plain.append(record.data(), count);
    if (const int error = SSL_get_error(connection_, count);
        error == SSL_ERROR_WANT_READ || error == SSL_ERROR_ZERO_RETURN) {
        send({});
        return {};
    }
    failed_ = true;
    const int reason = ERR_GET_REASON(ERR_peek_error());
    const std::string cause = openssl::last_error();
    wrong_fingerprint_ = reason == SSL_R_CERTIFICATE_VERIFY_FAILED;
    if (wrong_fingerprint_) {
        return fail(
            "the server's certificate is not the one in the invite, so the invite was not sent; "
            "ask for a new one");
    }
    if (reason == SSL_R_WRONG_VERSION_NUMBER)
        return fail("the other side does not speak TLS, so the invite is not for it");
    return fail("TLS: {}", cause);
}

void Tls::send(std::string_view plain) {
    if (SSL_is_init_finished(connection_) == 0) {
        held_ += plain;
        return;
    }
    const std::string earlier = std::exchange(held_, {});
    for (const std::string_view part : {std::string_view(earlier), plain}) {
        // The result can be ignored: writing to memory fails only if the connection has already
        // failed, and receive() has reported that.
        if (!part.empty()) SSL_write(connection_, part.data(), static_cast<int>(part.size()));
    }
}

void Tls::finish_sending() {
    if (failed_ || SSL_is_init_finished(connection_) == 0) return;
    SSL_shutdown(connection_);
    ERR_clear_error();
}

bool Tls::has_other_side_finished() const {
    return (SSL_get_shutdown(connection_) & SSL_RECEIVED_SHUTDOWN) != 0;
}

std::string Tls::take_output() {
    return openssl::drain(SSL_get_wbio(connection_));
}

}  // namespace hanji
