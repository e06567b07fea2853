#include "tests/bench/servers.hpp"

#include <csignal>
#include <ctime>

#include "common/system/environment.hpp"
#include "common/system/files.hpp"
#include "tests/support/proxy.hpp"

namespace hanji::bench {
namespace {

std::filesystem::path new_folder(const Bench& bench) {
    auto folder = bench.folder / fmt::format("{:x}", random_id());
    must(make_folders(folder));
    return folder;
}

std::uint16_t free_port() {
    Endpoint endpoint{.port = 0};
    listen_on(endpoint, 1);
    return endpoint.port;
}

Words hanji_command(bool is_private) {
    Words command = {"hanji-server", "--listen", "127.0.0.1:0", "--data", "."};
    if (is_private) command.emplace_back("--private");
    return command;
}

}  // namespace

HanjiServer::HanjiServer(const Bench& bench, bool is_private)
    : folder_(new_folder(bench)), process_(hanji_command(is_private), folder_) {
    std::string line = process_.read_line();
    if (is_private) line = process_.read_line();
    address_ = must(Address::parse(line.substr(line.rfind(' ') + 1)));
}

Address HanjiServer::room(const std::string& name) const {
    Address address = address_;
    address.room = name;
    return address;
}

double resident_kb(const Process& process) {
    const std::string status =
        must(read_file(fmt::format("/proc/{}/status", process.id()), 1 << 16));
    constexpr std::string_view field = "VmRSS:";
    return std::stod(status.substr(status.find(field) + field.size()));
}

double cpu_ms(const Process& process) {
    clockid_t clock{};
    timespec used{};
    ::clock_getcpuclockid(process.id(), &clock);
    ::clock_gettime(clock, &used);
    return static_cast<double>(used.tv_sec) * 1e3 + static_cast<double>(used.tv_nsec) / 1e6;
}

void HanjiServer::stop() {
    process_.signal(SIGTERM);
    process_.finish();
}

// It gets no limit on a subscriber's backlog and no snapshots, either of which would only hold it
// back.
RedisServer::RedisServer(const Bench& bench)
    : port_(free_port()),
      process_(
          {"redis-server", "--bind", "127.0.0.1", "--port", std::to_string(port_), "--appendonly",
           "yes", "--appendfsync", "always", "--save", "", "--auto-aof-rewrite-percentage", "0",
           "--client-output-buffer-limit", "pubsub 0 0 0"},
          new_folder(bench)) {
    while (process_.read_line().find("Ready to accept") == std::string::npos) {
    }
}

std::string resp(std::initializer_list<std::string_view> words) {
    std::string bytes = fmt::format("*{}\r\n", words.size());
    for (const std::string_view word : words)
        fmt::format_to(std::back_inserter(bytes), "${}\r\n{}\r\n", word.size(), word);
    return bytes;
}

}  // namespace hanji::bench
