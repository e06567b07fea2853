#include "client/web/site.hpp"

#include <boost/asio/ip/address.hpp>
#include <boost/url.hpp>

#include "common/text/unicode.hpp"
#include "common/wire/address.hpp"

namespace hanji::web {
namespace {

bool is_numeric(const std::string& host) {
    boost::system::error_code error;
    boost::asio::ip::make_address(host, error);
    return !error;
}

}  // namespace

Result<PublicUrl> PublicUrl::parse(std::string_view written) {
    const auto url = boost::urls::parse_absolute_uri(written);
    const bool is_https = url && url->scheme_id() == boost::urls::scheme::https;
    if (!url || (!is_https && url->scheme_id() != boost::urls::scheme::http) ||
        url->host().empty() || url->has_userinfo() || url->has_query())
        return fail("{} is no address of a site; write https://HOST[:PORT][/PATH]",
                    quoted_excerpt(written));
    const bool has_usual_port = !url->has_port() || url->port_number() == (is_https ? 443 : 80);
    const std::string_view authority =
        has_usual_port ? url->encoded_host() : url->encoded_host_and_port();
    const std::string origin =
        ascii_lower(fmt::format("{}://{}", std::string_view(url->scheme()), authority));
    const std::string_view path = url->encoded_path();
    return PublicUrl{fmt::format("{}{}{}", origin, path, path.ends_with('/') ? "" : "/"), origin,
                     ascii_lower(url->host_address())};
}

bool Site::answers_to(std::string_view host) const {
    const auto endpoint = Endpoint::parse(ascii_lower(host));
    if (!endpoint) return false;
    const std::string& name = endpoint->host;
    return name == "localhost" || is_numeric(name) || (url && name == url->host) ||
           std::ranges::count(host_names, name) > 0;
}

bool Site::is_own_origin(std::string_view origin, std::string_view host) const {
    return (url && origin == url->origin) ||
           origin == fmt::format("{}://{}", certificate ? "https" : "http", ascii_lower(host));
}

std::string Site::sender(const std::string& peer, std::string_view forwarded_for) const {
    // Only the last address is the proxy's own word. Those before it came with the request.
    const std::string last(trimmed(forwarded_for.substr(forwarded_for.rfind(',') + 1)));
    return is_behind_proxy && is_numeric(last) ? last : peer;
}

}  // namespace hanji::web
