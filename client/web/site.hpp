#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/secure/certificate.hpp"

namespace hanji::web {

/// The address at which browsers know the gateway, such as https://draw.example.org/hanji/.
struct PublicUrl {
    /// It ends with a slash.
    std::string text;
    /// As a browser writes it in its Origin header.
    std::string origin;
    std::string host;

    static Result<PublicUrl> parse(std::string_view written);
};

/// How the page is served, and by which names.
struct Site {
    /// Without one, it speaks plain HTTP.
    std::optional<Certificate> certificate;
    std::optional<PublicUrl> url;
    /// This machine's own, as far as they are known.
    std::vector<std::string> host_names;
    bool is_behind_proxy = false;

    /// Checks a Host header. Another site could point its own name at this machine, and its scripts
    /// could then read the answers. Addresses in numbers are safe from that.
    bool answers_to(std::string_view host) const;
    /// Whether a page from `origin` is the one that is served here, under `host`.
    bool is_own_origin(std::string_view origin, std::string_view host) const;
    /// Where a request comes from, given the socket's other end and the X-Forwarded-For header.
    std::string sender(const std::string& peer, std::string_view forwarded_for) const;
};

}  // namespace hanji::web
