#pragma once

#include <filesystem>
#include <memory>

#include "client/editor/way_in.hpp"
#include "client/guest/settings.hpp"
#include "client/web/site.hpp"

namespace hanji {

struct GatewaySettings {
    guest::Settings guests;
    /// Where to listen. It opens no port that is not given.
    std::optional<Endpoint> ssh;
    std::optional<Endpoint> web;
    /// Its keys, and the names that ssh keys have chosen.
    std::filesystem::path folder;

    /// For the page. Without them it makes its own, if it needs one.
    std::filesystem::path certificate;
    std::filesystem::path key;
    /// The name of this machine that guests use. By default an address of it.
    std::string host;
    std::optional<web::PublicUrl> url;
    /// A proxy does the TLS, and says where requests come from.
    bool is_behind_proxy = false;
};

/// Lets people into a server's rooms by ssh or in a browser, for as long as it exists. To the
/// server it is an ordinary client for each of them. A few threads serve them all.
class Gateway {
public:
    static Result<std::unique_ptr<Gateway>> start(GatewaySettings given);

    Gateway();
    Gateway(const Gateway&) = delete;
    Gateway& operator=(const Gateway&) = delete;
    ~Gateway();

    /// Where it listens for ssh, if it does.
    const std::optional<Endpoint>& ssh_endpoint() const;
    std::string host_fingerprint() const;
    /// With a slash at its end. Empty if it serves no page.
    std::string web_url() const;
    /// The link and the ssh command that stand for an invite.
    std::vector<editor::WayIn> ways_in(const std::string& invite) const;

    /// Saves the guests' last edits, tells them why it ends, and closes. Browsers keep trying to
    /// come back if the farewell is `unavailable`.
    void stop(Error farewell);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace hanji
