#include "server/cli/options.hpp"

#include <cmath>

#include "common/system/environment.hpp"
#include "common/text/names.hpp"
#include "common/usage/values.hpp"

namespace hanji::server {
namespace {

constexpr std::int64_t plenty = std::int64_t{1} << 50;

Result<Duration> parse_seconds(const std::string& text) {
    constexpr double most = 1e6;
    HANJI_ASSIGN(const double seconds, parse_decimal(text));
    if (seconds < 0 || seconds > most) return fail("expected 0 to {}, not {}", most, seconds);
    return Duration(std::llround(seconds * 1000));
}

Result<std::size_t> parse_memory(const std::string& text) {
    constexpr std::size_t least = std::size_t{64} << 20;
    HANJI_ASSIGN(const std::size_t bytes, parse_bytes(text));
    if (bytes < least) return fail("expected at least 64M, not {}", text);
    return bytes;
}

std::string bytes_text(std::size_t bytes) {
    std::string_view units = " KMG";
    for (; bytes % 1024 == 0 && units.size() > 1; bytes /= 1024) units.remove_prefix(1);
    return fmt::format("{}{}", bytes, trimmed(units.substr(0, 1)));
}

void add_limits(Usage& usage, Options& options) {
    Settings& settings = options.settings;
    const auto add = [&](const char* name, const char* placeholder, auto& target, const auto& parse,
                         const char* summary, const auto& usual) {
        usage
            .add(name, placeholder, target, parse, fmt::format("{}; {} by default", summary, usual))
            .group = "Limits";
    };
    const auto add_bytes = [&](const char* name, std::size_t& target, std::int64_t most,
                               const char* summary) {
        const auto parse = [most](const std::string& text) {
            return parse_bytes(text).and_then([&](std::size_t bytes) {
                return Between<std::size_t>{1, most}(std::to_string(bytes));
            });
        };
        add(name, "BYTES", target, parse, summary, bytes_text(target));
    };
    const auto add_count = [&](const char* name, std::size_t& target, int least,
                               const char* summary) {
        add(name, "N", target, Between<std::size_t>{least, plenty}, summary, target);
    };
    const auto add_time = [&](const char* name, Duration& target, const char* summary) {
        add(name, "SECONDS", target, parse_seconds, summary, target.count() / 1000);
    };
    SequencerLimits& room = settings.room.sequencer;
    add_bytes("--max-frame", room.packet_bytes, max_server_packet_bytes, "A packet from a client");
    add_bytes("--max-unpacked", room.unpacked_bytes, plenty, "A pasted block, once it is unpacked");
    add_bytes("--max-text", room.text_bytes, max_text_bytes, "The text of a command");
    add_bytes("--max-name", settings.max_name_bytes, max_person_name_bytes, "A person's name");
    add_bytes("--max-room-size", room.stored_bytes, plenty, "A room's file");
    add("--max-memory", "BYTES", settings.max_memory, parse_memory, "The server's memory",
        "80% of the machine's or the cgroup's");
    add_count("--max-connections", settings.max_connections, 1, "Connections at once");
    add_count("--max-rooms", options.max_rooms, 1, "Rooms in the folder or the database");
    add_count("--max-rate", room.commands_per_second, 0,
              "Commands a second from a connection, or 0 for any");
    add("--store-connections", "N", settings.store_threads, Between<std::size_t>{4, 256},
        "Connections to the database for rooms", settings.store_threads);
    add_time("--handshake", settings.handshake_time, "For a new connection to say who it is");
    add_time("--idle", settings.idle_time, "Until an empty room is unloaded");
}

}  // namespace

Usage program(RoomKinds kinds) {
    Usage usage{
        "hanji-server",
        "Serves Hanji rooms",
        {"hanji-server --data rooms", "hanji-server --listen 0.0.0.0:7437 --max-room-size 500M",
         "hanji-server --store postgresql://db.example.org/hanji --listen 0.0.0.0:7437"}};
    Options& options = usage.runs(serve);
    options.settings.kinds = kinds;
    options.data = data_folder() / "rooms";
    usage.add("--listen", "HOST:PORT", options.listen, Endpoint::parse,
              "127.0.0.1:7437 by default; port 0 picks a free one");
    usage.add("--data", "DIR", options.data,
              "The rooms' folder; $XDG_DATA_HOME/hanji/rooms by default");
    const auto as_written = [](const std::string& text) { return Result<std::string>(text); };
    usage
        .add("--store", "URL", options.store, as_written,
             "Be a node of the service in this PostgreSQL database")
        .excludes = {"--data"};
    usage
        .add("--node-address", "HOST:PORT", options.node_address, Endpoint::parse,
             "Where other nodes reach this one, if not where it listens")
        .needs = {"--store"};
    usage.add_flag("--private", options.is_private,
                   "Use TLS and invites, as any listener beyond loopback does");
    usage.add("--advertise", "HOST:PORT", options.advertise, Endpoint::parse,
              "Where invites lead, if not to where it listens");
    usage.add("--certificate", "FILE", options.certificate, "A PEM file, in place of its own");
    usage.add("--key", "FILE", options.key, "That certificate's key, if it is apart").needs = {
        "--certificate"};
    usage.add_flag("--new-invite", options.new_invite, "Replace the operator's invite");
    usage.add("--invite-file", "FILE", options.invite_file,
              "Write a new operator's invite here, not to stdout");
    usage.add("--metrics", "HOST:PORT", options.metrics, Endpoint::parse,
              "Answer /metrics and /healthz there; on loopback, unless this is a node");
    add_limits(usage, options);
    return usage;
}

}  // namespace hanji::server
