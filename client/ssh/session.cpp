#include "client/ssh/session.hpp"

namespace hanji::ssh {
namespace {

constexpr int max_login_attempts = 10;
constexpr std::size_t max_request_bytes = 4096;
/// Above what libssh's window lets an honest client send. libssh itself would take any amount.
constexpr int max_unread_bytes = 4 << 20;
constexpr std::uint32_t max_write_bytes = 16 * 1024;

constexpr int granted = 0;
constexpr int denied = 1;

Session& self_of(void* data) {
    return *static_cast<Session*>(data);
}

/// Empty if it is too long.
std::string bounded(const char* text) {
    const std::string_view whole = text != nullptr ? text : "";
    return std::string(whole.size() <= max_request_bytes ? whole : "");
}

Size size_of(int width, int height) {
    return width > 0 && height > 0 ? Size{width, height} : Size{80, 24};
}

}  // namespace

Session::Session() : session_(ssh_new()) {}

Session::~Session() {
    if (event_ != nullptr) {
        ssh_event_remove_session(event_, session_);
        ssh_event_free(event_);
    }
    ssh_free(session_);
}

Result<std::unique_ptr<Session>> Session::serve(Keys& keys, Descriptor socket) {
    auto served = std::make_unique<Session>();
    HANJI_TRY(keys.serve(served->session_, socket.release()));
    ssh_set_blocking(served->session_, 0);
    // A client tries `none` first, so taking that would leave its key unseen.
    ssh_set_auth_methods(served->session_, SSH_AUTH_METHOD_PUBLICKEY | SSH_AUTH_METHOD_INTERACTIVE);
    served->set_callbacks();
    return served;
}

void Session::set_callbacks() {
    callbacks_ = {.size = sizeof callbacks_, .userdata = this};
    callbacks_.auth_pubkey_function = [](ssh_session, const char* user, ssh_key key, char signature,
                                         void* data) -> int {
        if (++self_of(data).login_attempts_ > max_login_attempts) return SSH_AUTH_DENIED;
        // Without a signature, the client only asks whether this key would do.
        if (signature == SSH_PUBLICKEY_STATE_NONE) return SSH_AUTH_SUCCESS;
        if (signature != SSH_PUBLICKEY_STATE_VALID) return SSH_AUTH_DENIED;
        return self_of(data).log_in(user, Keys::fingerprint_of(key));
    };
    callbacks_.channel_open_request_session_function = [](ssh_session session,
                                                          void* data) -> ssh_channel {
        Session& self = self_of(data);
        if (!self.requests_.user || self.channel_ != nullptr) return nullptr;
        self.channel_ = ssh_channel_new(session);
        ssh_set_channel_callbacks(self.channel_, &self.channel_callbacks_);
        return self.channel_;
    };
    ssh_set_server_callbacks(session_, &callbacks_);

    // This gets the messages that have no callback. A guest without a key comes in by
    // keyboard-interactive, with no question asked.
    const auto take_other = [](ssh_session, ssh_message message, void* data) {
        if (ssh_message_type(message) != SSH_REQUEST_AUTH) return denied;
        ++self_of(data).login_attempts_;
        if (ssh_message_subtype(message) != SSH_AUTH_METHOD_INTERACTIVE ||
            self_of(data).log_in(ssh_message_auth_user(message), "") != SSH_AUTH_SUCCESS)
            return denied;
        ssh_message_auth_reply_success(message, /*partial=*/0);
        return granted;
    };
    ssh_set_message_callback(session_, take_other, this);

    auto& channel = channel_callbacks_ = {.size = sizeof channel_callbacks_, .userdata = this};
    channel.channel_pty_request_function = [](ssh_session, ssh_channel, const char* term, int width,
                                              int height, int, int, void* data) {
        Session& self = self_of(data);
        if (self.requests_.command) return denied;
        self.variables_["TERM"] = bounded(term);
        self.requests_.terminal = {self.variables_, size_of(width, height)};
        return granted;
    };
    channel.channel_pty_window_change_function = [](ssh_session, ssh_channel, int width, int height,
                                                    int, int, void* data) {
        if (auto& terminal = self_of(data).requests_.terminal)
            terminal->size = size_of(width, height);
        return granted;
    };
    channel.channel_env_request_function = [](ssh_session, ssh_channel, const char* name,
                                              const char* value, void* data) {
        Session& self = self_of(data);
        if (std::ranges::count(terminal_variables, bounded(name)) == 0) return denied;
        self.variables_[name] = bounded(value);
        if (self.requests_.terminal) self.requests_.terminal->variables = self.variables_;
        return granted;
    };
    channel.channel_shell_request_function = [](ssh_session, ssh_channel, void* data) {
        return self_of(data).take_command("");
    };
    channel.channel_exec_request_function = [](ssh_session, ssh_channel, const char* command,
                                               void* data) {
        return self_of(data).take_command(command);
    };
    channel.channel_close_function = [](ssh_session, ssh_channel, void* data) {
        self_of(data).is_channel_closed_ = true;
    };
}

int Session::log_in(const char* user, std::string key_fingerprint) {
    if (requests_.user) return SSH_AUTH_DENIED;
    requests_.user = bounded(user);
    requests_.key_fingerprint = std::move(key_fingerprint);
    return SSH_AUTH_SUCCESS;
}

int Session::take_command(const char* command) {
    if (requests_.command || bounded(command) != command) return denied;
    requests_.command = command;
    return granted;
}

Result<> Session::poll() {
    if (event_ == nullptr) {
        const int exchanged = ssh_handle_key_exchange(session_);
        if (exchanged == SSH_AGAIN) return {};
        if (exchanged != SSH_OK) return fail("{}", ssh_get_error(session_));
        event_ = ssh_event_new();
        ssh_event_add_session(event_, session_);
    }
    if (ssh_event_dopoll(event_, 0) == SSH_ERROR ||
        (ssh_get_status(session_) & (SSH_CLOSED | SSH_CLOSED_ERROR)) != 0)
        return fail("the connection was closed");
    if (login_attempts_ > max_login_attempts) return fail("too many attempts to log in");
    if (channel_ != nullptr &&
        std::max(ssh_channel_poll(channel_, 0), ssh_channel_poll(channel_, 1)) > max_unread_bytes)
        return fail("it sends more than its window allows");
    // The client waits for this answer before it leaves.
    if (is_channel_closed_) ssh_channel_close(channel_);
    return {};
}

bool Session::is_blocked() const {
    return (ssh_get_status(session_) & SSH_WRITE_PENDING) != 0;
}

std::optional<std::string> Session::read() {
    const int count = has_input_ended_ ? 0 : ssh_channel_poll(channel_, 0);
    if (count == 0) return std::nullopt;
    // Take it all: each read opens the window again, however much is left.
    std::string bytes(std::max(count, 0), '\0');
    if (count > 0)
        bytes.resize(std::max(0, ssh_channel_read_nonblocking(channel_, bytes.data(), count, 0)));
    has_input_ended_ = bytes.empty();
    return bytes;
}

bool Session::write(Output& output) {
    if (output.empty() || is_blocked()) return false;
    if (output.out.empty() && output.err.empty()) {
        ssh_channel_request_send_exit_status(
            channel_, std::exchange(output.status, std::nullopt).value_or(0));
        ssh_channel_close(channel_);
        return true;
    }
    const bool is_error = output.out.empty();
    std::string& bytes = is_error ? output.err : output.out;
    const auto wanted =
        static_cast<std::uint32_t>(std::min<std::size_t>(bytes.size() - sent_, max_write_bytes));
    const int count = (is_error ? ssh_channel_write_stderr : ssh_channel_write)(
        channel_, bytes.data() + sent_, wanted);
    if (count <= 0) return false;
    sent_ += count;
    if (sent_ == bytes.size()) {
        std::string().swap(bytes);
        sent_ = 0;
    }
    return true;
}

}  // namespace hanji::ssh
