#include "client/opponent/subprocess.hpp"

#include <array>
#include <csignal>
#include <filesystem>

#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace hanji {

Result<std::unique_ptr<Subprocess>> Subprocess::start(const std::string& command) {
    std::array<int, 2> ends{};
    // Unlike a pipe, a socket can be written without the risk of SIGPIPE.
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        return fail("{}", system_error_text());
    Descriptor ours(ends[0]);
    const Descriptor theirs(ends[1]);
    std::error_code error;
    const bool is_file = std::filesystem::is_regular_file(command, error);
    const std::string path = std::filesystem::absolute(command, error);
    const std::string line = is_file ? "exec \"$0\"" : "exec " + command;

    const int id = ::fork();
    if (id < 0) return fail("{}", system_error_text());
    if (id == 0) {
        ::setpgid(0, 0);
        ::prctl(PR_SET_PDEATHSIG, SIGKILL);
        ::dup2(theirs.get(), STDIN_FILENO);
        ::dup2(theirs.get(), STDOUT_FILENO);
        ::close_range(STDERR_FILENO + 1, ~0U, 0);
        ::execl("/bin/sh", "sh", "-c", line.c_str(), is_file ? path.c_str() : "sh", nullptr);
        ::_exit(EXIT_FAILURE);
    }
    return std::make_unique<Subprocess>(id, std::move(ours));
}

Subprocess::~Subprocess() {
    ::shutdown(socket_.get(), SHUT_WR);
    const auto limit = Clock::now() + std::chrono::milliseconds(300);
    while (read_line(limit)) {
    }
    // Its group, so that nothing that it has started stays behind.
    ::kill(-id_, SIGKILL);
    ::kill(id_, SIGKILL);
    ::waitpid(id_, nullptr, 0);
}

Result<> Subprocess::write(std::string_view lines) {
    if (::send(socket_.get(), lines.data(), lines.size(), MSG_NOSIGNAL | MSG_DONTWAIT) ==
        std::ssize(lines))
        return {};
    return fail("it has ended, or stopped reading");
}

Result<std::string> Subprocess::read_line(Clock::time_point deadline) {
    for (;;) {
        const auto left =
            std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
        if (left <= 0) return fail("it did not answer in time");
        if (const auto line = lines_.next())
            return line->map([](std::string_view text) { return std::string(text); });
        pollfd wanted{socket_.get(), POLLIN, 0};
        if (::poll(&wanted, 1, static_cast<int>(left)) <= 0) continue;
        const std::string bytes = read_some(socket_.get()).value_or("");
        if (bytes.empty()) return fail("it has ended");
        lines_.feed(bytes);
    }
}

}  // namespace hanji
