#include "common/wire/address.hpp"

#include <boost/url.hpp>

#include "common/text/names.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

namespace urls = boost::urls;

constexpr std::string_view scheme = "hanji://";

/// Percent-encodes the characters that a URL may not have. The parser then accepts them, and a bad
/// room name gets its own error instead of a general one about the URL.
std::string escaped(std::string_view text) {
    constexpr auto kept = urls::pchars + urls::grammar::lut_chars("/[]");
    const std::size_t open = text.find('[');
    const std::size_t close = text.find(']');
    const std::size_t zone = text.find('%');
    if (open >= zone || zone >= close || close == std::string_view::npos)
        return urls::encode(text, kept);
    // Boost.URL does not know IPv6 zones, as in [fe80::1%eth0], so it gets that host as a name.
    return urls::encode(text.substr(0, open), kept) +
           urls::encode(text.substr(open + 1, close - open - 1), urls::unreserved_chars) +
           urls::encode(text.substr(close + 1), kept);
}

Result<Endpoint> endpoint_of(const urls::authority_view& authority) {
    const std::string written = quoted_excerpt(authority.encoded_host_and_port());
    Endpoint endpoint{authority.host_address()};
    if (endpoint.host.empty() || !is_printable(endpoint.host))
        return fail("{} names no host; write HOST:PORT", written);
    if (!authority.has_port()) return endpoint;
    // port_number() would give 0 for a number that is too large.
    const auto port = to_number<std::uint16_t>(authority.port());
    if (!port) return fail("the port in {} must be 0 to 65535", written);
    endpoint.port = *port;
    return endpoint;
}

}  // namespace

Result<Endpoint> Endpoint::parse(std::string_view text) {
    const std::string whole = escaped(text);
    const auto authority = urls::parse_authority(whole);
    if (authority && !authority->has_userinfo()) return endpoint_of(*authority);
    return fail("{} is no host and port; write HOST:PORT, with an IPv6 address in brackets",
                quoted_excerpt(text));
}

std::string Endpoint::text() const {
    if (host.find(':') != std::string::npos) return fmt::format("[{}]:{}", host, port);
    return fmt::format("{}:{}", host, port);
}

bool Address::has_scheme(std::string_view text) {
    return ascii_lower(text.substr(0, scheme.size())) == scheme;
}

Result<Address> Address::parse(std::string_view written) {
    // Remove the line breaks and spaces that mail or chat may have put into a long invite.
    const bool has_secret = written.find('@') != std::string_view::npos;
    std::string joined;
    for (const char byte : written) {
        if (byte != '\n' && byte != '\r' && (byte != ' ' || !has_secret)) joined += byte;
    }
    const std::string_view text = trimmed(joined);
    const bool lacks_scheme = text.find("://") == std::string_view::npos;
    const std::string whole = (lacks_scheme ? std::string(scheme) : "") + escaped(text);
    const auto url = urls::parse_uri(whole);
    if (!url || !has_scheme(whole))
        return fail("that is no address; write hanji://HOST[:PORT][/NAME]");

    Address address;
    if (has_secret) {
        constexpr std::size_t secret_length = 24;
        const std::string secrets = url->userinfo();
        if (secrets.size() != 2 * secret_length + 1 || secrets[secret_length] != '.' ||
            !is_printable(secrets))
            return fail("the invite is damaged; copy all of it again");
        address.token = secrets.substr(0, secret_length);
        address.fingerprint = secrets.substr(secret_length + 1);
    }
    HANJI_ASSIGN(address.server, endpoint_of(url->authority()));
    std::string path = url->path();
    if (path.ends_with('/')) path.pop_back();
    if (!path.empty()) {
        HANJI_ASSIGN(address.room, room_name(path.substr(1)));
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
