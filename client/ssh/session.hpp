#pragma once

#include <libssh/callbacks.h>
#include <libssh/server.h>

#include "client/ssh/program.hpp"
#include "common/system/descriptor.hpp"

namespace hanji::ssh {

/// The server's end of one ssh connection, through libssh. No call waits.
///
/// Anybody may log in, since it is the room's server that checks the invite. They get one channel,
/// for one program. libssh refuses whatever has no callback here, which includes every kind of
/// forwarding and every subsystem.
class Session {
public:
    /// What the other side has asked for. libssh takes in packets during many of its calls, so its
    /// callbacks only write here.
    struct Requests {
        /// Set once it has logged in.
        std::optional<std::string> user;
        /// Of the key that it has proved to hold. Empty if it has none.
        std::string key_fingerprint;
        std::optional<Terminal> terminal;
        /// Empty for a shell.
        std::optional<std::string> command;
    };

    static Result<std::unique_ptr<Session>> serve(Keys& keys, Descriptor socket);

    Session();
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    /// Reads and writes what the socket has ready. An error ends the connection.
    Result<> poll();
    /// The socket has not taken all that was written.
    bool is_blocked() const;
    /// The other side has closed the channel.
    bool is_channel_closed() const { return is_channel_closed_; }
    const Requests& requests() const { return requests_; }

    /// All the input that has come, or nothing. No bytes means its end, and is given once.
    std::optional<std::string> read();
    /// Removes from `output` what can be sent now, and returns whether there was any. After the
    /// status it closes the channel.
    bool write(Output& output);

private:
    void set_callbacks();
    int log_in(const char* user, std::string key_fingerprint);
    int take_command(const char* command);

    ssh_session session_;
    ssh_event event_ = nullptr;
    ssh_channel channel_ = nullptr;
    ssh_server_callbacks_struct callbacks_{};
    ssh_channel_callbacks_struct channel_callbacks_{};

    Requests requests_;
    TerminalVariables variables_;
    int login_attempts_ = 0;
    bool has_input_ended_ = false;
    bool is_channel_closed_ = false;
    /// How much of the output's present stream has been sent.
    std::size_t sent_ = 0;
};

}  // namespace hanji::ssh
