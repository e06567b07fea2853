// Tells which format a file is in.

#include "common/formats/foreign.hpp"
#include "common/formats/formats.hpp"
#include "common/formats/text_form.hpp"
#include "common/notation/notation.hpp"
#include "common/text/escapes.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

/// What the escape sequences of a file give away.
struct EscapeUsage {
    bool has_sequences = false;
    bool has_colours = false;
    bool has_modern_colours = false;
    bool has_pablo_colours = false;
};

bool is_modern_code(int code) {
    return code == 38 || code == 48 || code == 39 || code == 49 || code >= 90;
}

EscapeUsage escape_usage_of(std::string_view bytes) {
    EscapeUsage escapes;
    for (std::size_t at = 0; (at = bytes.find("\x1B[")) != std::string_view::npos;) {
        bytes.remove_prefix(at);
        const Escape escape = take_escape(bytes);
        escapes.has_sequences |= !escape.is_cut_short;
        escapes.has_pablo_colours |= escape.command == 't' && escape.numbers.size() == 4;
        if (escape.command != 'm') continue;
        escapes.has_colours |= escape.numbers != decltype(escape.numbers){0};
        escapes.has_modern_colours |= std::ranges::any_of(escape.numbers, is_modern_code);
    }
    return escapes;
}

std::string_view kind_of_text(std::string_view bytes, const EscapeUsage& escapes,
                              std::string_view named, const ReadSettings& settings) {
    const bool has_sauce = take_trailer(bytes).has_value();
    const auto encoding = settings.encoding ? settings.encoding : encoding_of_picture(bytes);
    if (encoding == Encoding::cp437) {
        // Any large binary file has a few sequences by chance.
        const bool is_art = escapes.has_colours ||
                            (escapes.has_sequences && bytes.find('\0') == std::string_view::npos);
        return has_sauce || is_art || named == "ans" ? "ans" : "txt";
    }

    // ASCII alone could be either. DOS never ended a line with LF alone.
    const bool is_for_unix = escapes.has_modern_colours ||
                             (escapes.has_sequences && bytes.find('\n') != std::string_view::npos &&
                              bytes.find('\r') == std::string_view::npos);
    if (!encoding && (has_sauce || escapes.has_pablo_colours || (named == "ans" && !is_for_unix)))
        return "ans";
    const bool has_escapes = bytes.find(escape_byte) != std::string_view::npos;
    return has_escapes || named == "ans" || named == "ansi" ? "ansi" : "txt";
}

/// These formats have no signature, and other programs use their extensions too.
const Format* format_without_signature(std::string_view bytes, const Format* named) {
    constexpr std::size_t first_code = 5;
    const auto sauce = take_sauce(bytes);
    const std::string_view name = named != nullptr ? named->name : "";
    const bool may_be_art = name.empty() || name == "ans";
    const std::string_view start = bytes.substr(0, first_code);
    if (name == "adf" && is_artworx(bytes)) return named;
    if (sauce && sauce->data == Sauce::Data::binary_text) return format_named("bin");
    if ((sauce && sauce->is(Sauce::avatar)) || (may_be_art && is_avatar(start.substr(0, 3))) ||
        (name == "avt" && (is_avatar(bytes) || !recognise_unicode(bytes))))
        return format_named("avt");
    if ((sauce && sauce->is(Sauce::pcboard)) || (name == "pcb" && is_pcboard(bytes)) ||
        (may_be_art && start.starts_with('@') && is_pcboard(start)))
        return format_named("pcb");
    return sauce && sauce->is(Sauce::tundra) ? format_named("tnd") : nullptr;
}

}  // namespace

const Format* graph_format_of(std::string_view bytes) {
    bytes = bytes.substr(0, notation::max_source_bytes);
    const auto language = notation::language_of(TextDecoder().decode(bytes));
    if (!language) return nullptr;
    return format_named(language == notation::Language::dot ? "dot" : "mermaid");
}

Result<const Format*> detect_format(std::string_view bytes, const std::filesystem::path& name,
                                    const ReadSettings& settings) {
    if (!settings.format.empty()) {
        const Format* chosen = format_named(settings.format);
        if (chosen != nullptr && chosen->read != nullptr) return chosen;
        return fail("{} is no format that Hanji reads", quoted_excerpt(settings.format));
    }
    if (const std::string_view other = foreign_format_of(bytes, name); !other.empty())
        return fail(
            "it is in the format of {}, which Hanji does not read; --read-as overrides that",
            other);
    // The SAUCE of binary text is on other files of video memory too, so that comes last.
    for (const Format& format : format_table()) {
        if (format.recognise != nullptr && format.recognise != is_bin && format.recognise(bytes))
            return &format;
    }
    const Format* named = format_of_extension(name);
    if (const Format* format = format_without_signature(bytes, named)) return format;
    if (named != nullptr && named->medium == Medium::graph) return named;
    if (named == nullptr || named->name == "md") {
        if (const Format* graph = graph_format_of(bytes)) return graph;
    }
    const EscapeUsage escapes = escape_usage_of(bytes);
    // Trust the extension although the format's signature is missing: its reader will report that.
    // Not so for a text, if the extension is of a rare format and may mean something else.
    const bool is_trusted =
        named != nullptr && (named->write != nullptr ? named->recognise != nullptr
                                                     : named->name != "pcb" && is_binary(bytes));
    if (is_trusted && !escapes.has_colours) return named;
    return format_named(
        kind_of_text(bytes, escapes, named != nullptr ? named->name : "", settings));
}

}  // namespace hanji
