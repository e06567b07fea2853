#include "client/picture/picture_document.hpp"

#include "common/formats/sgr.hpp"
#include "common/secure/secrets.hpp"
#include "common/system/files.hpp"

namespace hanji {

namespace fs = std::filesystem;

std::unique_ptr<PictureDocument> PictureDocument::of(PictureFile file, std::optional<Size> size) {
    const fs::path path = file.path;
    Canvas& canvas = file.picture.canvas;
    const bool is_empty = file.is_empty();
    if (is_empty) canvas = Canvas(size.value_or(default_canvas_size));

    // An image loses detail when read as half blocks, so save to a .ansi file beside it instead.
    if (file.format->medium == Medium::pixels) {
        file = {fs::path(path).replace_extension(".ansi"), format_named("ansi"), file.picture};
    }
    // Nor can a drawn graph become its source again.
    if (file.format->medium == Medium::graph) {
        file = {fs::path(path).replace_extension(".txt"), format_named("txt"), file.picture,
                file.losses};
    }
    int least_rows = max_canvas_side;
    if (file.format->medium == Medium::text) {
        least_rows = is_empty ? 1 : canvas.size().height;
        if (!size && !file.picture.sauce) canvas = with_room_to_draw(canvas);
    }
    return std::make_unique<PictureDocument>(std::move(file), path, least_rows);
}

PictureDocument::PictureDocument(PictureFile file, fs::path opened, int least_rows)
    : FileDocument(std::move(file.path), std::move(file.picture), std::move(file.digest)),
      format_(*file.format),
      losses_(std::move(file.losses)),
      opened_(std::move(opened)),
      least_rows_(least_rows) {}

std::string PictureDocument::name() const {
    return display_name(path().filename());
}

std::vector<std::string> PictureDocument::remarks() const {
    Losses losses = losses_;
    note_lost_font(picture(), losses);
    return losses.messages();
}

Result<std::string> PictureDocument::digest_on_disk() const {
    HANJI_ASSIGN(const auto bytes, bytes_on_disk());
    return bytes ? digest_of(*bytes) : "";
}

Result<FileDocument::Revision> PictureDocument::revise(const Canvas& canvas) {
    Picture revised = picture();
    revised.canvas = canvas;
    int rows = canvas.size().height;
    while (rows > least_rows_ && row_end(canvas, rows - 1) == 0) --rows;
    revised.canvas.resize({canvas.size().width, rows});

    Revision revision{.losses = losses_.without_remarks()};
    HANJI_ASSIGN(revision.bytes,
                 write_picture(format_, revised, {.in_place = true}, revision.losses));
    HANJI_ASSIGN(revision.replaced, digest_on_disk());
    revision.digest = digest_of(revision.bytes);
    return revision;
}

}  // namespace hanji
