#include "server/net/monitor.hpp"

#include <boost/beast/core/flat_static_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

namespace hanji::server {
namespace {

namespace http = boost::beast::http;

/// In Prometheus's text format.
std::string metrics_text(Runtime& runtime) {
    Metrics& metrics = runtime.metrics;
    std::string lines;
    const auto add = [&](std::string_view name, auto value, std::string_view help) {
        lines += fmt::format("# HELP hanji_{0} {1}\n# TYPE hanji_{0} {2}\nhanji_{0} {3}\n", name,
                             help, name.ends_with("_total") ? "counter" : "gauge", value);
    };
    add("connections", metrics.connections.load(), "Connections that are in a room.");
    add("rooms_loaded", metrics.rooms_loaded.load(), "Rooms in memory.");
    add("rooms_failing", metrics.rooms_failing.count(), "Rooms that cannot save edits.");
    add("connections_refused_total", metrics.connections_refused.load(),
        "Connections turned away.");
    add("entries_total", metrics.entries.load(), "Entries made durable.");
    add("commits_total", metrics.commits.load(), "Commits that succeeded.");
    add("commit_seconds_total", static_cast<double>(metrics.commit_microseconds) / 1e6,
        "Time spent on those commits.");
    add("commit_failures_total", metrics.commit_failures.load(), "Commits that failed.");
    add("sent_bytes_total", metrics.bytes_sent.load(), "Bytes that rooms have sent, before TLS.");
    if (!runtime.service) return lines;
    add("nodes", runtime.service->node_count(), "Nodes with a lease; 0 while this one has none.");
    add("rooms_followed", metrics.rooms_followed.load(), "Rooms that this node shows to clients.");
    add("rooms_without_owner", metrics.rooms_without_owner.load(),
        "Of those, the ones whose edits are waiting for an owner.");
    add("links", metrics.links.load(), "Followers of the rooms that this node owns.");
    add("evictions_total", metrics.evictions.load(),
        "Rooms taken from owners that were out of reach.");
    return lines;
}

class Exchange : public std::enable_shared_from_this<Exchange> {
public:
    Exchange(Runtime& runtime, Socket socket)
        : runtime_(runtime),
          strand_(asio::make_strand(runtime.network)),
          socket_(std::move(socket)),
          timer_(strand_) {}

    void start() {
        asio::post(strand_, [self = shared_from_this()] { self->read(); });
    }

private:
    void read() {
        timer_.expires_after(std::chrono::seconds(2));
        timer_.async_wait(
            [self = shared_from_this()](ErrorCode ignored) { self->socket_.close(ignored); });
        http::async_read(
            socket_, buffer_, request_,
            asio::bind_executor(strand_, [self = shared_from_this()](ErrorCode error, std::size_t) {
                if (!error) return self->answer();
                self->timer_.cancel();
            }));
    }

    void answer() {
        if (request_.target() == "/metrics") return write(http::status::ok, metrics_text(runtime_));
        if (request_.target() != "/healthz")
            return write(http::status::not_found, "there are /metrics and /healthz\n");
        if (runtime_.metrics.rooms_failing.count() > 0)
            return write(http::status::service_unavailable, "a room cannot save edits\n");
        // A node knows without asking, and its other threads may all be waiting for the database.
        if (runtime_.service) return write_health(runtime_.service->check_writable());
        runtime_.offload(
            runtime_.readers, strand_,
            [catalog = runtime_.settings.catalog] { return catalog->check_writable(); },
            [self = shared_from_this()](const Result<>& writable) {
                self->write_health(writable);
            });
    }

    void write_health(const Result<>& writable) {
        if (writable) return write(http::status::ok, "ok\n");
        write(http::status::service_unavailable, writable.error().message + '\n');
    }

    void write(http::status status, std::string body) {
        response_.result(status);
        response_.body() = std::move(body);
        response_.set(http::field::content_type, "text/plain; version=0.0.4");
        response_.keep_alive(false);
        response_.prepare_payload();
        http::async_write(
            socket_, response_,
            asio::bind_executor(strand_, [self = shared_from_this()](ErrorCode, std::size_t) {
                self->timer_.cancel();
            }));
    }

    Runtime& runtime_;
    Strand strand_;
    Socket socket_;
    asio::steady_timer timer_;
    boost::beast::flat_static_buffer<8192> buffer_;
    http::request<http::empty_body> request_;
    http::response<http::string_body> response_;
};

}  // namespace

void answer_monitor(Runtime& runtime, Socket socket) {
    std::make_shared<Exchange>(runtime, std::move(socket))->start();
}

}  // namespace hanji::server
