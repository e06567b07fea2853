#include "client/picture/picture_document.hpp"

#include "common/formats/sgr.hpp"
#include "common/secure/secrets.hpp"
#include "common/system/files.hpp"

namespace hanji {

namespace fs = std::filesystem;

std::unique_ptr<PictureDocument> PictureDocument::of(PictureFile file, std::optional<Size> size) {
    const fs::path path = file.path;
    const bool is_empty = file.is_empty();
    Picture& picture = file.picture;
    if (is_empty) {
        const bool is_classic = file.format->medium == Medium::cells && file.format->name != "dur";
        const Canvas canvas(size.value_or(default_canvas_size));
        picture = {canvas, artwork_of(canvas, {.theme = is_classic ? Theme::vga : Theme::dark})};
    }
    // An image loses detail when read as half blocks, a drawn graph cannot become its source again,
    // and some formats are only read. Those are saved to a new file beside the one that was opened.
    if (!file.format->saved_as.empty()) {
        file.format = format_named(file.format->saved_as);
        file.path.replace_extension(file.format->name);
        file.digest.clear();
        picture.original.reset();
    }
    int least_rows = max_canvas_side;
    if (file.format->medium == Medium::text) {
        least_rows = is_empty ? 1 : picture.canvas.size().height;
        if (!size && !(picture.original && picture.original->sauce)) {
            picture.canvas = with_room_to_draw(picture.canvas);
            picture.artwork = artwork_of(picture.canvas, picture.properties());
        }
    }
    return std::make_unique<PictureDocument>(std::move(file), path, least_rows);
}

PictureDocument::PictureDocument(PictureFile file, fs::path opened, int least_rows)
    : FileDocument(std::move(file.path), std::move(file.picture), std::move(file.digest)),
      format_(*file.format),
      losses_(std::move(file.losses)),
      opened_(std::move(opened)),
      least_rows_(least_rows),
      untouched_(picture().artwork) {}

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

Result<FileDocument::Revision> PictureDocument::revise(const Picture& edited) {
    Revision revision;
    if (edited.original && edited.artwork == untouched_) {
        revision.bytes = edited.original->bytes;
    } else {
        Rect kept = edited.canvas.bounds();
        while (kept.bottom > least_rows_ && row_end(edited.canvas, kept.bottom - 1) == 0)
            --kept.bottom;
        HANJI_ASSIGN(const Picture saved, part_of(edited, kept, kept));
        revision.losses = losses_.without_remarks();
        HANJI_ASSIGN(revision.bytes,
                     write_picture(format_, saved, {.in_place = true}, revision.losses));
    }
    HANJI_ASSIGN(revision.replaced, digest_on_disk());
    revision.digest = digest_of(revision.bytes);
    return revision;
}

}  // namespace hanji
