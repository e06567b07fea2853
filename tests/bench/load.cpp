#include "tests/bench/load.hpp"

#include <deque>
#include <numeric>

#include <boost/asio/io_context.hpp>
#include <sys/epoll.h>

#include "common/net/channel.hpp"
#include "tests/support/proxy.hpp"

namespace hanji::bench {
namespace {

using namespace std::chrono_literals;

constexpr auto longest_silence = 30s;
constexpr auto short_wait = 1ms;

}  // namespace

struct Load::Sockets {
    // Only to own the sockets. Waiting goes through one epoll set, which costs least with
    // thousands.
    boost::asio::io_context context;
    std::deque<Channel> channels;
    Descriptor epoll{::epoll_create1(EPOLL_CLOEXEC)};
};

Load::Load(std::unique_ptr<Board> board, std::size_t watchers)
    : board_(std::move(board)), sockets_(std::make_unique<Sockets>()), counts_(watchers + 1) {
    for (std::size_t connection = 0; connection < counts_.size(); ++connection) {
        const int socket = connect_to(board_->endpoint()).release();
        Channel& channel = sockets_->channels.emplace_back(
            Socket(sockets_->context, {AF_INET, IPPROTO_TCP}, socket));
        if (!board_->fingerprint().empty()) must(channel.encrypt(Tls::dial(board_->fingerprint())));
        epoll_event event{EPOLLIN, {.u64 = connection}};
        ::epoll_ctl(sockets_->epoll.get(), EPOLL_CTL_ADD, socket, &event);
        write(board_->hello(), connection);
        constexpr std::size_t most_waiting = 100;
        while (ready_ + most_waiting < connection) poll(Clock::now() + short_wait);
    }
    while (ready_ < counts_.size()) poll(Clock::now() + short_wait);
}

Load::~Load() = default;

void Load::write(std::string bytes, std::size_t connection) {
    if (bytes.empty()) return;
    const Packet packet = std::make_shared<const std::string>(std::move(bytes));
    must(sockets_->channels[connection].write({&packet, 1}));
}

void Load::poll(Clock::time_point limit, const Seen& seen) {
    must(sockets_->channels[0].flush());
    const timespec timeout{0, std::max<std::int64_t>(0, (limit - Clock::now()) / 1ns)};
    std::array<epoll_event, 64> events{};
    const int count =
        ::epoll_pwait2(sockets_->epoll.get(), events.data(), events.size(), &timeout, nullptr);
    if (count > 0) last_input_ = Clock::now();
    if (Clock::now() > last_input_ + longest_silence)
        throw std::runtime_error("the server has gone silent");
    for (const epoll_event& event : std::span(events).first(std::max(count, 0))) {
        const std::size_t connection = event.data.u64;
        const std::string_view bytes = must(sockets_->channels[connection].read());
        if (connection == 1 && counts_[1]) first_watcher_bytes_ += bytes.size();
        const auto before = std::exchange(counts_[connection], board_->receive(connection, bytes));
        if (!before && counts_[connection]) ++ready_;
        if (connection == 0 || !before) continue;
        delivered_ += counts_[connection].value_or(0) - *before;
        if (seen) seen(*before, counts_[connection].value_or(0));
    }
}

void Load::finish(const Seen& seen) {
    while (delivered_ < board_->sent() * (counts_.size() - 1) || counts_[0] < board_->sent())
        poll(Clock::now() + short_wait, seen);
}

double Load::edits_per_second(double length_ms) {
    constexpr std::size_t chunk = 1024;
    const auto start = Clock::now();
    while (ms_since(start) < length_ms) {
        // The writer runs ahead neither of the server nor of the watchers.
        const std::size_t behind =
            std::min(counts_[0].value_or(0), delivered_ / (counts_.size() - 1));
        const bool has_room = board_->sent() + chunk <= behind + board_->most_in_flight();
        if (has_room) write(board_->edits(chunk));
        poll(has_room ? Clock::now() : Clock::now() + short_wait);
    }
    finish();
    const double rate = static_cast<double>(board_->sent()) / ms_since(start) * 1000;
    board_->check(board_->sent());
    return rate;
}

Clock::time_point Load::await(std::size_t edits, const Seen& seen) {
    last_input_ = Clock::now();
    while (delivered_ < edits * (counts_.size() - 1)) poll(Clock::now() + short_wait, seen);
    const auto end = Clock::now();
    board_->check(edits);
    return end;
}

std::vector<double> Load::delays(std::size_t edits) {
    std::vector<double> delays;
    delays.reserve(edits * counts_.size());
    const auto start = Clock::now();
    const Seen seen = [&](std::size_t from, std::size_t to) {
        const double now = ms_since(start);
        for (std::size_t edit = from; edit < to; ++edit)
            delays.push_back(now - static_cast<double>(edit));
    };
    write_at({start, 1000, edits}, seen);
    return delays;
}

void Load::write_at(const Pace& pace, const Seen& seen) {
    while (board_->sent() < pace.edits) {
        const auto due = pace.due(board_->sent());
        if (Clock::now() >= due) write(board_->edits(1));
        poll(due, seen);
    }
    finish(seen);
    board_->check(board_->sent());
}

std::vector<std::int64_t> Load::watch(const Pace& pace) {
    // The edits of one read have consecutive delays, so only the ends of that run are noted.
    std::vector<std::int64_t> changes;
    const Seen seen = [&](std::size_t from, std::size_t to) {
        const auto now = std::max(
            to, static_cast<std::size_t>(ms_since(pace.start) * pace.per_second / 1000) + 1);
        changes.resize(std::max(changes.size(), now - from + 1));
        ++changes[now - to];
        --changes[now - from];
    };
    await(pace.edits, seen);
    std::partial_sum(changes.begin(), changes.end(), changes.begin());
    return changes;
}

}  // namespace hanji::bench
