#include "tests/fuzz/targets.hpp"

#include "client/input/decoder.hpp"
#include "client/sync/session.hpp"
#include "common/drawing/table.hpp"
#include "common/lettering/lettering.hpp"
#include "common/log/log_reader.hpp"
#include "common/log/stats_codec.hpp"
#include "common/log/verify.hpp"
#include "common/script/parser.hpp"
#include "common/text/line_reader.hpp"
#include "common/text/unicode.hpp"
#include "proto/log.pb.h"
#include "server/kinds/kinds.hpp"
#include "server/room/room.hpp"
#include "server/store/memory_store.hpp"
#include "tests/fuzz/graphs.hpp"
#include "tests/fuzz/pictures.hpp"
#include "tests/support/must.hpp"

namespace hanji::fuzz {
namespace {

using namespace std::string_literals;

constexpr std::string_view drawing =
    "new 70 5\ntext 1 1 \"a한\\nb\"\nbox 1 1 9 4 round\narrow 2 2 66 5\nfill 20 1 #\nundo\nredo "
    "mine\nmove 1 1 4 4 3 2\n"
    "ellipse 1 1 9 5 o filled\nflip 1 1 9 3 down\ninsert col 2\nshift 2 2 1\npixel 1 3\nsay "
    "hi\nmark m\nrestore 2\nrevert ann m\n";
constexpr std::string_view diagram =
    "node 1 1 a ascii\nnode 20 1 b\nconnect a b \"to\" dashed both\nbranch b down c\nnudge a 2 4\n"
    "label c \"d\\ne\"\nreshape b 9 4\nbend 12 2 0 1\nenclose a and b all\nundo\nundo\nredo\n"
    "duplicate within 1 1 40 12 0 14\nremove 21 2\nrevert ann\n";
constexpr std::string_view studio =
    "new 9 4\nlayer add top\nput 1 1 a\nframe copy\ninsert row 1\nlayer hide top\nundo\n"
    "frame time 40\ncredit title \"t\"\nlook ice on\nlayer merge top\nframe remove\nundo\nundo\n"
    "layer reference top\nrestore 3\nrevert ann 2\n";
constexpr std::string_view game = "omok 9 renju 5\nsit\nplay 1 1\nextend\ntakeback\nresign\n";

void require_printable(const Canvas& canvas) {
    require(is_printable(canvas.row_text(0)), "a cell holds a control character");
}

template <class Visit>
void for_each_command(std::string_view script, Visit visit) {
    LineReader lines;
    lines.feed(script);
    lines.feed({});
    while (const auto line = lines.next()) {
        const auto statement = line->and_then(parse_line);
        if (!statement)
            require(is_printable(statement.error().message), "an error holds a control character");
        if (const auto* command = statement ? std::get_if<Command>(&*statement) : nullptr)
            visit(*command);
    }
}

/// A room with one peer, which sends whatever it is given.
struct Conversation {
    explicit Conversation(server::StoredRoom stored) : room(std::move(stored), {}) {}
    Conversation() : room(server::StoredRoom::load(store, {}, server::room_kinds()).value(), {}) {}

    /// Returns what the room sends back.
    std::string send(std::string_view bytes) {
        room.receive(peer, bytes);
        std::vector<Packet> packets;
        for (bool open = true, busy = true; open && busy;) {
            room.work({});
            for (const auto& job : room.take_jobs()) job.run(store)();
            auto prepared = room.take_commit({});
            if (prepared) room.saved(std::move(*prepared).save_to(store).value());
            open = room.pull(peer, packets);
            busy = prepared || room.has_work();
        }
        std::string answer;
        for (const Packet& packet : packets) answer += *packet;
        return answer;
    }

