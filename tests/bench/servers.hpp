#pragma once

#include <memory>

#include "common/wire/address.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/process.hpp"

// The real servers, each on loopback and in a folder of its own, for as long as the object exists.
namespace hanji::bench {

double resident_kb(const Process& process);
double cpu_ms(const Process& process);

class HanjiServer {
public:
    explicit HanjiServer(const Bench& bench, bool is_private = false);

    /// With the operator's invite if the server is private.
    Address room(const std::string& name) const;
    std::filesystem::path file_of(const std::string& name) const {
        return folder_ / (name + ".hanji");
    }
    double resident_kb() const { return bench::resident_kb(process_); }
    double cpu_ms() const { return bench::cpu_ms(process_); }
    /// Lets it close its files.
    void stop();

private:
    std::filesystem::path folder_;
    Process process_;
    Address address_;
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
