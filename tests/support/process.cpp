#include "tests/support/process.hpp"

#include <array>
#include <csignal>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/inotify.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/system/environment.hpp"
#include "common/system/files.hpp"
#include "tests/support/checks.hpp"

namespace hanji {
namespace {

std::pair<Descriptor, Descriptor> make_pipe() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error(system_error_text());
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Descriptor make_nameless_file() {
    std::string name = std::filesystem::temp_directory_path() / "hanji-stderr-XXXXXX";
    Descriptor file(::mkostemp(name.data(), O_CLOEXEC));
    ::unlink(name.c_str());
    return file;
}

std::vector<char*> pointers_to(Words& words) {
    std::vector<char*> pointers;
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);
    return pointers;
}

}  // namespace

void await_readable(int descriptor) {
    constexpr int longest_wait_ms = 60'000;
    pollfd wanted{descriptor, POLLIN, 0};
    if (::poll(&wanted, 1, longest_wait_ms) == 0) throw std::runtime_error("nothing came");
}

Process::Process(const Words& command, const std::filesystem::path& folder)
    : err_(make_nameless_file()) {
    auto [child_in, in] = make_pipe();
    auto [out, child_out] = make_pipe();
    in_ = std::move(in);
    out_ = std::move(out);

    Words arguments = {"env", "--default-signal", "--chdir", folder};
    arguments.insert(arguments.end(), command.begin(), command.end());
    Words environment = {"PATH=" HANJI_BIN_DIR ":" + environment_variable("PATH"),
                         "HOME=" + folder.native(),
                         "USER=tester",
                         "LANG=C.UTF-8",
                         "SHELL=/bin/sh",
                         "ASAN_OPTIONS=verify_asan_link_order=0",
                         "TSAN_OPTIONS=halt_on_error=1"};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, child_in.get(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, child_out.get(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, err_.get(), STDERR_FILENO);
    const int error = ::posix_spawnp(&id_, "env", &actions, nullptr, pointers_to(arguments).data(),
                                     pointers_to(environment).data());
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::runtime_error("cannot start " + command.front());
}

Process::~Process() {
    signal(SIGKILL);
    if (id_ != 0) ::waitpid(id_, nullptr, 0);
    // Most tests kill their server, and would never see its status.
    if (const std::string text = errors(); text.find("Sanitizer") != std::string::npos) {
        fmt::print(stderr, "{}", text);
        std::abort();
    }
}

void Process::write(std::string_view bytes) const {
    // If it has ended early, its status and its errors tell more than a broken pipe does.
    std::ignore = write_all(in_.get(), bytes);
}

std::string Process::read_until(char end) {
    while (unread_.find(end) == std::string::npos) {
        await_readable(out_.get());
        const std::string more = must(read_some(out_.get()));
        if (more.empty()) throw std::runtime_error("the program has ended: " + errors());
        unread_ += more;
    }
    std::string line = unread_.substr(0, unread_.find(end));
    unread_.erase(0, line.size() + 1);
    return line;
}

std::string Process::ask(std::string_view lines) {
    write(fmt::format("{}\n", lines));
    return read_line();
}

std::string Process::errors() const {
    return must(read_file(fmt::format("/proc/self/fd/{}", err_.get()), std::size_t{1} << 30));
}

void Process::await_error(std::string_view text) const {
    const Descriptor changes(::inotify_init1(IN_CLOEXEC));
    ::inotify_add_watch(changes.get(), fmt::format("/proc/self/fd/{}", err_.get()).c_str(),
                        IN_MODIFY);
    while (errors().find(text) == std::string::npos) {
        await_readable(changes.get());
        must(read_some(changes.get()));
    }
}

std::size_t Process::status_kb(std::string_view field) const {
    const std::string status = must(read_file(fmt::format("/proc/{}/status", id_), 1 << 16));
    return std::stoul(status.substr(status.find(field) + field.size()));
}

void Process::signal(int number) const {
    if (id_ != 0) ::kill(id_, number);
}

Finished Process::finish() {
    in_ = {};
    for (;;) {
        await_readable(out_.get());
        const std::string more = must(read_some(out_.get()));
        if (more.empty()) break;
        unread_ += more;
    }
    int status = 0;
    ::waitpid(std::exchange(id_, 0), &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), std::move(unread_),
            errors()};
}

Finished Process::stop() {
    signal(SIGTERM);
    return finish();
}

}  // namespace hanji
