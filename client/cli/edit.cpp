// The commands that open the editor.

#include "client/cli/commands.hpp"
#include "client/cli/editing.hpp"
#include "client/cli/filter.hpp"
#include "client/cli/options.hpp"
#include "client/cli/shared_gateway.hpp"
#include "client/editor/diagram_chooser.hpp"
#include "client/screen/local_terminal.hpp"
#include "client/screen/terminal_loop.hpp"
#include "common/system/environment.hpp"
#include "common/system/files.hpp"

namespace hanji::cli {
namespace {

namespace fs = std::filesystem;

struct EditArguments {
    Editing editing;
    ReadSettings reading;
};

/// Asks, if the file has several diagrams. Nothing if the user wants none.
Result<std::optional<Part>> choose_part(const Opening& opening) {
    const std::vector<Offer> offers = diagrams_to_offer(opening);
    if (offers.size() < 2) return opening.part;
    std::vector<editor::DiagramChooser::Diagram> diagrams;
    for (const Offer& offer : offers)
        diagrams.push_back({offer.lines.text(), offer.words, offer.canvas});
    editor::DiagramChooser chooser(display_name(opening.path), std::move(diagrams));
    HANJI_TRY(run_in_terminal(chooser, WakeEvent()));
    if (!chooser.choice()) return std::nullopt;
    return *chooser.choice() < offers.size() ? offers[*chooser.choice()].part : Part{};
}

Result<> edit_file(const fs::path& path, Editing& editing, const ReadSettings& reading,
                   Ending& ending) {
    Opening opening{path, editing.target.part, reading, editing.size,
                    /*prefers_text=*/editing.cursor_line.has_value()};
    HANJI_ASSIGN(const auto part, choose_part(opening));
    if (!part) return {};
    editing.target.part = opening.part = *part;
    HANJI_ASSIGN(const auto document, open_document(opening));
    return edit_document(*document, editing, ending);
}

Result<> edit_target(Editing& editing, const ReadSettings& reading, Ending& ending) {
    if (const fs::path* file = editing.target.file())
        return edit_file(*file, editing, reading, ending);
    if (!editing.target.part.is_whole()) return fail("--lines is for a text file");
    if (const auto* path = std::get_if<fs::path>(&editing.target.place);
        path != nullptr && path->parent_path() == data_folder())
        HANJI_TRY(make_folders(data_folder()));
    return edit_room(editing, ending);
}

/// Edits what the user chose with Open. If that does not come to the screen, the user is taken back
/// to `editing`, and told why.
Result<> edit_next(const std::string& name, Editing& editing, ReadSettings& reading,
                   Ending& ending) {
    Editing next{.name = editing.name};
    auto edited = parse_target(name).and_then([&](Target target) {
        next.target = std::move(target);
        return edit_target(next, {}, ending);
    });
    if (ending.was_shown) {
        editing = std::move(next);
        reading = {};
        return edited;
    }
    editing = {.target = editing.target,
               .name = editing.name,
               .cursor_line = editing.cursor_line,
               .warning = edited ? "" : edited.error().message};
    return edit_target(editing, reading, ending);
}

Result<> edit(const EditArguments& arguments) {
    Editing editing = arguments.editing;
    ReadSettings reading = arguments.reading;
    Ending ending;
    if (editing.target.is_stdin()) {
        return run_filter(reading.encoding, editing.target.part, [&](FileDocument& text) {
            return check_terminal().and_then([&] { return edit_document(text, editing, ending); });
        });
    }
    HANJI_TRY(check_terminal());
    auto edited = edit_target(editing, reading, ending);
    while (const auto next = std::exchange(ending, {}).next) {
        if (!edited) fmt::print(stderr, "hanji: {}\n", edited.error().message);
        edited = edit_next(*next, editing, reading, ending);
    }
    return edited;
}

void add_file(Usage& usage, Editing& editing) {
    // Options are taken in the order in which they are added.
    usage
        .add("--go-to", "LINE", editing.cursor_line, Between{0, std::numeric_limits<int>::max()},
             "Or +LINE: open any file whole, at this line, as an $EDITOR does")
        .has_plus_form = true;
    const auto parse = [&editing](const std::string& text) -> Result<Target> {
        const bool is_any_name = editing.cursor_line && !text.empty() && !Address::has_scheme(text);
        return is_any_name || text == "-" ? Target{fs::path(text)} : parse_target(text);
    };
    usage.add("FILE", "", editing.target, parse,
              "It is made if it is missing. FILE:LINE is the block there; - is a filter");
    add_lines(usage, editing.target.part).excludes = {"--go-to"};
}

}  // namespace

Usage edit_command() {
    Usage usage{"edit",
                "Edit a room's file, a picture, a diagram inside a text, or your default sketch",
                {"hanji", "hanji plan.hanji --size 120x40 --share",
                 "hanji plan.hanji --share --ssh --web", "hanji logo.ans", "hanji README.md:42"}};
    auto& [editing, reading] = usage.runs(edit);
    editing.target.place = data_folder() / "sketch.hanji";
    add_file(usage, editing);
    usage.add("--size", "WxH", editing.size, parse_size, "The size of a new canvas");
    usage.add_flag("--share", editing.share, "Host the canvas, and show an invite for a friend");
    usage.add("--listen", "HOST:PORT", editing.sharing.listen, Endpoint::parse, "Where to host it")
        .needs = {"--share"};
    usage
        .add("--advertise", "HOST:PORT", editing.sharing.advertise, Endpoint::parse,
             "Where invites lead")
        .needs = {"--share"};
    add_sharing_by_gateway(usage, editing.gateway);
    add_name(usage, editing.name);
    add_read_settings(usage, reading);
    return usage;
}

Usage join_command() {
    Usage usage{"join",
                "Edit with others, in a room on a server",
                {"hanji join hanji://localhost/plan --name ann"}};
    Editing& editing = usage.runs(edit).editing;
    add_address(usage, editing.target.place);
    add_name(usage, editing.name);
    return usage;
}

}  // namespace hanji::cli
