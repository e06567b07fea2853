#include "client/ssh/connection.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <boost/asio/steady_timer.hpp>
#include <fcntl.h>

#include "client/ssh/session.hpp"
#include "common/secure/secrets.hpp"

namespace hanji::ssh {
namespace {

namespace asio = boost::asio;
using guest::ErrorCode;
using guest::time_to_leave;

/// Moves bytes between a session and its program, whenever either is ready.
class Link : public std::enable_shared_from_this<Link> {
public:
    Link(guest::Runtime& runtime, Keys& keys, Socket socket)
        : runtime_(runtime),
          keys_(keys),
          strand_{socket.get_executor()},
          socket_(socket.native_handle()),
          channel_(std::move(socket)),
          deadline_(strand_.executor) {}

    void start() {
        guest_.origin = channel_.origin();
        arrival_ = runtime_.admission.arrive(guest_.origin);
        if (!arrival_) return;
        channel_.keep_send_queue_short();
        // libssh closes its descriptor when it likes, so Asio waits on another.
        Descriptor copy(::fcntl(socket_, F_DUPFD_CLOEXEC, 0));
        if (!copy) return;
        session_ = Session::serve(keys_, std::move(copy)).value_or(nullptr);
        close_in(runtime_.settings.handshake_time);
        on_stop_.emplace(runtime_.stopping.get_token(),
                         guest::posting(strand_, weak_from_this(), [this] {
                             if (!is_launched_) return close();
                             close_in(time_to_leave);
                             advance();
                         }));
        advance();
    }

private:
    void advance() {
        if (program_ && program_->has_ended()) wind_up();
        // Each poll reads requests that may need answers, so none is made while answers pile up.
        if (!session_ || (is_waiting_to_write_ && session_->is_blocked())) return;
        if (!session_->poll()) return close();
        if (!is_launched_ && session_->requests().command) launch();
        if (program_ && session_->is_channel_closed()) end_program();
        // Reading and writing take in packets too, and the socket will not tell of those again.
        if (session_->requests().command && exchange_bytes()) advance_soon();
        wait_for_socket();
    }

    void advance_soon() {
        if (std::exchange(is_advance_posted_, true)) return;
        asio::post(strand_.executor, [self = shared_from_this()] {
            self->is_advance_posted_ = false;
            self->advance();
        });
    }

    void wait_for_socket() {
        const bool is_blocked = session_->is_blocked();
        bool& is_waiting = is_blocked ? is_waiting_to_write_ : is_waiting_to_read_;
        if (std::exchange(is_waiting, true)) return;
        const auto go_on = [self = shared_from_this(), &is_waiting](ErrorCode) {
            is_waiting = false;
            self->advance();
        };
        if (is_blocked) return channel_.when_writable(go_on);
        channel_.when_readable(go_on);
    }

    void launch() {
        const Session::Requests& requests = session_->requests();
        const std::string user = requests.user.value_or("");
        const std::size_t dot = user.find('.');
        const bool has_key = !requests.key_fingerprint.empty();
        guest_.room = user.substr(0, dot);
        guest_.token = dot == std::string::npos ? "" : user.substr(dot + 1);
        guest_.secret = has_key ? keys_.secret_of(requests.key_fingerprint) : new_secret();
        if (requests.terminal) size_ = requests.terminal->size;
        is_launched_ = true;
        arrival_.reset();
        deadline_.cancel();
        program_ = start_program({runtime_, keys_, strand_, guest_, has_key, requests.terminal,
                                  guest::posting(strand_, weak_from_this(), [this] { advance(); })},
                                 requests.command.value_or(""));
    }

    /// Returns whether any have moved.
    bool exchange_bytes() {
        const auto input = program_ && program_->wants_input() ? session_->read() : std::nullopt;
        const auto& terminal = session_->requests().terminal;
        if (program_ && terminal && std::exchange(size_, terminal->size) != terminal->size)
            program_->resize(size_);
        if (input) program_->feed(*input);
        if (program_ && output_.empty() && !session_->is_blocked()) take_output();
        return session_->write(output_) || input;
    }

    void take_output() {
        output_ = program_->take_output();
        if (output_.status) {
            program_.reset();
            wind_up();
        }
        if (!session_->requests().terminal) return;
        // There is no pseudo-terminal here to do this.
        for (std::string* text : {&output_.out, &output_.err})
            boost::replace_all(*text, "\n", "\r\n");
    }

    void end_program() {
        program_.reset();
        output_ = {};
        wind_up();
    }

    /// Once its program has ended, a connection is no guest any more, and is limited as it was
    /// before.
    void wind_up() {
        if (std::exchange(is_wound_up_, true) || runtime_.stopping.stop_requested()) return;
        arrival_ = runtime_.admission.arrive(guest_.origin);
        close_in(arrival_ ? runtime_.settings.handshake_time : time_to_leave);
    }

    void close_in(Duration time) {
        guest::run_after(deadline_, time, weak_from_this(), [this] { close(); });
    }

    void close() {
        program_.reset();
        session_.reset();
        channel_.close();
    }

    guest::Runtime& runtime_;
    Keys& keys_;
    Strand strand_;
    int socket_;
    /// Only for waiting. The session does the reading and writing.
    Channel channel_;
    bool is_waiting_to_read_ = false;
    bool is_waiting_to_write_ = false;
    bool is_advance_posted_ = false;
    asio::steady_timer deadline_;
    std::optional<guest::StopCallback> on_stop_;

    guest::Guest guest_;
    /// Held while no program runs.
    guest::Admission::Place arrival_;
    bool is_launched_ = false;
    bool is_wound_up_ = false;
    std::unique_ptr<Session> session_;
    std::shared_ptr<Program> program_;
    Size size_;
    Output output_;
};

}  // namespace

void serve(guest::Runtime& runtime, Keys& keys, Socket socket) {
    std::make_shared<Link>(runtime, keys, std::move(socket))->start();
}

}  // namespace hanji::ssh
