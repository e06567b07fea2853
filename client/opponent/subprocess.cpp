#include "client/opponent/subprocess.hpp"

#include <array>
#include <csignal>
#include <filesystem>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/local/connect_pair.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <boost/asio/write.hpp>
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/group.hpp>
#include <boost/process/posix.hpp>
#include <sys/prctl.h>
#include <unistd.h>

namespace hanji {
namespace {

namespace asio = boost::asio;
namespace process = boost::process;
using Socket = asio::local::stream_protocol::socket;
using ErrorCode = boost::system::error_code;

}  // namespace

struct Subprocess::Parts {
    asio::io_context io{1};
    /// Unlike a pipe, a socket can be written without the risk of SIGPIPE.
    Socket socket{io};
    process::group group;
    process::child child;
};

Subprocess::Subprocess() : parts_(std::make_unique<Parts>()) {}

Result<std::unique_ptr<Subprocess>> Subprocess::start(const std::string& command) try {
    std::error_code error;
    const std::vector<std::string> arguments =
        std::filesystem::is_regular_file(command, error)
            ? std::vector<std::string>{"-c", "exec \"$0\"", std::filesystem::absolute(command)}
            : std::vector<std::string>{"-c", "exec " + command};
    // The program must end even if Hanji is killed, and gets none of its sockets.
    const auto prepare_child = [](auto& /*executor*/) {
        ::prctl(PR_SET_PDEATHSIG, SIGKILL);
        ::close_range(STDERR_FILENO + 1, ~0U, 0);
    };

    auto started = std::make_unique<Subprocess>();
    Parts& parts = *started->parts_;
    Socket theirs(parts.io);
    asio::local::connect_pair(parts.socket, theirs);
    parts.socket.non_blocking(true);
    parts.child = process::child(process::exe = "/bin/sh", process::args = arguments, parts.group,
                                 process::posix::fd.bind(STDIN_FILENO, theirs.native_handle()),
                                 process::posix::fd.bind(STDOUT_FILENO, theirs.native_handle()),
                                 process::extend::on_exec_setup = prepare_child);
    return started;
} catch (const std::runtime_error& error) {
    return fail("{}", error.what());
}

Subprocess::~Subprocess() {
    if (!parts_->child.valid()) return;
    ErrorCode ignored;
    parts_->socket.shutdown(Socket::shutdown_send, ignored);
    const auto limit = Clock::now() + std::chrono::milliseconds(300);
    while (read_line(limit)) {
    }
    // The whole group, so that nothing that it has started stays behind.
    std::error_code error;
    parts_->group.terminate(error);
    parts_->child.terminate(error);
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
