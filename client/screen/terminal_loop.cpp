#include "client/screen/terminal_loop.hpp"

#include <csignal>

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <fcntl.h>
#include <unistd.h>

#include "client/screen/local_terminal.hpp"
#include "client/screen/terminfo.hpp"
#include "common/system/environment.hpp"

namespace hanji {
namespace {

namespace asio = boost::asio;
using ErrorCode = boost::system::error_code;
using Clock = std::chrono::steady_clock;

/// News from the room is drawn at most this often. Keys are drawn at once.
constexpr Duration frame_time{15};

/// Opens the terminal afresh for Asio, which makes its descriptor non-blocking. With stdin or a
/// dup() of it, stdout would become non-blocking too.
Result<Descriptor> reopen_terminal() {
    const char* name = ::ttyname(STDIN_FILENO);
    for (const char* path : {name != nullptr ? name : "", "/dev/tty"}) {
        if (Descriptor terminal(::open(path, O_RDONLY | O_NOCTTY | O_CLOEXEC)); terminal)
            return terminal;
    }
    return fail("cannot open the terminal: {}", system_error_text());
}

class Loop {
public:
    Loop(App& app, const WakeEvent& wake) : app_(app), wake_(wake) {
        for (const int signal : {SIGWINCH, SIGTSTP, SIGCONT, SIGINT, SIGTERM, SIGHUP, SIGQUIT})
            signals_.add(signal);
    }

    Result<> run() {
        HANJI_ASSIGN(Descriptor terminal, reopen_terminal());
        keyboard_.assign(terminal.release());
        wake_descriptor_.assign(::fcntl(wake_.descriptor(), F_DUPFD_CLOEXEC, 0));
        read_keyboard();
        await_signal();
        await_wake();
        deliver({});
        io_.run();
        return {};
    }

private:
    void read_keyboard() {
        keyboard_.async_read_some(asio::buffer(typed_), [this](ErrorCode error, std::size_t count) {
            if (error) return interrupt();
            deliver(decoder_.feed({typed_.data(), count}));
            const auto wait = decoder_.time_to_wait();
            escape_timer_.expires_after(wait.value_or(Duration{}));
            if (wait) {
                escape_timer_.async_wait([this](ErrorCode cancelled) {
                    if (!cancelled && escape_timer_.expiry() <= Clock::now())
                        deliver(decoder_.give_up());
                });
            }
            read_keyboard();
        });
    }

    void await_signal() {
        signals_.async_wait([this](ErrorCode, int signal) {
            if (signal != SIGWINCH && signal != SIGTSTP && signal != SIGCONT) return interrupt();
            if (signal == SIGWINCH) screen_.repaint();
            if (signal == SIGTSTP) suspend();
            if (signal == SIGCONT) screen_.take_back();
            deliver({});
            await_signal();
        });
    }

    void await_wake() {
        wake_descriptor_.async_wait(asio::posix::stream_descriptor::wait_read, [this](ErrorCode) {
            wake_.reset();
            deliver({});
            wake_timer_.expires_after(frame_time);
            wake_timer_.async_wait([this](ErrorCode) { await_wake(); });
        });
    }

    void deliver(const std::vector<InputEvent>& events) {
        app_.update(steady_time(), LocalTerminal::measure());
        for (const InputEvent& event : events) {
            app_.handle(event);
            if (!serve_requests()) return;
        }
        if (!serve_requests()) return;
        screen_.show(app_.render());
        alarm_.cancel();
        if (const auto deadline = app_.deadline()) {
            alarm_.expires_after(std::max(*deadline - steady_time(), frame_time));
            alarm_.async_wait([this](ErrorCode cancelled) {
                if (!cancelled) deliver({});
            });
        }
    }

    /// Returns whether the app goes on.
    bool serve_requests() {
        const TerminalRequests requests = app_.take_requests();
        screen_.serve(requests);
        if (requests.suspend) suspend();
        if (requests.quit) io_.stop();
        return !requests.quit;
    }

    void suspend() {
        screen_.release();
        signals_.remove(SIGTSTP);
        // Unlike SIGSTOP, this is ignored where no shell could resume the process.
        std::ignore = std::raise(SIGTSTP);
        signals_.add(SIGTSTP);
        screen_.take_back();
    }

    void interrupt() {
        app_.interrupt();
        io_.stop();
    }

    App& app_;
    const WakeEvent& wake_;
    asio::io_context io_{1};
    asio::signal_set signals_{io_};
    asio::posix::stream_descriptor keyboard_{io_};
    asio::posix::stream_descriptor wake_descriptor_{io_};
    asio::steady_timer escape_timer_{io_};
    asio::steady_timer wake_timer_{io_};
    asio::steady_timer alarm_{io_};
    LocalTerminal screen_;
    InputDecoder decoder_{TerminfoEntry::look_up().keys};
    std::array<char, 16'384> typed_{};
};

}  // namespace

Result<> run_in_terminal(App& app, const WakeEvent& wake) {
    HANJI_TRY(check_terminal());
    auto result = Loop(app, wake).run();
    // A closing terminal sends more than one hang-up, and the caller still has edits to save.
    std::ignore = std::signal(SIGHUP, SIG_IGN);
    return result;
}

}  // namespace hanji
