#pragma once

#include <memory>

#include "client/net/client.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/process.hpp"
#include "tests/support/scratch.hpp"

namespace hanji {

/// A fixture that runs the real programs in a scratch folder.
class Programs : public Scratch {
public:
    /// Runs `hanji` to its end.
    Finished call(Words arguments, std::string_view input = "") const;
    /// As call(), but it must succeed. Returns its stdout.
    std::string hanji(Words arguments, std::string_view input = "") const;
    std::string script(std::string_view lines, const std::string& room,
                       const std::string& name = "ann") const;
    /// A `hanji run` that keeps running, and takes its lines from stdin.
    std::unique_ptr<Process> bot(const std::string& room, const std::string& name) const;

    /// Starts a server on loopback, on the port of the last one if there was one. Its rooms are in
    /// rooms/. Returns the address of the room "test".
    std::string serve(const Words& options = {});
    /// As serve(), with /healthz.
    std::string serve_with_health(Words options = {});
    std::string http_get(std::string_view target) const;
    void crash_server() { server.reset(); }
    Client connect(const std::string& name, ClientOptions options = {}) const;

    /// Runs the programs that start from now on with tests/faults/faults.cpp.
    void allow_faults();

    /// Goes before each program's name: variables, or a program that runs it.
    Words prefix;
    Endpoint monitor;
    std::unique_ptr<Process> server;
    Address address{.server = {.port = 0}, .room = "test"};

private:
    Words prefixed(Words command) const;
};

}  // namespace hanji
