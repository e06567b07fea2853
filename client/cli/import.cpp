#include "client/cli/commands.hpp"
#include "client/cli/joining.hpp"
#include "client/cli/options.hpp"
#include "client/cli/target.hpp"
#include "client/picture/placing.hpp"

namespace hanji::cli {
namespace {

struct ImportArguments {
    Opening picture;
    RoomPlace room;
    std::string name;
    Placing placing;
    ReadSettings reading;
};

Result<> import_picture(const ImportArguments& arguments) {
    if (is_room_file(arguments.picture.path))
        return fail("that is a room; pipe hanji export --format ansi into hanji import -");
    HANJI_ASSIGN(PictureFile file,
                 read_to_place({arguments.picture.path, arguments.picture.part, arguments.reading},
                               arguments.placing.keeps_layers));

    ClientOptions options;
    options.name = arguments.name;
    options.strict = true;
    options.presence = true;
    HANJI_ASSIGN(JoinedRoom room, join_room(arguments.room, std::move(options)));
    HANJI_TRY(at_place(file.name(), place_picture(room.client(), file.picture, arguments.placing)));

    const Rect target = Rect::at(arguments.placing.position, file.picture.canvas.size());
    if (const Rect kept = target & room.client().view().canvas().bounds(); kept != target) {
        file.losses.add(fmt::format("only its top left {}x{} of {}x{} fits", kept.width(),
                                    kept.height(), target.width(), target.height()));
    }
    warn_of(file.losses, file.name());
    return {};
}

}  // namespace

Usage import_command() {
    Usage usage{
        "import",
        "Put a picture or a graph in a room, as one step",
        {"hanji import logo.ans --on plan.hanji --grow", "hanji import flow.mmd --on plan.hanji",
         "figlet Hi | hanji import - --on hanji://localhost/plan --pos 10,2"}};
    auto& arguments = usage.runs(import_picture);
    Placing& placing = arguments.placing;
    usage.add("PICTURE", "", arguments.picture, parse_file, "A file, FILE:LINE, or - for stdin")
        .is_required = true;
    usage
        .add("--on", "ROOM", arguments.room, parse_room_place,
             "A new room takes the picture's size")
        .is_required = true;
    usage.add("--pos", "X,Y", placing.position, parse_point,
              "Where its top left goes; 1,1 by default");
    usage.add_flag("--grow", placing.grow, "Enlarge the canvas if the picture does not fit");
    usage.add_flag("--crop", placing.crop, "Leave out what does not fit").excludes = {"--grow"};
    usage.add_flag("--transparent", placing.transparent, "Leave the canvas alone under its blanks");
    usage.add_flag("--keep-layers", placing.keeps_layers,
                   "Keep its layers and frames, and in a blank room its credits and look");
    usage.add("--reference", "NAME", placing.reference, "Make it a reference layer, to trace over")
        .excludes = {"--keep-layers"};
    usage.add_flag("--ascii", arguments.reading.in_ascii, "Draw a graph with ASCII's lines");
    add_name(usage, arguments.name);
    add_read_settings(usage, arguments.reading);
    return usage;
}

}  // namespace hanji::cli
