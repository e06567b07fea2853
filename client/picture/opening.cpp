#include "client/picture/opening.hpp"

#include <fmt/ranges.h>

#include "client/picture/picture_document.hpp"
#include "client/picture/text_document.hpp"
#include "common/notation/notation.hpp"
#include "common/secure/secrets.hpp"
#include "common/system/files.hpp"

namespace hanji {
namespace {

namespace fs = std::filesystem;
using Opened = Result<std::unique_ptr<FileDocument>>;

Syntax syntax_of(const fs::path& path) {
    return Syntax::of_extension(path.extension().native());
}

/// The file as lines, if each of them is just one row of its picture.
std::optional<TextFile> as_plain_text(std::string bytes, const Opening& opening) {
    const Format* format = detect_format(bytes, opening.path, opening.reading).value_or(nullptr);
    std::string_view without_sauce = bytes;
    if (format == nullptr || opening.reading.width || take_sauce(without_sauce)) return {};
    const bool is_graph = format->medium == Medium::graph;
    const bool may_be_source =
        (format->medium == Medium::text || is_graph) && opening.reading.format.empty();
    if (format->name != "txt" && !(is_graph && bytes.empty()) &&
        !(opening.prefers_text && (may_be_source || bytes.empty())))
        return {};
    auto file = TextFile::read(std::move(bytes), opening.reading.encoding);
    const auto moves_cursor = [](const std::string& line) {
        return line.find_first_of("\b\x1B") != std::string::npos;
    };
    if (!file || std::ranges::any_of(file->lines(), moves_cursor)) return {};
    return *std::move(file);
}

Result<std::pair<TextFile, Passage>> find_passage(const Opening& opening) {
    const std::string name = display_name(opening.path);
    if (is_room_file(opening.path)) return fail("{}: a room has no lines to choose from", name);
    HANJI_ASSIGN(std::string bytes, read_file(opening.path, max_picture_bytes));
    HANJI_ASSIGN(TextFile file,
                 at_place(name, TextFile::read(std::move(bytes), opening.reading.encoding)));
    const Syntax syntax = syntax_of(opening.path);
    const auto& [line, lines] = opening.part;
    HANJI_ASSIGN(Passage passage,
                 at_place(name, lines ? passage_of_lines(file.lines(), syntax, *lines)
                                      : passage_at(file.lines(), syntax, *line)));
    return std::pair(std::move(file), std::move(passage));
}

Opened open_passage(const Opening& opening) {
    HANJI_ASSIGN(auto found, find_passage(opening));
    return at_place(display_name(opening.path),
                    TextDocument::of({opening.path, std::move(found.first), std::move(found.second),
                                      std::nullopt, opening.reading.encoding}));
}

/// Null if the passage is no graph's source. `source` is its rows.
const Format* graph_format_in(const Lines& text, const Passage& passage, std::string_view source) {
    if (const Format* format = graph_format_of(source)) return format;
    const bool is_in_fence =
        !passage.fence.empty() && text[passage.outer.begin].find("mermaid") != std::string::npos;
    return is_in_fence ? format_named("mermaid") : nullptr;
}

Result<PictureFile> read_passage(const Opening& opening) {
    HANJI_ASSIGN(const auto found, find_passage(opening));
    const auto& [text, passage] = found;
    // The blank lines make an error name the line of the file.
    const std::string source = fmt::format("{}{}\n", std::string(passage.lines.begin, '\n'),
                                           fmt::join(rows_of(text.lines(), passage), "\n"));
    ReadSettings settings = opening.reading;
    const Format* format = settings.format.empty() ? graph_format_in(text.lines(), passage, source)
                                                   : format_named(settings.format);
    if (format != nullptr && format->medium == Medium::graph) {
        settings.format = format->name;
        settings.encoding = Encoding::utf8;
        return PictureFile::of_bytes(source, opening.path, settings);
    }
    HANJI_ASSIGN(Canvas canvas,
                 at_place(display_name(opening.path), canvas_of(text.lines(), passage)));
    return PictureFile{
        opening.path, format_named("txt"), {std::move(canvas)}, {}, digest_of(source)};
}

Opened open_missing(const Opening& opening) {
    const std::string& chosen = opening.reading.format;
    const Format* format = !chosen.empty()        ? format_named(chosen)
                           : opening.prefers_text ? format_named("txt")
                                                  : format_of_extension(opening.path);
    if (format == nullptr || format->read == nullptr) {
        return fail("{0}: no such file or command; a new room would be {0}.hanji",
                    display_name(opening.path));
    }
    if (format->write == nullptr) {
        return fail("{}: no such file; Hanji does not write {}, so a new picture would be .{}",
                    display_name(opening.path), format->name, format->saved_as);
    }
    if (format->name == "txt" || format->medium == Medium::graph)
        return TextDocument::of({.path = opening.path, .size = opening.size});
    return PictureDocument::of({.path = opening.path, .format = format}, opening.size);
}

}  // namespace

Opened open_document(const Opening& opening) {
    const std::string name = display_name(opening.path);
    std::error_code error;
    const bool is_missing = !fs::exists(opening.path, error);
    if (opening.size && !is_missing)
        return fail("{}: it exists already; --size is for a new one", name);
    if (!opening.part.is_whole()) return open_passage(opening);
    if (is_missing) return open_missing(opening);

    HANJI_ASSIGN(const std::string bytes, read_file(opening.path, max_picture_bytes));
    if (auto text = as_plain_text(bytes, opening)) {
        return at_place(name, TextDocument::of({.path = opening.path,
                                                .file = std::move(text),
                                                .encoding = opening.reading.encoding}));
    }
    HANJI_ASSIGN(PictureFile file, PictureFile::of_bytes(bytes, opening.path, opening.reading));
    return PictureDocument::of(std::move(file), std::nullopt);
}

Result<PictureFile> read_picture(const Opening& opening) {
    if (!opening.part.is_whole()) return read_passage(opening);
    HANJI_ASSIGN(const std::string bytes, read_file(opening.path, max_picture_bytes));
    HANJI_ASSIGN(PictureFile file, PictureFile::of_bytes(bytes, opening.path, opening.reading));
    if (file.format->name != "txt" || !opening.reading.format.empty() ||
        bytes.find("mermaid") == std::string::npos)
        return file;
    if (const auto lines = notation::lines_of_mermaid(bytes); !lines.empty()) {
        file.losses.remark(fmt::format("it is read as text; {} draws its Mermaid",
                                       opening.path == "-"
                                           ? "--read-as mermaid"
                                           : fmt::format("{}:{}", file.name(), lines.front())));
    }
    return file;
}

std::vector<Offer> diagrams_to_offer(const Opening& opening) {
    std::error_code error;
    if (!opening.part.is_whole() || opening.prefers_text || !opening.reading.format.empty() ||
        !fs::is_regular_file(opening.path, error))
        return {};
    const auto file =
        as_plain_text(read_file(opening.path, max_picture_bytes).value_or(""), opening);
    if (!file) return {};
    std::vector<Offer> offers;
    for (auto& [passage, words] : diagrams_in(file->lines(), syntax_of(opening.path))) {
        if (auto canvas = canvas_of(file->lines(), passage)) {
            offers.push_back({{.line = passage.lines.begin},
                              passage.lines,
                              std::move(words),
                              *std::move(canvas)});
        }
    }
    return offers;
}

}  // namespace hanji
