#pragma once

#include "common/wire/address.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/process.hpp"

// The real servers, each on loopback and in a folder of its own, for as long as the object exists.
namespace hanji::bench {

/// This tree's programs, or those of the last release, whose folder is in HANJI_RELEASED.
enum class Build : std::uint8_t { present, released };
std::string program(const std::string& name, Build build);

std::filesystem::path new_folder(const Bench& bench);
/// Runs a program to its end, and throws unless it succeeds without a word on stderr.
double ms_to_run(const Bench& bench, const Words& command);

double resident_kb(const Process& process);
double cpu_ms(const Process& process);

class HanjiServer {
public:
    struct Options {
        bool is_private = false;
        Build build = Build::present;
        /// Files that it starts with copies of.
        std::vector<std::filesystem::path> rooms;
        Words flags;
    };

    explicit HanjiServer(const Bench& bench) : HanjiServer(bench, Options{}) {}
    HanjiServer(const Bench& bench, const Options& options);

    /// With the operator's invite if the server is private.
    Address room(const std::string& name) const;
    std::filesystem::path file_of(const std::string& name) const {
        return folder_ / (name + ".hanji");
    }
    double resident_kb() const { return bench::resident_kb(process_); }
    double peak_kb() const;
    double cpu_ms() const { return bench::cpu_ms(process_); }
    /// Lets it close its files.
    void stop() { process_.stop(); }

private:
    std::filesystem::path folder_;
    Process process_;
    Address address_;
};

/// A `hanji run` that has joined a room, and waits for lines.
class Scripter {
public:
    Scripter(const Bench& bench, const Address& room, Build build = Build::present);

    /// Returns at once.
    void start(std::string_view lines) const { process_.write(fmt::format("{}\nseq\n", lines)); }
    /// Waits until the lines are durable and on its canvas. It throws if any was refused.
    void wait();
    double ms_to_run(std::string_view lines);

private:
    Process process_;
};

/// With `appendonly yes` and `appendfsync always`.
class RedisServer {
public:
    explicit RedisServer(const Bench& bench);
    std::uint16_t port() const { return port_; }

private:
    std::uint16_t port_;
    Process process_;
};

/// One command in Redis's protocol.
std::string resp(std::initializer_list<std::string_view> words);

}  // namespace hanji::bench
