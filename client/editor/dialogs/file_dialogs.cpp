#include "client/editor/dialogs/file_dialogs.hpp"

#include <fmt/ranges.h>

#include "client/editor/context.hpp"
#include "client/editor/dialogs/path_dialog.hpp"
#include "client/editor/dialogs/saving.hpp"
#include "client/editor/modes/placed_artwork.hpp"
#include "client/editor/modes/placed_picture.hpp"

namespace hanji::editor {

struct FileDialogs::LastExport {
    std::string name;
    ExportChoices choices;
};

namespace {

class OpenDialog : public PathDialog {
public:
    OpenDialog(Files& files, Saving& saving)
        : PathDialog(files, "Open",
                     "A room, a picture, FILE:LINE or an address. Recent ones first"),
          saving_(saving) {
        suggest(files.recent());
    }

    bool handle(const InputEvent& event, Context& context) override {
        const auto* press = std::get_if<KeyPress>(&event);
        if (!is_asking() || press == nullptr ||
            context.options().keymap.action_of(*press) != find_action("save"))
            return PathDialog::handle(event, context);
        saving_.save();
        // If it is not saved after all, a warning or another dialog says why.
        if (saving_.is_modified()) return false;
        leave_if_safe(context);
        return true;
    }

private:
    void accept(const std::string& name, Context& /*context*/) override {
        name_ = name;
        when_done(files().check(name), [this](bool exists, Context& context) {
            if (exists) return leave_if_safe(context);
            ask(name_ + " does not exist. Y makes it",
                [this](Context& same) { leave_if_safe(same); });
        });
    }

    void leave_if_safe(Context& context) {
        const auto leave = [this](Context& same) {
            files().open_next(name_);
            same.requests.quit = true;
        };
        std::string objection = saving_.objection_to_leaving("Y opens it");
        if (objection.empty()) return leave(context);
        ask(std::move(objection), leave);
    }

    Saving& saving_;
    std::string name_;
};

/// Sends the commands that `place` gives for the picture, as one step.
Result<> put_on_layers(
    Context& context, Rect area,
    const std::function<Result<std::vector<Command>>(const ArtworkPlace&)>& place) {
    area = area & Rect::of(context.largest_canvas());
    HANJI_ASSIGN(
        std::vector<Command> commands,
        place({area.origin(), area, context.studio.plane().frame, context.studio.new_seed()}));
    const std::uint32_t step = context.new_step();
    for (Command& command : commands) {
        command.step_token = step;
        if (!context.send(context.reaching(area, std::move(command)))) break;
    }
    return {};
}

Result<> import_artwork(Context& context, const Artwork& picture) {
    if (picture.structure().layers.size() == 1 && picture.structure().frames.size() == 1)
        return float_picture(context, picture.canvas());
    return put_on_layers(context, Rect::at(context.cursor.place(), picture.size()),
                         [&](const ArtworkPlace& place) {
                             return place_artwork(context.room().artwork, picture, place);
                         });
}

/// It fills the selection's width, or else the canvas's.
Rect area_to_trace(const Context& context) {
    return context.selection ? context.selection.area() : context.canvas().bounds();
}

Result<> trace_artwork(Context& context, const Artwork& picture, std::string_view path) {
    const Rect area = Rect::at(area_to_trace(context).origin(), picture.size());
    context.deselect();
    return put_on_layers(context, area, [&](const ArtworkPlace& place) {
        return place_reference(context.room().artwork, picture.canvas(),
                               path.substr(path.rfind('/') + 1), place);
    });
}

class ImportDialog : public PathDialog {
public:
    ImportDialog(Files& files, bool traces)
        : PathDialog(files, traces ? "Trace" : "Import",
                     traces
                         ? "An image to draw over. It gets the selection's width, or the canvas's"
                         : "A picture or a text. It floats at the cursor until you drop it"),
          traces_(traces) {}

private:
    void accept(const std::string& name, Context& asked) override {
        const auto width = traces_ ? std::optional(area_to_trace(asked).width()) : std::nullopt;
        when_done(files().read(name, width),
                  [this, name](const ImportedPicture& picture, Context& context) {
                      const auto placed =
                          at_place(name, traces_ ? trace_artwork(context, picture.artwork, name)
                                                 : import_artwork(context, picture.artwork));
                      if (!placed) return warn(placed.error().message);
                      if (!picture.losses.empty())
                          context.notices.warn(fmt::to_string(fmt::join(picture.losses, "; ")));
                      close();
                  });
    }

