#include "client/opponent/subprocess.hpp"

#include <array>
#include <csignal>
#include <filesystem>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/local/connect_pair.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <boost/asio/write.hpp>
#include <sys/wait.h>
#include <unistd.h>

#include "common/system/descriptor.hpp"
#include "common/system/process.hpp"

namespace hanji {
namespace {

namespace asio = boost::asio;
using Socket = asio::local::stream_protocol::socket;
using ErrorCode = boost::system::error_code;

/// Runs between fork and exec, where nothing may allocate or lock.
[[noreturn]] void become_shell(const std::string& line, const std::string& name, int socket) {
    constexpr int not_found = 127;
    ::dup2(socket, STDIN_FILENO);
    ::dup2(socket, STDOUT_FILENO);
    // The program must end even if Hanji is killed, and gets none of its sockets.
    end_with_parent();
    close_other_descriptors();
    ::execl("/bin/sh", "sh", "-c", line.c_str(), name.c_str(), nullptr);
    ::_exit(not_found);
}

}  // namespace

struct Subprocess::Parts {
    asio::io_context io{1};
    /// Unlike a pipe, a socket can be written without the risk of SIGPIPE.
    Socket socket{io};
    /// It leads a process group of its own.
    pid_t child = -1;
};

Subprocess::Subprocess() : parts_(std::make_unique<Parts>()) {}

Result<std::unique_ptr<Subprocess>> Subprocess::start(const std::string& command) try {
    std::error_code error;
    const bool is_path = std::filesystem::is_regular_file(command, error);
    const std::string line = is_path ? "exec \"$0\"" : "exec " + command;
    const std::string name = is_path ? std::filesystem::absolute(command) : "sh";

    auto started = std::make_unique<Subprocess>();
    Parts& parts = *started->parts_;
    Socket theirs(parts.io);
    asio::local::connect_pair(parts.socket, theirs);
    parts.socket.non_blocking(true);
    parts.child = ::fork();
    if (parts.child < 0) return fail("{}", system_error_text());
    // Both sides do this, since either may run first.
    ::setpgid(parts.child, 0);
    if (parts.child == 0) become_shell(line, name, theirs.native_handle());
    return started;
} catch (const std::runtime_error& error) {
    return fail("{}", error.what());
}

Subprocess::~Subprocess() {
    if (parts_->child < 0) return;
    ErrorCode ignored;
    parts_->socket.shutdown(Socket::shutdown_send, ignored);
    const auto limit = Clock::now() + std::chrono::milliseconds(300);
    while (read_line(limit)) {
    }
    // The whole group, so that nothing that it has started stays behind.
    ::killpg(parts_->child, SIGKILL);
    ::waitpid(parts_->child, nullptr, 0);
}

Result<> Subprocess::write(std::string_view lines) {
    ErrorCode error;
    asio::write(parts_->socket, asio::buffer(lines), error);
    if (error) return fail("it has ended, or stopped reading");
    return {};
}

Result<std::string> Subprocess::read_line(Clock::time_point deadline) {
    while (Clock::now() < deadline) {
        if (const auto line = lines_.next())
            return line->map([](std::string_view text) { return std::string(text); });
        std::array<char, 4096> buffer{};
        ErrorCode error;
        const std::size_t count = parts_->socket.read_some(asio::buffer(buffer), error);
        if (error == asio::error::would_block) {
            parts_->socket.async_wait(Socket::wait_read, [](ErrorCode) {});
            parts_->io.restart();
            parts_->io.run_until(deadline);
        } else if (error) {
            return fail("it has ended");
        } else {
            lines_.feed({buffer.data(), count});
        }
    }
    return fail("it did not answer in time");
}

}  // namespace hanji
