#pragma once

#include <memory>

#include "common/wire/address.hpp"
#include "tests/support/process.hpp"
#include "tests/support/scratch.hpp"

namespace hanji {

/// A real PostgreSQL in a folder of its own, on a loopback address of its own.
class Postgres {
public:
    static constexpr const char* password = "s3cret-word";

    Postgres();
    Postgres(const Postgres&) = delete;
    Postgres& operator=(const Postgres&) = delete;
    ~Postgres() { crash(); }

    /// Returns once it takes connections. `options` are those of the program postgres.
    void start(const Words& options = {});
    /// Ends every session, and shuts down cleanly.
    void stop();
    /// It will have to recover from its WAL.
    void crash();

    const Endpoint& endpoint() const { return endpoint_; }
    std::string url() const { return url_by_way_of(endpoint_); }
    static std::string url_by_way_of(const Endpoint& endpoint);
    /// Runs statements, and returns their rows, without the last newline.
    std::string sql(const std::string& statements) const;

private:
    void end(int signal);

    Scratch scratch_;
    Endpoint endpoint_;
    std::unique_ptr<Process> process_;
};

}  // namespace hanji
