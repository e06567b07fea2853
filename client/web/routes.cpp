#include "client/web/routes.hpp"

#include <boost/url.hpp>

#include "client/guest/batch_work.hpp"
#include "client/web/page_files.hpp"
#include "common/text/names.hpp"

namespace hanji::web {
namespace {

constexpr std::string_view assets = "/assets/";

struct FileType {
    std::string_view extension;
    std::string_view content_type;
    bool is_picture = false;
};

constexpr auto file_types = std::to_array<FileType>({
    {"txt", "text/plain; charset=utf-8", true},
    {"svg", "image/svg+xml", true},
    {"png", "image/png", true},
    {"html", "text/html; charset=utf-8"},
    {"css", "text/css; charset=utf-8"},
    {"js", "text/javascript; charset=utf-8"},
});

/// Null if it is not known.
const FileType* type_of(std::string_view name) {
    const auto* found =
        std::ranges::find(file_types, name.substr(name.rfind('.') + 1), &FileType::extension);
    return found != file_types.end() ? found : nullptr;
}

Response not_found() {
    return Response::of(404, "there are /ROOM, /ROOM.txt, /ROOM.svg and /ROOM.png");
}

Response page_file(std::string_view name) {
    const auto found = std::ranges::find(page_files(), name, &PageFile::name);
    if (found == page_files().end()) return not_found();
    return {.body = std::string(found->content), .content_type = type_of(name)->content_type};
}

RoomPicture picture_route(const std::string& room, const FileType& type,
                          const boost::urls::url_view& url) {
    constexpr std::array<std::string_view, 11> options = {"at",    "frame", "layer",  "region",
                                                          "trim",  "ascii", "vector", "transparent",
                                                          "title", "scale", "theme"};
    RoomPicture wanted{room, "", type.content_type, {fmt::format("--format={}", type.extension)}};
    // Others are ignored, since dashboards add their own to get past caches.
    for (const auto& parameter : url.params()) {
        if (parameter.key == "token") wanted.token = parameter.value;
        if (std::ranges::count(options, parameter.key) > 0)
            wanted.options.push_back("--" + parameter.key +
                                     (parameter.value.empty() ? "" : "=" + parameter.value));
    }
    return wanted;
}

}  // namespace

Response Response::of(unsigned status, std::string_view words) {
    return {status, fmt::format("{}\n", words)};
}

Response Response::of(const Error& error) {
    switch (error.kind) {
        case ErrorKind::refused: return of(400, error.message);
        case ErrorKind::forbidden: return of(403, error.message);
        case ErrorKind::missing: return of(404, error.message);
        default: return of(503, error.message);
    }
}

std::string_view Response::security_policy() const {
    if (content_type != type_of("html")->content_type)
        return "default-src 'none'; style-src 'unsafe-inline'; sandbox";
    return "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
           "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
           "require-trusted-types-for 'script'";
}

Route route(std::string_view target) {
    const auto url = boost::urls::parse_origin_form(target);
    if (!url) return Response::of(400, "that is no address");
    const std::string path = url->path();
    if (path == "/") return Response{.status = 302, .location = std::string(default_room)};
    if (path.starts_with(assets)) return page_file(path.substr(assets.size()));

    const std::size_t dot = std::min(path.find('.'), path.size());
    const auto room = room_name(path.substr(1, dot - 1));
    if (!room) return not_found();
    if (dot == path.size()) return RoomPage{*room};
    const FileType* type = type_of(path);
    if (type == nullptr || !type->is_picture || path.rfind('.') != dot) return not_found();
    return picture_route(*room, *type, *url);
}

Response page() {
    return page_file("index.html");
}

Result<Response> picture(guest::Runtime& runtime, const RoomPicture& wanted,
                         const std::string& origin, const std::stop_token& stop) {
    ExportOptions options;
    Usage usage{.name = "hanji"};
    add_export_options(usage, options, "");
    if (const Parsed parsed = parse_words(usage, wanted.options); parsed.status != 0)
        return fail("{}", parsed.err.substr(0, parsed.err.find('\n')));
    Losses losses;
    HANJI_ASSIGN(std::string content,
                 export_for(runtime, {origin, wanted.room, wanted.token},
                            guest::Invites::viewers_only, std::move(options), losses, stop));
    return Response{.body = std::move(content), .content_type = wanted.content_type};
}

}  // namespace hanji::web