    server::MemoryStore store{1};
    server::Room room;
    server::PeerId peer =
        room.join({.name = "ann", .client = 1, .wants_presence = true}, {}).value();
};

/// What a client sends for a script, once it has been welcomed.
std::string packets_of(std::string_view script) {
    Session session(1, {"main"}, {.name = "ann"});
    std::ignore = session.receive(Conversation().send({}));
    for_each_command(script,
                     [&](const Command& command) { std::ignore = session.try_send(command); });
    session.move_cursor({{1, 1}});
    return session.take_output();
}

void run_packets(std::string_view bytes) {
    std::ignore = server::Hello::parse(bytes);
    Session misled(1, {"main"}, {.name = "bob"});
    std::ignore = misled.receive(bytes);
    require_printable(misled.view().canvas());

    Conversation conversation;
    Session session(1, {"main"}, {.name = "ann"});
    for (const std::string_view part :
         {bytes.substr(0, bytes.size() / 2), bytes.substr(bytes.size() / 2)}) {
        std::ignore = session.receive(conversation.send(part));
    }
    require(verify(conversation.store).has_value(), "a client has damaged the log");
    require_printable(session.view().canvas());
}

std::vector<std::string> packet_seeds() {
    std::string dots;
    for (int round = 0; round < 5; ++round)
        dots += "put 1 1 a\nput 3 1 é\nput 4 1 한\nput 99 1 c\n";
    return {packets_of(drawing),
            packets_of(diagram),
            packets_of(game),
            packets_of(dots),
            packets_of(studio),
            Conversation().send(packets_of(studio)),
            Conversation().send(packets_of(drawing)),
            Conversation().send(packets_of(game))};
}

void run_script(std::string_view bytes) {
    constexpr std::int64_t most_cells = 20'000;
    Canvas canvas({70, 5});
    for_each_command(bytes, [&](const Command& command) {
        require(is_printable(format_command(command)), "a logged line holds a control character");
        const auto diff = draw(canvas, command);
        if (diff && diff->size.value_or(Size{}).area() < most_cells) canvas.apply(*diff);
    });
    require_printable(canvas);
}

std::vector<std::string> script_seeds() {
    std::string usages;
    for (const WordHelp& word : script_words()) usages += word.usage + '\n';
    return {std::string(drawing), std::string(diagram), std::string(game), usages,
            "\xFF\xFEI\0 \0"s};
}

void run_input(std::string_view bytes) {
    const auto whole = [&] {
        InputDecoder decoder;
        auto events = decoder.feed(bytes);
        std::ranges::move(decoder.give_up(), std::back_inserter(events));
        require(!decoder.time_to_wait(), "bytes are held for ever");
        return events;
    }();
    InputDecoder decoder;
    std::vector<InputEvent> split;
    for (const char& byte : bytes)
        std::ranges::move(decoder.feed({&byte, 1}), std::back_inserter(split));
    std::ranges::move(decoder.give_up(), std::back_inserter(split));
    require(split == whole, "splitting the bytes changes the events");
    for (const InputEvent& event : whole) {
        if (const auto* press = std::get_if<KeyPress>(&event))
            require(is_printable(press->name()), "a key types a control character");
    }
}

std::vector<std::string> input_seeds() {
    return {"a한\r\x1b[1;5A\x1bOP\x1bz\x1b[27;5;97~",
            "\x1b[<32;250;3M\x1b[M !!\x1b[200~text\x1b[201~\x1b[[A"};
}

// The bytes get a true checksum, as from a writer that has gone wrong, or the fuzzer would never
// pass it.
void run_log(std::string_view bytes) {
    std::ignore = Checkpoint{1, 0, std::string(bytes)}.unpack();
    std::ignore = unpack(PackedStats{1, std::string(bytes)});
    proto::Batch batch;
    if (!parse_message(bytes, batch) || batch.dot_verbs().empty()) return;
    const Seq last = batch.dot_verbs_size();
    server::MemoryStore store(1);
    const server::Commit commit{
        .batch = SealedBatch{{}, {last, checksum_of(bytes, 0)}, std::string(bytes)}};
    std::ignore = store.append(commit);
    const auto canvas = canvas_at(store, last);
    if (!canvas) return;
    require_printable(*canvas);
    std::ignore = for_each_entry(store, 0, last, [](const Entry& entry) {
        require(is_printable(format_command(entry.command)),
                "a logged line holds a control character");
        return Result<>();
    });
    std::ignore = EditStats().extend(store, last);

    static const std::string undoing =
        packets_of("undo\nundo mine\nredo\nput 1 1 a\nrevert ann\nplay 2 2\nrestart");
    Conversation conversation(server::StoredRoom::load(store, {}, server::room_kinds()).value());
    std::ignore = conversation.store.append(commit);
    conversation.send(undoing);
}

std::vector<std::string> log_seeds() {
    std::vector<std::string> seeds = {Checkpoint::of({}, 1).bytes, pack(EditStats()).bytes};
    for (const std::string_view script :
         {drawing, diagram, game, studio,
          std::string_view("put 1 1 a\nput 2 1 한\ninc 1 1\nundo")}) {
        Conversation conversation;
        conversation.send(packets_of(script));
        seeds.push_back(conversation.store.batches(0, {})->front().bytes);
    }
    return seeds;
}

void run_fonts(std::string_view bytes) {
    const auto cells = FigletFont::parse(bytes).and_then(
        [](const FigletFont& font) { return letter(font, "!\" !\n\"!", {}); });
    if (cells) return require_printable(*cells);
    require(is_printable(cells.error().message), "an error holds a control character");
}

std::vector<std::string> font_seeds() {
    return {"flf2a$ 2 1 5 15 1 0 191\ncomment\n$@\n$@@\n|/ @\n o_@@\n \\|@\n[$ @@\n",
            "flf2a$ 1 1 5 -1 0 1\r\n$##\r\n한##\r\n\xB0 ##\r\n"};
}

constexpr auto all_targets = std::to_array<Target>({
    {"packets", run_packets, packet_seeds},
    {"script", run_script, script_seeds},
    {"input", run_input, input_seeds},
    {"log", run_log, log_seeds},
    {"pictures", run_pictures, picture_seeds},
    {"graphs", run_graphs, graph_seeds},
    {"fonts", run_fonts, font_seeds},
});

}  // namespace

std::span<const Target> targets() {
    return all_targets;
}

}  // namespace hanji::fuzz
