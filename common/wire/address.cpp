#include "common/wire/address.hpp"

#include <algorithm>

#include <boost/url.hpp>

#include "common/text/names.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

namespace urls = boost::urls;

constexpr std::string_view scheme = "hanji://";

/// What people type is looser than a URL, so all but its punctuation is escaped. Every host then
/// reaches the parser as a name: Boost.URL knows no IPv6 zones, as in [fe80::1%eth0], and takes the
/// start of 10.0.0.5.example.org for an IPv4 address.
std::string escaped(std::string_view text) {
    constexpr urls::grammar::lut_chars letters(urls::grammar::alnum_chars);
    constexpr auto kept = letters + urls::grammar::lut_chars(":/@");
    const std::size_t open = text.find('[');
    const std::size_t close = text.find(']', open);
    const std::string_view before = text.substr(0, open);
    const bool opens_host = before.empty() || before.ends_with('@') || before.ends_with("//");
    if (close == std::string_view::npos || !opens_host) return urls::encode(text, kept);
    return urls::encode(before, kept) +
           urls::encode(text.substr(open + 1, close - open - 1), letters) +
           urls::encode(text.substr(close + 1), kept);
}

Result<Endpoint> endpoint_of(const urls::authority_view& authority, std::string_view rest = {}) {
    const std::string written =
        quoted_excerpt(fmt::format("{}{}{}{}", authority.host(), authority.has_port() ? ":" : "",
                                   std::string_view(authority.port()), rest));
    Endpoint endpoint{authority.host_address()};
    if (endpoint.host.empty() || !is_printable(endpoint.host))
        return fail("{} names no host; write HOST:PORT", written);
    if (!authority.has_port()) return endpoint;
    // port_number() would give 0 for a number that is too large.
    const auto port = to_number<std::uint16_t>(authority.port());
    if (!port || !rest.empty()) return fail("the port in {} must be 0 to 65535", written);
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
    std::string path = url->path();
    if (has_secret) {
        constexpr std::size_t secret_length = 24;
        const std::string secrets = url->userinfo();
        // A second invite in the path would be quoted in an error, with its secret.
        if (path.find('@') != std::string::npos || secrets.size() != 2 * secret_length + 1 ||
            secrets[secret_length] != '.' || !is_printable(secrets))
            return fail("the invite is damaged; copy all of it again");
        address.token = secrets.substr(0, secret_length);
        address.fingerprint = secrets.substr(secret_length + 1);
    }
    const std::string_view before_slash(path.begin(), std::ranges::find(path, '/'));
    HANJI_ASSIGN(address.server, endpoint_of(url->authority(), before_slash));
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
