#include "client/picture/text_document.hpp"

#include <fmt/ranges.h>

#include "common/formats/formats.hpp"
#include "common/formats/text_form.hpp"
#include "common/secure/secrets.hpp"
#include "common/system/files.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

Passage all_of(const TextFile& file) {
    return {.lines = {0, static_cast<int>(file.lines().size())}};
}

std::string digest_of_lines(const TextFile& file, LineRange lines) {
    return digest_of(fmt::to_string(fmt::join(lines.of(file.lines()), "\n")));
}

Result<Lines> rows_of(const Picture& picture, Losses& losses) {
    HANJI_ASSIGN(const std::string text,
                 write_picture(*format_named("txt"), picture, {.in_place = true}, losses));
    Lines rows;
    for (std::size_t at = 0; at < text.size(); at += rows.back().size() + 1)
        rows.push_back(text.substr(at, text.find('\n', at) - at));
    return rows;
}

}  // namespace

Result<std::unique_ptr<TextDocument>> TextDocument::of(Source source) {
    std::string digest;
    if (source.file) {
        digest = source.passage ? digest_of_lines(*source.file, source.passage->lines)
                                : digest_of(source.file->bytes());
    } else {
        source.file.emplace();
    }
    const TextFile& file = *source.file;
    HANJI_ASSIGN(const Canvas text, canvas_of(file.lines(), source.passage.value_or(all_of(file))));
    Picture picture{.canvas = source.size ? Canvas(*source.size) : with_room_to_draw(text)};
    return std::make_unique<TextDocument>(std::move(source), std::move(picture), std::move(digest));
}

TextDocument::TextDocument(Source source, Picture picture, std::string digest)
    : FileDocument(std::move(source.path), std::move(picture), std::move(digest)),
      is_whole_(!source.passage),
      encoding_(source.encoding),
      original_(*std::move(source.file)),
      passage_(source.passage.value_or(all_of(original_))),
      saved_(original_),
      saved_lines_(passage_.lines) {}

std::string TextDocument::name() const {
    if (path() == "-") return "stdin";
    return display_name(path().filename()) + (is_whole_ ? "" : ':' + saved_lines_.text());
}

std::vector<std::string> TextDocument::remarks() const {
    if (original_.form().encoding == Encoding::cp437 && !encoding_)
        return {std::string(cp437_remark)};
    if (!std::ranges::all_of(passage_.lines.of(original_.lines()), is_utf8))
        return {"bytes that are not UTF-8 show as \uFFFD; try --encoding"};
    return {};
}

Result<Draft> TextDocument::find_draft() const {
    if (is_whole_) return Draft::of_picture(path());
    const std::string digest = digest_of_lines(saved_, saved_lines_);
    if (path() == "-") return Draft::of_input(digest);
    return Draft::of_passage(path(), saved_lines_.begin + 1, digest);
}

Result<TextDocument::Base> TextDocument::find_base() const {
    if (path() == "-") return Base{saved_, saved_lines_, digest_of_lines(saved_, saved_lines_)};
    HANJI_ASSIGN(auto bytes, bytes_on_disk());
    Base last{saved_, saved_lines_, bytes ? digest_of(*bytes) : ""};
    if (!bytes || is_whole_) return last;

    auto file = TextFile::read(*std::move(bytes), encoding_);
    const auto lines = file ? relocate(saved_.lines(), saved_lines_, file->lines()) : std::nullopt;
    if (!lines) return last;
    std::string digest = digest_of_lines(*file, *lines);
    return Base{*std::move(file), *lines, std::move(digest), /*is_from_disk=*/true};
}

Result<std::string> TextDocument::digest_on_disk() const {
    return find_base().map([](const Base& base) { return base.digest; });
}

Result<FileDocument::Revision> TextDocument::revise(const Picture& edited) {
    Revision revision;
    HANJI_ASSIGN(Lines rows, rows_of(edited, revision.losses));
    HANJI_ASSIGN(const auto lines, rewrite(original_.lines(), passage_, std::move(rows)));
    HANJI_ASSIGN(const Base base, find_base());
    revision.bytes = base.file.with_lines(base.lines, lines, original_, revision.losses);
    revision.replaced = base.digest;
    if (base.is_from_disk)
        revision.conflict = "these lines have changed on disk; those changes would be lost";

    HANJI_ASSIGN(TextFile file, TextFile::read(revision.bytes, base.file.form().encoding));
    const int growth = static_cast<int>(std::ssize(file.lines()) - std::ssize(base.file.lines()));
    const LineRange place{base.lines.begin, base.lines.end + growth};
    revision.digest = is_whole_ ? digest_of(revision.bytes) : digest_of_lines(file, place);
    revision.on_written = [this, place, written = std::move(file)] {
        saved_ = written;
        saved_lines_ = place;
    };
    return revision;
}

}  // namespace hanji
