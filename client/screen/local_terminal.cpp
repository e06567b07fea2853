#include "client/screen/local_terminal.hpp"

#include <clocale>
#include <csignal>

#include <langinfo.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "client/input/xterm.hpp"
#include "client/screen/curses.hpp"
#include "client/screen/curses_cells.hpp"
#include "common/secure/secrets.hpp"
#include "common/system/descriptor.hpp"
#include "common/system/environment.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

void send(std::string_view bytes) {
    // If the terminal has gone, the next read says so.
    std::ignore = write_all(STDOUT_FILENO, bytes);
}

}  // namespace

/// Gives the terminal back even if the program crashes.
class CrashGuard {
public:
    CrashGuard() { ::tcgetattr(STDOUT_FILENO, &modes); }
    CrashGuard(const CrashGuard&) = delete;
    CrashGuard& operator=(const CrashGuard&) = delete;
    ~CrashGuard() { handle_with(SIG_DFL); }

    /// Call it once curses has started.
    static void arm() {
        reset_sequence = fmt::format("{}\x1b[0m\x1b[?25h{}{}", xterm_reports_off,
                                     capability("rmkx"), capability("rmcup"));
        handle_with(restore_and_die);
    }

private:
    static void handle_with(void (*handler)(int)) {
        for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT})
            std::ignore = std::signal(signal, handler);
    }

    static void restore_and_die(int signal) {
        std::ignore = ::write(STDOUT_FILENO, reset_sequence.data(), reset_sequence.size());
        ::tcsetattr(STDOUT_FILENO, TCSANOW, &modes);
        std::ignore = std::signal(signal, SIG_DFL);
        std::ignore = std::raise(signal);
    }

    // Static, because a signal handler cannot be given an object.
    static inline termios modes{};
    static inline std::string reset_sequence;
};

Result<> check_terminal() {
    if (::isatty(STDIN_FILENO) == 0 || ::isatty(STDOUT_FILENO) == 0) {
        return fail(
            "{} is not a terminal; without one, use hanji run, log, export or replay --verify",
            ::isatty(STDIN_FILENO) == 0 ? "stdin" : "stdout");
    }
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

void return_to_full_screen() {
    const std::unique_ptr<SCREEN, decltype(&delscreen)> terminal(newterm(nullptr, stdout, stdin),
                                                                 delscreen);
    if (!terminal) return;
    const std::string sequence = fmt::format("{}{}", capability("smcup"), capability("smkx"));
    endwin();
    std::ignore = std::fflush(stdout);
    send(sequence);
    // As the terminal does when it is resized.
    ::kill(0, SIGWINCH);
}

struct LocalTerminal::State {
    CrashGuard guard;
    std::unique_ptr<SCREEN, decltype(&delscreen)> terminal{nullptr, delscreen};
    std::unique_ptr<CursesCells> cells;
    Surface shown{{}};
    bool released = true;
};

LocalTerminal::LocalTerminal(std::unique_ptr<State> state) : state_(std::move(state)) {}

LocalTerminal::~LocalTerminal() {
    release();
}

Result<std::unique_ptr<LocalTerminal>> LocalTerminal::open() {
    HANJI_TRY(check_terminal());
    auto state = std::make_unique<State>();
    state->terminal.reset(newterm(nullptr, stdout, stdin));
    if (!state->terminal || *capability("cup") == '\0') {
        if (state->terminal) endwin();
        return fail(
            "the terminal TERM={} is unknown, or cannot move its cursor; try TERM=xterm-256color",
            printable(environment_variable("TERM")));
    }
    CrashGuard::arm();
    raw();
    noecho();
    nonl();
    keypad(stdscr, true);
    typeahead(-1);
    state->cells = std::make_unique<CursesCells>(environment_variable("NO_COLOR").empty());
    std::unique_ptr<LocalTerminal> screen(new LocalTerminal(std::move(state)));
    screen->take_back();
    return screen;
}

void LocalTerminal::release() {
    if (std::exchange(state_->released, true)) return;
    send(xterm_reports_off);
    endwin();
}

void LocalTerminal::take_back() {
    state_->released = false;
    reset_prog_mode();
    send(xterm_reports_on);
    repaint();
}

void LocalTerminal::repaint() {
    clearok(curscr, true);
}

Size LocalTerminal::measure() {
    winsize window{};
    if (::ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_row > 0 &&
        window.ws_col > 0 && is_term_resized(window.ws_row, window.ws_col)) {
        resize_term(window.ws_row, window.ws_col);
        repaint();
    }
    return {COLS, LINES};
}

void LocalTerminal::show(const Surface& surface) {
    const bool afresh =
        state_->cells->free_pairs_if_low() || surface.size() != state_->shown.size();
    if (afresh) {
        werase(stdscr);
        state_->shown = Surface(surface.size());
    }
    surface.for_each_change(
        state_->shown, [&](Point place, const Cell& cell) { state_->cells->put(place, cell); });
    state_->shown = surface;
    const Point cursor = surface.cursor.value_or(Point{});
    wmove(stdscr, cursor.y, cursor.x);
    wrefresh(stdscr);
    curs_set(surface.cursor ? 1 : 0);
}

void LocalTerminal::copy_to_clipboard(std::string_view text) {
    send(xterm_copy_sequence(environment_variable("TERM"), base64(text)));
}

InputDecoder::Sequences LocalTerminal::key_sequences() const {
    constexpr auto names = std::to_array<std::pair<const char*, std::string_view>>({
        {"kcuu1", "Up"},         {"kcud1", "Down"},       {"kcub1", "Left"},
        {"kcuf1", "Right"},      {"khome", "Home"},       {"kend", "End"},
        {"kpp", "PgUp"},         {"knp", "PgDn"},         {"kich1", "Insert"},
        {"kdch1", "Delete"},     {"kcbt", "Shift-Tab"},   {"kent", "Enter"},
        {"kUP", "Shift-Up"},     {"kDN", "Shift-Down"},   {"kLFT", "Shift-Left"},
        {"kRIT", "Shift-Right"}, {"kUP5", "Ctrl-Up"},     {"kDN5", "Ctrl-Down"},
        {"kLFT5", "Ctrl-Left"},  {"kRIT5", "Ctrl-Right"}, {"kHOM", "Shift-Home"},
        {"kEND", "Shift-End"},
    });
    InputDecoder::Sequences sequences;
    const auto add = [&](const char* name, std::optional<KeyPress> press) {
        const std::string_view sequence = capability(name);
        if (press && sequence.size() > 1 && sequence.front() == '\x1b')
            sequences.emplace(sequence, *press);
    };
    for (const auto& [name, press] : names) add(name, KeyPress::parse(press));
    for (char32_t code = key::f1; code <= key::f12; ++code) {
        add(fmt::format("kf{}", code - key::f1 + 1).c_str(), KeyPress{code});
    }
    return sequences;
}

}  // namespace hanji
