#pragma once

#include <memory>

#include "common/secure/certificate.hpp"

struct ssl_st;

namespace hanji {

/// One end of a TLS 1.3 connection, as a filter on bytes. It does no I/O.
class Tls {
public:
    /// The first byte that a TLS client sends. No Hello starts with it.
    static constexpr char handshake_byte = 0x16;

    static std::unique_ptr<Tls> serve(const Certificate& certificate);
    /// Lets nothing out unless the server has the certificate with this fingerprint.
    static std::unique_ptr<Tls> dial(std::string fingerprint);

    Tls(ssl_st* connection, std::string fingerprint);
    Tls(const Tls&) = delete;
    Tls& operator=(const Tls&) = delete;
    ~Tls();

    /// Takes bytes from the network, and appends what they say to `plain`.
    Result<> receive(std::string_view bytes, std::string& plain);
    /// Encrypts `plain` for take_output(). During the handshake, it is queued instead.
    void send(std::string_view plain);
    /// Says that nothing more will be sent, with the alert close_notify.
    void finish_sending();
    /// Whether close_notify has arrived. What was sent before it still counts (RFC 8446, 6.1).
    bool has_other_side_finished() const;
    /// The bytes for the network.
    std::string take_output();

    /// The other side is not the server that was meant, so trying again will not help.
    bool has_wrong_fingerprint() const { return wrong_fingerprint_; }

private:
    ssl_st* connection_;
    std::string fingerprint_;
    std::string held_;
    bool wrong_fingerprint_ = false;
    bool failed_ = false;
};

}  // namespace hanji
