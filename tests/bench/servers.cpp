#include "tests/bench/servers.hpp"

#include <ctime>

#include <unistd.h>

#include "common/system/environment.hpp"
#include "common/system/files.hpp"
#include "tests/support/proxy.hpp"

namespace hanji::bench {
namespace {

std::uint16_t free_port() {
    Endpoint endpoint{.port = 0};
    listen_on(endpoint, 1);
    return endpoint.port;
}

Words hanji_command(const HanjiServer::Options& options) {
    Words command = {program("hanji-server", options.build), "--listen", "127.0.0.1:0", "--data",
                     "."};
    if (options.is_private) command.emplace_back("--private");
    command.insert(command.end(), options.flags.begin(), options.flags.end());
    return command;
}

}  // namespace

std::string program(const std::string& name, Build build) {
    if (build == Build::present) return name;
    const std::filesystem::path folder = environment_variable("HANJI_RELEASED");
    if (folder.empty())
        throw std::runtime_error("HANJI_RELEASED is not set; ./dev bench does that");
    return folder / name;
}

std::filesystem::path new_folder(const Bench& bench) {
    auto folder = bench.folder / fmt::format("{:x}", random_id());
    must(make_folders(folder));
    return folder;
}

double ms_to_run(const Bench& bench, const Words& command) {
    return ms_of([&] {
        const Finished finished = Process(command, bench.folder).finish();
        if (finished.status != 0 || !finished.err.empty()) throw std::runtime_error(finished.err);
    });
}

HanjiServer::HanjiServer(const Bench& bench, const Options& options)
    : folder_(new_folder(bench)), process_(hanji_command(options), folder_) {
    for (const auto& room : options.rooms) std::filesystem::copy(room, folder_);
    // Otherwise its first commit would wait for the copies to reach the disk.
    if (!options.rooms.empty()) ::sync();
    std::string line = process_.read_line();
    if (options.is_private) line = process_.read_line();
    address_ = must(Address::parse(last_word(line)));
}

Address HanjiServer::room(const std::string& name) const {
    Address address = address_;
    address.room = name;
    return address;
}

double resident_kb(const Process& process) {
    return static_cast<double>(process.status_kb("VmRSS:"));
}

double HanjiServer::peak_kb() const {
    return static_cast<double>(process_.status_kb("VmHWM:"));
}

double cpu_ms(const Process& process) {
    clockid_t clock{};
    timespec used{};
    ::clock_getcpuclockid(process.id(), &clock);
    ::clock_gettime(clock, &used);
    return static_cast<double>(used.tv_sec) * 1e3 + static_cast<double>(used.tv_nsec) / 1e6;
}

Scripter::Scripter(const Bench& bench, const Address& room, Build build)
    : process_({program("hanji", build), "run", "--on", room.text()}, bench.folder) {
    ms_to_run("");
}

void Scripter::wait() {
    process_.read_line();
    if (const std::string errors = process_.errors(); !errors.empty())
        throw std::runtime_error(errors);
}

double Scripter::ms_to_run(std::string_view lines) {
    return ms_of([&] {
        start(lines);
        wait();
    });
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
