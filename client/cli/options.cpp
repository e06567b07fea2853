#include "client/cli/options.hpp"

#include <fmt/ranges.h>

#include "common/formats/formats.hpp"
#include "common/system/environment.hpp"

namespace hanji::cli {

void add_name(Usage& usage, std::string& name) {
    name = login_name();
    usage.add("--name", "NAME", name, parse_name, "Who you are; the login name by default");
}

void add_room(Usage& usage, RoomPlace& room) {
    usage.add("ROOM", "", room, parse_room_place, "A .hanji file, or an address").is_required =
        true;
}

void add_read_settings(Usage& usage, ReadSettings& settings, bool with_frame) {
    OneOf<std::string> readable;
    for (const Format& format : format_table()) {
        if (format.read != nullptr) readable.words.push_back(format.name);
    }
    const std::size_t first = usage.options.size();
    usage.add("--read-as", "F", settings.format, readable,
              fmt::format("One of {}", fmt::join(readable.words, ", ")));
    usage.add("--encoding", "E", settings.encoding, OneOf<Encoding>{{"utf-8", "utf-16", "cp437"}},
              "Of a text: utf-8, utf-16 or cp437");
    usage.add("--width", "N", settings.width, Between{1, max_canvas_side},
              "Its columns, if the file does not say; for a graph, the most");
    usage.add(
        "--ice", "", settings.ice_colours, [](const std::string&) { return Result<bool>(true); },
        "Take blinking for bright backgrounds");
    if (with_frame) {
        usage.add("--frame", "N", settings.frame, Between{1, 1'000'000},
                  "Of an animation; 1 by default");
    }
    group_options(usage, first, "Reading a picture");
}

void group_options(Usage& usage, std::size_t first, const std::string& heading) {
    for (std::size_t index = first; index < usage.options.size(); ++index)
        usage.options[index].group = heading;
}

void warn_of(const Losses& losses, std::string_view place) {
    for (const std::string& message : losses.messages())
        fmt::print(stderr, "{}: {}\n", place, message);
}

}  // namespace hanji::cli
