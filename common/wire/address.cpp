#include "common/wire/address.hpp"

#include "common/text/names.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

constexpr std::string_view scheme = "hanji://";

}  // namespace

Result<Endpoint> Endpoint::parse(std::string_view text) {
    const bool bracketed = text.starts_with('[');
    const std::size_t host_end = text.find(bracketed ? ']' : ':');
    if (bracketed && host_end == std::string_view::npos) {
        return fail("{} lacks its closing ]", quoted_excerpt(text));
    }
    Endpoint endpoint{
        std::string(bracketed ? text.substr(1, host_end - 1) : text.substr(0, host_end))};
    if (endpoint.host.empty() || !is_printable(endpoint.host)) {
        return fail("{} names no host; write HOST:PORT", quoted_excerpt(text));
    }
    const std::string_view rest = text.substr(endpoint.host.size() + (bracketed ? 2 : 0));
    if (rest.empty()) return endpoint;
    const auto port =
        rest.starts_with(':') ? to_number<std::uint16_t>(rest.substr(1)) : std::nullopt;
    if (!port) return fail("the port in {} must be 0 to 65535", quoted_excerpt(text));
    endpoint.port = *port;
    return endpoint;
}

std::string Endpoint::text() const {
    if (host.find(':') != std::string::npos) return fmt::format("[{}]:{}", host, port);
    return fmt::format("{}:{}", host, port);
}

bool Address::has_scheme(std::string_view text) {
    return ascii_lower(text.substr(0, scheme.size())) == scheme;
}

Result<Address> Address::parse(std::string_view written) {
    // A long invite may have been wrapped on its way.
    const bool has_secret = written.find('@') != std::string_view::npos;
    std::string joined;
    for (const char byte : written) {
        if (byte != '\n' && byte != '\r' && (byte != ' ' || !has_secret)) joined += byte;
    }
    std::string_view text = trimmed(joined);
    if (has_scheme(text)) text.remove_prefix(scheme.size());
    if (text.find("://") != std::string_view::npos)
        return fail("that is no address; write hanji://HOST[:PORT][/NAME]");

    Address address;
    constexpr std::size_t secret_length = 24;
    if (const std::size_t at = text.find('@'); at != std::string_view::npos) {
        if (at != 2 * secret_length + 1 || text[secret_length] != '.' || !is_printable(text)) {
            return fail("the invite is damaged; copy all of it again");
        }
        address.token = text.substr(0, secret_length);
        address.fingerprint = text.substr(secret_length + 1, secret_length);
        text.remove_prefix(at + 1);
    }
    if (text.ends_with('/')) text.remove_suffix(1);
    const std::size_t slash = text.find('/');
    HANJI_ASSIGN(address.server, Endpoint::parse(text.substr(0, slash)));
    if (slash != std::string_view::npos) {
        HANJI_ASSIGN(address.room, room_name(text.substr(slash + 1)));
    }
    return address;
}

std::string Address::invite() const {
    return fmt::format("{}{}.{}@{}/{}", scheme, token, fingerprint, server.text(), room);
}

std::string Address::text() const {
    return fmt::format("{}{}/{}", scheme, server.text(), room);
}

}  // namespace hanji
