#include "tests/bench/guest_clients.hpp"

#include <boost/json/array.hpp>
#include <libssh/libssh.h>

#include "tests/support/web_client.hpp"

namespace hanji::bench {
namespace {

class PageGuest : public GuestClient {
public:
    PageGuest(const Options& options, const std::string& name)
        : page_(options.gateway, options.room) {
        page_.join(name, options.token, options.screen);
    }

    void type(char letter) override {
        page_.send({"text", std::string(1, letter)});
        page_.await("cells", fmt::format("\"{}\"", letter));
    }
    void await_saved() override { page_.await("saved", "good"); }
    void keep_alive() override { page_.send_bytes(R"(["ping"])"); }
    int descriptor() const override { return page_.descriptor(); }

private:
    PageClient page_;
};

class SshGuest : public GuestClient {
public:
    SshGuest(const Options& options, const std::string& name) {
        const int port = options.gateway.port;
        const int on = 1;
        const bool reads_settings = false;
        const long longest_wait_seconds = 60;
        ssh_session session = session_.get();
        ssh_options_set(session, SSH_OPTIONS_PROCESS_CONFIG, &reads_settings);
        ssh_options_set(session, SSH_OPTIONS_HOST, options.gateway.host.c_str());
        ssh_options_set(session, SSH_OPTIONS_PORT, &port);
        ssh_options_set(session, SSH_OPTIONS_NODELAY, &on);
        ssh_options_set(session, SSH_OPTIONS_TIMEOUT, &longest_wait_seconds);
        ssh_options_set(session, SSH_OPTIONS_USER,
                        fmt::format("{}.{}", options.room, options.token).c_str());
        require(ssh_connect(session) == SSH_OK &&
                ssh_userauth_kbdint(session, nullptr, nullptr) == SSH_AUTH_SUCCESS);
        channel_ = ssh_channel_new(session);
        require(ssh_channel_open_session(channel_) == SSH_OK &&
                ssh_channel_request_pty_size(channel_, "xterm-256color", options.screen.width,
                                             options.screen.height) == SSH_OK &&
                ssh_channel_request_exec(channel_, ("edit --name " + name).c_str()) == SSH_OK);
        await_text("saved");
    }

    void type(char letter) override {
        require(ssh_channel_write(channel_, &letter, 1) == 1);
        await_text({&letter, 1});
    }
    void await_saved() override { await_text("saved"); }
    int descriptor() const override { return ssh_get_fd(session_.get()); }

private:
    void require(bool holds) const {
        if (!holds) throw std::runtime_error(fmt::format("ssh: {}", ssh_get_error(session_.get())));
    }

    void await_text(std::string_view text) {
        while (unread_.find(text) == std::string::npos) {
            std::array<char, 16'384> bytes{};
            const int count = ssh_channel_read(channel_, bytes.data(), bytes.size(), 0);
            require(count > 0);
            unread_.append(bytes.data(), count);
        }
        unread_.erase(0, unread_.find(text) + text.size());
    }

    std::unique_ptr<ssh_session_struct, decltype(&ssh_free)> session_{ssh_new(), ssh_free};
    ssh_channel channel_ = nullptr;
    std::string unread_;
};

}  // namespace

std::unique_ptr<GuestClient> GuestClient::by_ssh(const Options& options, const std::string& name) {
    return std::make_unique<SshGuest>(options, name);
}

std::unique_ptr<GuestClient> GuestClient::by_page(const Options& options, const std::string& name) {
    return std::make_unique<PageGuest>(options, name);
}

}  // namespace hanji::bench
