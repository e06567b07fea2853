#include "common/notation/cgraph.hpp"

#include <algorithm>
#include <mutex>

#include "common/base/owned.hpp"
#include "common/graph/graph.hpp"
#include "common/notation/cursor.hpp"
#include "common/text/unicode.hpp"

namespace hanji::notation {
namespace {

/// Anonymous ones such as `{a b}` count too.
constexpr int max_subgraphs = 2 * graph::max_edges;

/// The library's callbacks take no object.
struct Reading {
    std::string_view rest;
    std::string messages;
    int nodes = 0;
    int edges = 0;
    int subgraphs = 0;

    Result<> check_limits() const {
        if (nodes > graph::max_nodes) return fail("a graph has at most {} nodes", graph::max_nodes);
        if (edges > graph::max_edges) return fail("a graph has at most {} edges", graph::max_edges);
        if (subgraphs > max_subgraphs)
            return fail("a graph has at most {} subgraphs", max_subgraphs);
        return {};
    }
};
Reading reading;
std::mutex library_mutex;

/// In small parts, so that a graph beyond the limits ends soon.
int read_more(void* /*channel*/, char* buffer, int size) {
    constexpr int part = 256;
    if (!reading.check_limits()) return 0;
    const std::size_t count = reading.rest.copy(buffer, std::min(size, part));
    reading.rest.remove_prefix(count);
    return static_cast<int>(count);
}

/// One statement can ask for millions of edges, so those beyond the limit are refused here.
auto count_object(void* state, int type, char* name, IDTYPE* id, int creates) {
    if (creates != 0)
        ++(type == AGNODE ? reading.nodes : type == AGRAPH ? reading.subgraphs : reading.edges);
    const bool is_refused = creates != 0 && type == AGEDGE && reading.edges > graph::max_edges;
    return is_refused ? 0 : AgIdDisc.map(state, type, name, id, creates);
}

// NOLINTNEXTLINE(readability-non-const-parameter): the library asks for this type.
int note_message(char* part) {
    reading.messages += part;
    return 0;
}

/// The library says "Error: syntax error in line 3 near 'x'", and may go on for some lines.
std::optional<std::string> first_error() {
    Cursor cursor(reading.messages, 1);
    if (!cursor.take_through("Error: ")) return std::nullopt;
    const std::string_view message = cursor.rest_of_line();
    if (!cursor.take_through("in line ")) return printable(message);
    const std::string_view line = cursor.take_any_of("0123456789");
    const std::string_view cause = cursor.take_rest_of_line();
    if (message.starts_with("memory exhausted"))
        return fmt::format("line {}: it nests too deeply", line);
    if (cause.empty())
        return fmt::format("line {}: the text ends before the graph's closing }}", line);
    if (cause.starts_with("scanning")) {
        const std::string_view what = cause.substr(0, cause.find(" (")).substr(cause.find(' ') + 1);
        return fmt::format("line {}: {} is never closed", line, printable(what));
    }
    return fmt::format("line {}: syntax error {}", line, printable(cause.substr(0, 80)));
}

Result<> read_all(std::string_view text, const std::function<Result<>(Agraph_t*)>& use) {
    static Agiodisc_t input = AgIoDisc;
    input.afread = read_more;
    static Agiddisc_t ids = AgIdDisc;
    ids.map = count_object;
    Agdisc_t discipline = AgDefaultDisc;
    discipline.io = &input;
    discipline.id = &ids;

    // Only with a default can a node without a label be told from one whose label is empty.
    static const Agsym_t* const default_label =
        agattr(nullptr, AGNODE, std::string("label").data(), std::string("\\N").data());
    std::ignore = default_label;

    reading = {text};
    agseterrf(note_message);
#ifdef HANJI_CGRAPH_KEEPS_ITS_PLACE
    agsetfile(nullptr);
    agreadline(1);
#endif
    // It reads to the end even after a failure, or the next text would begin with the rest of this.
    Result<> result;
    while (const Owned<Agraph_t, agclose> graph{agread(&reading, &discipline)}) {
        if (result && reading.check_limits() && !first_error()) result = use(graph.get());
    }
    agreseterrors();
    HANJI_TRY(reading.check_limits());
    if (const auto error = first_error()) return fail("{}", *error);
    return result;
}

}  // namespace

Result<> read_with_cgraph(std::string_view text, const std::function<Result<>(Agraph_t*)>& use) {
    const std::scoped_lock lock(library_mutex);
    Result<> result = read_all(text, use);
    // The library's scanner would begin the next text within a comment or a string that this one
    // has left open. These marks close any, and open none.
    const std::string closers = "*/" + std::string(std::ranges::count(text, '<'), '>') + "\n//\"\n";
    std::ignore = read_all(closers, [](Agraph_t*) { return Result<>(); });
    return result;
}

}  // namespace hanji::notation
