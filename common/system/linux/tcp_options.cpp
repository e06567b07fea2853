#include "common/system/tcp_options.hpp"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

namespace hanji {
namespace {

void set_tcp_option(int socket, int option, int value) {
    ::setsockopt(socket, IPPROTO_TCP, option, &value, sizeof value);
}

}  // namespace

void set_keepalive_times(int socket, KeepaliveTimes times) {
    set_tcp_option(socket, TCP_KEEPIDLE, static_cast<int>(times.idle.count()));
    set_tcp_option(socket, TCP_KEEPINTVL, static_cast<int>(times.between_probes.count()));
    set_tcp_option(socket, TCP_KEEPCNT, times.probes);
}

void limit_unsent_bytes(int socket, int bytes) {
    set_tcp_option(socket, TCP_NOTSENT_LOWAT, bytes);
}

}  // namespace hanji
