#include "client/screen/local_terminal.hpp"

#include <clocale>
#include <csignal>

#include <langinfo.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "client/screen/terminfo.hpp"
#include "common/system/descriptor.hpp"
#include "common/system/environment.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

void send(std::string_view bytes) {
    // If the terminal has gone, the next read says so.
    std::ignore = write_all(STDOUT_FILENO, bytes);
}

/// Gives the terminal back when the program crashes.
class CrashGuard {
public:
    static void arm(const termios& usual_modes, std::string release_sequence) {
        modes = usual_modes;
        sequence = std::move(release_sequence);
        handle_with(restore_and_die);
    }
    static void disarm() { handle_with(SIG_DFL); }

private:
    static void handle_with(void (*handler)(int)) {
        for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT})
            std::ignore = std::signal(signal, handler);
    }

    static void restore_and_die(int signal) {
        std::ignore = ::write(STDOUT_FILENO, sequence.data(), sequence.size());
        ::tcsetattr(STDOUT_FILENO, TCSANOW, &modes);
        std::ignore = std::signal(signal, SIG_DFL);
        std::ignore = std::raise(signal);
    }

    // Static, because a signal handler cannot be given an object.
    static inline termios modes{};
    static inline std::string sequence;
};

Result<> check_locale() {
    const bool known = std::setlocale(LC_CTYPE, "") != nullptr;
    if (std::string_view(::nl_langinfo(CODESET)) == "UTF-8") return {};
    for (const char* variable : {"LC_ALL", "LC_CTYPE", "LANG"}) {
        const std::string locale = environment_variable(variable);
        if (locale.empty()) continue;
        // SSH passes on locales that this machine lacks. The terminal is UTF-8 all the same.
        const std::string lower = ascii_lower(locale);
        const bool wants_utf8 = lower.ends_with("utf-8") || lower.ends_with("utf8");
        if (!known && wants_utf8 && std::setlocale(LC_CTYPE, "C.UTF-8") != nullptr) return {};
        return fail("the locale {0}={1} is not UTF-8; try {0}=C.UTF-8", variable,
                    printable(locale));
    }
    return fail("the locale is not UTF-8, since LANG is not set; try LANG=C.UTF-8");
}

TerminalTraits local_traits() {
    TerminalVariables variables;
    for (const char* name : terminal_variables) variables[name] = environment_variable(name);
    return traits_of(variables);
}

}  // namespace

Result<> check_terminal() {
    if (::isatty(STDIN_FILENO) == 0 || ::isatty(STDOUT_FILENO) == 0) {
        return fail(
            "{} is not a terminal; without one, use hanji run, log, export or replay --verify",
            ::isatty(STDIN_FILENO) == 0 ? "stdin" : "stdout");
    }
    if (!TerminfoEntry::look_up().is_like_xterm) {
        return fail(
            "the terminal TERM={} cannot move its cursor as xterm does; try TERM=xterm-256color",
            printable(environment_variable("TERM")));
    }
    return check_locale();
}

void return_to_full_screen() {
    send(TerminfoEntry::look_up().full_screen_sequence);
    // As the terminal does when it is resized.
    ::kill(0, SIGWINCH);
}

LocalTerminal::LocalTerminal() : writer_(local_traits()) {
    ::tcgetattr(STDOUT_FILENO, &modes_);
    CrashGuard::arm(modes_, writer_.release_sequence());
    take_back();
}

LocalTerminal::~LocalTerminal() {
    release();
    CrashGuard::disarm();
}

void LocalTerminal::release() {
    send(writer_.release());
    ::tcsetattr(STDOUT_FILENO, TCSADRAIN, &modes_);
}

void LocalTerminal::take_back() {
    termios raw = modes_;
    ::cfmakeraw(&raw);
    ::tcsetattr(STDOUT_FILENO, TCSADRAIN, &raw);
    // After SIGSTOP the shell may have changed anything, so the next frame sets it all up again.
    send(writer_.release());
}

Size LocalTerminal::measure() {
    constexpr Size usual_size{80, 24};
    winsize window{};
    ::ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
    return window.ws_col > 0 && window.ws_row > 0 ? Size{window.ws_col, window.ws_row} : usual_size;
}

void LocalTerminal::show(Surface frame) {
    send(writer_.show(std::move(frame)));
}

void LocalTerminal::serve(const TerminalRequests& requests) {
    send(writer_.serve(requests));
}

}  // namespace hanji
