// The commands that read a room's recording.

#include "client/cli/commands.hpp"
#include "client/replay/entry_text.hpp"
#include "client/replay/player.hpp"
#include "client/screen/terminal_loop.hpp"
#include "common/formats/formats.hpp"
#include "common/log/log_reader.hpp"
#include "common/log/verify.hpp"
#include "common/system/files.hpp"

namespace hanji::cli {

Result<> print_log(const LogArguments& arguments) {
    constexpr std::size_t flush_bytes = std::size_t{64} * 1024;
    HANJI_ASSIGN(const auto archive, open_archive(arguments.room));
    std::string lines;
    const auto listed = archive->last_seq().and_then([&](Seq last) {
        return for_each_entry(*archive, 0, last, [&](const Entry& entry) {
            lines += fmt::format("{}\t{}\t{}\t{}\n", entry.seq, iso_time(entry.time), entry.author,
                                 describe_command(entry));
            return lines.size() < flush_bytes ? Result<>()
                                              : write_file("-", std::exchange(lines, {}));
        });
    });
    HANJI_TRY(write_file("-", lines));
    return at_place(describe(arguments.room), listed);
}

Result<> replay(const ReplayArguments& arguments) {
    HANJI_ASSIGN(const auto archive, open_archive(arguments.room));
    const std::string name = describe(arguments.room);
    if (arguments.verify) {
        HANJI_ASSIGN(const Verified found, at_place(name, verify(*archive)));
        return write_file("-", fmt::format("{}: sound; entries: {}, checkpoints: {}\n", name,
                                           found.entries, found.checkpoints));
    }
    Player player(*archive, arguments.speed);
    return run_in_terminal(player, Doorbell());
}

Result<> export_room(const ExportArguments& arguments) {
    HANJI_ASSIGN(const auto archive, open_archive(arguments.room));
    const auto* source = std::get_if<std::filesystem::path>(&arguments.room);
    if (std::error_code error;
        source != nullptr && std::filesystem::equivalent(*source, arguments.output, error)) {
        return fail("{}: the picture would replace the room itself", display_name(*source));
    }
    const auto seq = arguments.at ? *arguments.at : archive->last_seq();
    HANJI_ASSIGN(const Canvas canvas, at_place(describe(arguments.room), seq.and_then([&](Seq at) {
                     return canvas_at(*archive, at);
                 })));
    const Format* format =
        format_named(arguments.format).value_or(&format_of_file(arguments.output));
    HANJI_ASSIGN(const std::string content, format->write(canvas));
    return write_file(arguments.output, content);
}

}  // namespace hanji::cli
