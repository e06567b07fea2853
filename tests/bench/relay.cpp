#include "tests/bench/relay.hpp"

#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <unistd.h>

#include "common/system/files.hpp"
#include "tests/bench/recordings.hpp"
#include "tests/support/proxy.hpp"

namespace hanji::bench {
namespace {

constexpr std::size_t file_bytes = std::size_t{8} << 20;
constexpr std::string_view greeting = "+";

/// A ring, so that no sync has to record a new size.
class RingFile {
public:
    RingFile() {
        // Whole pages that are written one by one are also written back one by one.
        const std::string page(4096, '\0');
        while (offset_ + page.size() <= file_bytes) write(page);
        sync();
    }

    void write(std::string_view bytes) {
        if (offset_ + bytes.size() > file_bytes) offset_ = 0;
        if (::pwrite(file_.get(), bytes.data(), bytes.size(), static_cast<off_t>(offset_)) < 0)
            throw std::runtime_error(system_error_text());
        offset_ += bytes.size();
    }

    void sync() const {
        if (::fdatasync(file_.get()) != 0) throw std::runtime_error(system_error_text());
    }

private:
    Descriptor file_{::open("relay.log", O_WRONLY | O_CREAT | O_CLOEXEC, 0600)};
    std::size_t offset_ = 0;
};

class RelayBoard : public Board {
public:
    RelayBoard(Endpoint endpoint, std::size_t per_write)
        : endpoint_(std::move(endpoint)), batch_(ready_made_batch(per_write)) {}

    Endpoint endpoint() const override { return endpoint_; }

    std::string hello() override {
        received_.push_back(0);
        return {};
    }

    std::string edits(std::size_t count) override {
        std::string bytes;
        while (bytes.size() < count * bytes_per_edit) bytes += batch_;
        sent_ += bytes.size() / bytes_per_edit;
        return bytes;
    }

    std::optional<std::size_t> receive(std::size_t connection, std::string_view bytes) override {
        const std::size_t total = received_[connection] += bytes.size();
        if (total < greeting.size()) return std::nullopt;
        return (total - greeting.size()) / bytes_per_edit;
    }

    std::size_t sent() const override { return sent_; }

private:
    Endpoint endpoint_;
    std::string batch_;
    std::vector<std::size_t> received_;
    std::size_t sent_ = 0;
};

}  // namespace

int Relay::run_process() {
    RingFile file;
    Endpoint endpoint{.port = 0};
    const Descriptor listener = listen_on(endpoint, SOMAXCONN);
    must(write_file("-", fmt::format("{}\n", endpoint.port)));

    std::vector<Descriptor> connections;
    std::string bytes(file_bytes / 8, '\0');
    for (;;) {
        const int writer = connections.empty() ? -1 : connections.front().get();
        std::array<pollfd, 2> ready = {{{listener.get(), POLLIN, 0}, {writer, POLLIN, 0}}};
        ::poll(ready.data(), ready.size(), -1);
        if (ready[0].revents != 0) {
            const int socket =
                connections.emplace_back(::accept(listener.get(), nullptr, nullptr)).get();
            const int on = 1;
            ::setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
            must(write_all(socket, greeting));
        }
        if (ready[1].revents == 0) continue;
        const auto count = ::read(writer, bytes.data(), bytes.size());
        if (count <= 0) return EXIT_SUCCESS;
        const std::string_view edits(bytes.data(), count);
        file.write(edits);
        file.sync();
        for (const Descriptor& connection : connections)
            std::ignore = write_all(connection.get(), edits);
    }
}

Relay::Relay(const Bench& bench)
    : process_({"hanji-bench", std::string(flag)}, new_folder(bench)),
      endpoint_{.port = static_cast<std::uint16_t>(std::stoi(process_.read_line()))} {}

std::unique_ptr<Board> Relay::board(std::size_t per_write) const {
    return std::make_unique<RelayBoard>(endpoint_, per_write);
}

}  // namespace hanji::bench
