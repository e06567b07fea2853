#include "client/picture/picture_document.hpp"

#include "common/formats/sgr.hpp"
#include "common/secure/secrets.hpp"
#include "common/system/files.hpp"

namespace hanji {
namespace {

namespace fs = std::filesystem;

Result<PictureFile> read_or_begin(const fs::path& path, const ReadSettings& settings) {
    if (std::error_code error; fs::exists(path, error)) return PictureFile::read(path, settings);
    const Format* format =
        settings.format.empty() ? format_of_extension(path) : format_named(settings.format);
    if (format == nullptr || format->read == nullptr) {
        return fail("{0}: no such file or command; a new room would be {0}.hanji",
                    display_name(path));
    }
    return PictureFile{.path = path, .format = format};
}

}  // namespace

Result<std::unique_ptr<PictureDocument>> PictureDocument::open(const fs::path& path,
                                                               const ReadSettings& settings,
                                                               std::optional<Size> size) {
    HANJI_ASSIGN(PictureFile file, read_or_begin(path, settings));
    Canvas& canvas = file.picture.canvas;
    if (size && !file.digest.empty())
        return fail("{}: it exists already; --size is for a new one", file.name());
    const bool is_empty = file.is_empty();
    if (is_empty) canvas = Canvas(size.value_or(default_canvas_size));

    // An image loses detail when read as half blocks, so save to a .ansi file beside it instead.
    if (file.format->medium == Medium::pixels) {
        file = {fs::path(path).replace_extension(".ansi"), format_named("ansi"), file.picture};
    }
    int least_rows = max_canvas_side;
    if (file.format->medium == Medium::text) {
        // Text has no size of its own, so it gets room to grow.
        least_rows = is_empty ? 1 : canvas.size().height;
        const bool has_size = size || file.picture.sauce;
        if (!has_size) canvas.resize((canvas.bounds() | Rect::of(default_canvas_size)).size());
    }
    HANJI_ASSIGN(Draft draft, Draft::of_picture(path));
    return std::make_unique<PictureDocument>(std::move(file), std::move(draft), least_rows);
}

PictureDocument::PictureDocument(PictureFile file, Draft draft, int least_rows)
    : file_(std::move(file)), draft_(std::move(draft)), least_rows_(least_rows) {}

Result<> PictureDocument::prepare_draft(const std::function<Result<bool>(bool)>& recovers) {
    HANJI_ASSIGN(const auto unsaved, at_place(file_.name(), draft_.find_unsaved()));
    HANJI_ASSIGN(const std::string found, digest_on_disk());
    HANJI_ASSIGN(const bool goes_on,
                 unsaved ? recovers(unsaved->file_digest != found) : Result<bool>(false));
    if (!goes_on) return draft_.start(file_.picture.canvas, file_.digest);
    file_.digest = unsaved->file_digest;
    return {};
}

std::string PictureDocument::name() const {
    return display_name(file_.path.filename());
}

std::vector<std::string> PictureDocument::remarks() const {
    Losses losses = file_.losses;
    note_lost_font(file_.picture, losses);
    return losses.messages();
}

bool PictureDocument::holds(const Canvas& canvas) {
    if (canvas != file_.picture.canvas) return false;
    // This runs on every frame. Sharing the tiles makes the next comparison fast.
    file_.picture.canvas = canvas;
    return true;
}

Result<std::string> PictureDocument::digest_on_disk() const {
    if (std::error_code error; !fs::exists(file_.path, error)) return "";
    return read_file(file_.path, max_picture_bytes).map(digest_of);
}

Result<std::vector<std::string>> PictureDocument::save(const std::vector<std::string>& accepted) {
    const Canvas canvas = current_canvas();
    Picture picture = file_.picture;
    picture.canvas = canvas;
    int rows = canvas.size().height;
    while (rows > least_rows_ && row_end(canvas, rows - 1) == 0) --rows;
    picture.canvas.resize({canvas.size().width, rows});

    Losses losses = file_.losses.without_remarks();
    HANJI_ASSIGN(const std::string bytes,
                 write_picture(*file_.format, picture, {.in_place = true}, losses));
    std::vector<std::string> objections = losses.messages();
    std::erase_if(objections,
                  [&](const auto& lost) { return std::ranges::count(accepted_losses_, lost) > 0; });
    HANJI_ASSIGN(const std::string found, digest_on_disk());
    if (!found.empty() && found != file_.digest) {
        objections.insert(objections.begin(),
                          file_.digest.empty()
                              ? "a file of this name exists, and would be replaced"
                              : "the file has changed on disk; those changes would be lost");
    }
    if (!objections.empty() && objections != accepted) return objections;

    HANJI_TRY(write_file(file_.path, bytes));
    accepted_losses_ = losses.messages();
    file_.picture.canvas = canvas;
    file_.digest = digest_of(bytes);
    HANJI_TRY(draft_.note_saved({file_.digest, canvas.hash()}));
    return {};
}

}  // namespace hanji
