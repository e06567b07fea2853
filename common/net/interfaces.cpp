#include "common/net/interfaces.hpp"

#include <ifaddrs.h>
#include <net/if.h>

#include "common/base/owned.hpp"
#include "common/net/listener.hpp"

namespace hanji {
namespace {

namespace asio = boost::asio;

std::string outward_address() {
    ifaddrs* first = nullptr;
    if (::getifaddrs(&first) != 0) return Endpoint{}.host;
    const Owned<ifaddrs, ::freeifaddrs> all(first);
    for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
        if (each->ifa_addr == nullptr || each->ifa_addr->sa_family != AF_INET) continue;
        if ((each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING) continue;
        return asio::ip::address_v4(
                   ntohl(reinterpret_cast<const sockaddr_in*>(each->ifa_addr)->sin_addr.s_addr))
            .to_string();
    }
    return Endpoint{}.host;
}

bool has_every_interface(const Endpoint& endpoint) {
    const auto resolved = Listener::resolve(endpoint);
    return resolved && resolved->address().is_unspecified();
}

}  // namespace

Result<bool> is_loopback(const Endpoint& endpoint) {
    HANJI_ASSIGN(const auto resolved, Listener::resolve(endpoint));
    return resolved.address().is_loopback();
}

Endpoint from_outside(const Endpoint& listening) {
    return has_every_interface(listening) ? Endpoint{outward_address(), listening.port} : listening;
}

Endpoint from_inside(const Endpoint& listening) {
    return has_every_interface(listening) ? Endpoint{.port = listening.port} : listening;
}

}  // namespace hanji
