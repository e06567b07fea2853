#include "client/cli/gateway_options.hpp"

#include "client/cli/options.hpp"
#include "common/system/environment.hpp"
#include "common/text/unicode.hpp"

namespace hanji::cli {

Result<Endpoint> parse_host_and_port(std::string_view text) {
    if (text.find(':') == std::string_view::npos || text.ends_with(']'))
        return fail("{} has no port; write HOST:PORT", quoted_excerpt(text));
    return Endpoint::parse(text);
}

Result<std::filesystem::path> parse_path(const std::string& text) {
    if (text.empty()) return fail("the name is empty");
    return text;
}

void add_gateway_options(Usage& usage, GatewaySettings& settings) {
    settings.folder = data_folder() / "gateway";
    const auto parse_url = [&settings](const std::string& text) {
        return web::PublicUrl::parse(text).map([&](const web::PublicUrl& url) {
            settings.host = url.host;
            return url;
        });
    };
    const std::size_t first = usage.options.size();
    usage.add("--url", "URL", settings.url, parse_url, "The page's address as browsers know it")
        .needs = {"--web"};
    usage
        .add("--certificate", "FILE", settings.certificate, parse_path,
             "For HTTPS, in PEM form; its own by default")
        .needs = {"--web"};
    usage.add("--key", "FILE", settings.key, parse_path, "Its key, if that is in another file")
        .needs = {"--certificate"};
    usage
        .add_flag("--behind-proxy", settings.is_behind_proxy,
                  "A proxy does the HTTPS, and sets X-Forwarded-For")
        .needs = {"--url"};
    group_options(usage, first, "The page");
}

}  // namespace hanji::cli
