// A real gateway in front of a private server, with guests by ssh and by the page.

#include <thread>

#include <boost/json.hpp>
#include <linux/tcp.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include "client/net/client.hpp"
#include "client/web/page_files.hpp"
#include "client/web/page_setup.hpp"
#include "tests/bench/guest_clients.hpp"
#include "tests/bench/servers.hpp"

namespace hanji::bench {
namespace {

using namespace std::chrono_literals;
using Guests = std::vector<std::unique_ptr<GuestClient>>;

constexpr Size room_size{200, 60};

struct Transport {
    std::string_view name;
    std::unique_ptr<GuestClient> (*enter)(const GuestClient::Options&, const std::string&);
};

/// Fills every cell with words in changing colours.
void fill_room(const Address& room) {
    Client client = must(Client::connect(room, {{.name = "painter"}}));
    must(client.send(make_command(Verb::new_canvas).with(room_size.width).with(room_size.height)));
    for_each_point(Rect::of({room_size.width / 10, room_size.height}), [&](Point word) {
        must(client.send(make_command(Verb::text, {{10 * word.x, word.y}}, "some_words",
                                      {Colour::indexed(word.x + word.y)})));
    });
    must(client.sync());
}

/// In both directions, without the headers of TCP and IP.
double bytes_passed(const GuestClient& guest) {
    tcp_info info{};
    socklen_t size = sizeof info;
    ::getsockopt(guest.descriptor(), IPPROTO_TCP, TCP_INFO, &info, &size);
    return static_cast<double>(info.tcpi_bytes_received + info.tcpi_bytes_sent);
}

/// Throws away what they have been sent. They cannot be read from afterwards.
void drain(const Guests& guests) {
    std::array<char, 65'536> bytes{};
    for (const auto& guest : guests) {
        while (::recv(guest->descriptor(), bytes.data(), bytes.size(), MSG_DONTWAIT) > 0) {
        }
    }
}

/// Returns each key's milliseconds. The letters are in no escape sequence and no bar.
std::vector<double> type_keys(GuestClient& typist, int count, Duration pause,
                              const Guests& watching = {}) {
    std::vector<double> delays;
    for (int index = 0; index < count; ++index) {
        delays.push_back(ms_of([&] { typist.type("QWYZ"[index % 4]); }));
        typist.await_saved();
        std::this_thread::sleep_for(pause);
        drain(watching);
    }
    return delays;
}

void measure_transport(const Bench& bench, const Transport& transport) {
    const HanjiServer server(bench, {.is_private = true});
    const Address room = server.room("crowd");
    fill_room(room);
    Process gateway(
        {"hanji", "gateway", room.invite(), fmt::format("--{}", transport.name), "127.0.0.1:0"},
        bench.folder);
    const std::string line = gateway.read_line();
    const GuestClient::Options options{must(Address::parse(line.substr(line.rfind("127.")))).server,
                                       room.room, room.token, room_size};
    const auto report = [&](std::string_view name, double value, const char* unit,
                            std::optional<double> at_most = {}) {
        bench.report({.name = fmt::format("{}: {}", transport.name, name),
                      .value = value,
                      .unit = unit,
                      .at_most = at_most});
    };

    const auto typist = transport.enter(options, "typist");
    // Few enough that the screen never scrolls.
    const int keys = bench.quick ? 30 : 120;
    const double bytes_before = bytes_passed(*typist);
    const std::vector<double> delays = type_keys(*typist, keys, 50ms);
    report("key to the guest's own screen, median", quantile(delays, 0.5), "ms", 2);
    report("its 99th percentile", quantile(delays, 0.99), "ms");
    report("bytes for a key, both ways", (bytes_passed(*typist) - bytes_before) / keys, "B", 200);

    const int count = bench.quick ? 100 : 1000;
    const double kb_before = resident_kb(gateway);
    Guests crowd;
    for (int index = 0; index < count; ++index) {
        crowd.push_back(transport.enter(options, fmt::format("guest{}", index)));
        if (index % 50 == 0) drain(crowd);
    }
    const std::vector<double> crowded = type_keys(*typist, keys / 3, 100ms, crowd);
    report(fmt::format("key, while {} guests watch, median", count), quantile(crowded, 0.5), "ms");
    report("its 99th percentile", quantile(crowded, 0.99), "ms");
    report(fmt::format("memory for each of {} guests", count),
           (resident_kb(gateway) - kb_before) / count, "KB", 1000);

    // The last frames of a crowd come late.
    std::this_thread::sleep_for(3s);
    const double cpu_before = cpu_ms(gateway);
    const double idle_ms = ms_of([&] {
        // The pings of 1,000 pages come 50 ms apart.
        for (int index = 0; index < count / 5; ++index) {
            crowd[index]->keep_alive();
            std::this_thread::sleep_for(50ms);
        }
    });
    report("CPU while they idle", 100 * (cpu_ms(gateway) - cpu_before) / idle_ms, "%", 1);
}

}  // namespace

void measure_guests(const Bench& bench) {
    measure_transport(bench, {"ssh", GuestClient::by_ssh});
    measure_transport(bench, {"web", GuestClient::by_page});
    std::size_t bytes = boost::json::serialize(web::page_setup()).size();
    for (const web::PageFile& file : web::page_files()) bytes += file.content.size();
    bench.report({.name = "The page, with its colours and shapes, uncompressed",
                  .value = static_cast<double>(bytes) / 1000,
                  .unit = "KB",
                  .at_most = 100});
}

}  // namespace hanji::bench