    bool traces_;
};

class ExportDialog : public PathDialog {
public:
    ExportDialog(Files& files, FileDialogs::LastExport& last, std::optional<Rect> selection)
        : PathDialog(files, "Export", "The extension chooses the format: " + files.extensions()),
          last_(last),
          selection_(selection) {
        if (!last.name.empty()) suggest({last.name});
    }

private:
    std::vector<Switch> switches(const std::string& name) override {
        const ExportChoices offered = files().choices_for(name);
        std::vector<Switch> all;
        if (offered.trim && selection_) all.push_back({"Selection only", &is_selection_only_});
        if (offered.trim) all.push_back({"Trim", &last_.choices.trim});
        if (offered.vector) all.push_back({"Vector", &last_.choices.vector});
        if (offered.transparent)
            all.push_back({"Background transparent", &last_.choices.transparent});
        if (offered.ascii) all.push_back({"ASCII", &last_.choices.ascii});
        return all;
    }

    void accept(const std::string& name, Context& context) override {
        const bool has_region = is_selection_only_ && files().choices_for(name).trim;
        write({name, has_region ? selection_ : std::nullopt, context.studio.plane().frame,
               last_.choices});
    }

    void write(const ExportRequest& request) {
        when_done(files().write(request), [this, request](const Exported& done, Context& context) {
            if (done.is_written) return report(request.name, done.losses, context);
            ask(request.name + " exists. Y replaces it", [this, again = request](Context&) mutable {
                again.may_replace = true;
                write(again);
            });
        });
    }

    void report(const std::string& name, const std::vector<std::string>& losses, Context& context) {
        last_.name = name;
        if (losses.empty()) context.notices.tell("Exported " + name);
        if (!losses.empty())
            context.notices.warn(fmt::format("Exported {}, but {}", name, fmt::join(losses, "; ")));
        close();
    }

    FileDialogs::LastExport& last_;
    std::optional<Rect> selection_;
    bool is_selection_only_ = true;
};

}  // namespace

FileDialogs::FileDialogs(Context& context, Workspace& workspace, Saving& saving)
    : context_(context), workspace_(workspace), saving_(saving) {}

FileDialogs::~FileDialogs() = default;

Files* FileDialogs::files() const {
    Files* files = workspace_.files();
    if (files == nullptr) context_.notices.warn("This editor has no files");
    return files;
}

void FileDialogs::open_file() {
    if (Files* found = files()) context_.dialog.open(std::make_unique<OpenDialog>(*found, saving_));
}

void FileDialogs::import_picture() {
    if (Files* found = files())
        context_.dialog.open(std::make_unique<ImportDialog>(*found, /*traces=*/false));
}

void FileDialogs::trace_picture() {
    if (Files* found = files())
        context_.dialog.open(std::make_unique<ImportDialog>(*found, /*traces=*/true));
}

void FileDialogs::export_picture() {
    Files* found = files();
    if (found == nullptr) return;
    // A diagram's canvas is only as large as it happens to be. That of art is a part of the
    // picture.
    if (!last_export_)
        last_export_ =
            std::make_unique<LastExport>(LastExport{"", {.trim = context_.has_shapes()}});
    const bool has_selection = context_.selection || context_.shapes.has_boxes();
    context_.dialog.open(std::make_unique<ExportDialog>(
        *found, *last_export_,
        has_selection ? std::optional(context_.selection.target()) : std::nullopt));
}

}  // namespace hanji::editor
