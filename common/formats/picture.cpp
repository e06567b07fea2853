#include "common/formats/picture.hpp"

#include "common/formats/dos.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

/// The planes that have content. The main one is always among them, since it has the blank.
Artwork::Planes planes_of(const Artwork& artwork) {
    Artwork::Planes planes = artwork.stored_planes();
    planes.try_emplace(main_plane, artwork.plane(main_plane));
    return planes;
}

Canvas without_blinking(const Canvas& cells, const Properties& properties) {
    if (!properties.ice_colours) return cells;
    return cells.transformed(
        [](const Cell& cell) { return cell.restyled(in_ice_colours(cell.style())); });
}

Result<Structure> chosen_from(const Structure& all, std::optional<int> frame,
                              std::string_view layer) {
    Structure chosen = all;
    if (frame) {
        HANJI_ASSIGN(const Frame* one, all.frame_numbered(*frame));
        chosen.frames = {*one};
    }
    if (!layer.empty()) {
        HANJI_ASSIGN(const Layer* one, all.layer_named(layer));
        if (one->is_reference)
            return fail("layer {} is a reference, which is never exported", quoted_excerpt(layer));
        chosen.layers = {*one};
        chosen.layers.front().is_hidden = false;
    }
    return chosen;
}

}  // namespace

Result<Picture> picture_of(Artwork artwork, std::optional<int> frame, std::string_view layer) {
    HANJI_ASSIGN(const Structure chosen, chosen_from(artwork.structure(), frame, layer));
    if (chosen != artwork.structure()) {
        Artwork::Planes planes = planes_of(artwork);
        std::erase_if(planes, [&](const auto& plane) {
            return plane.first != main_plane && !chosen.has(plane.first);
        });
        HANJI_ASSIGN(artwork, Artwork::make(artwork.size(), chosen, planes, artwork.properties()));
    }
    Canvas canvas = shown_frame(artwork, chosen.frames.front().id);
    return Picture{std::move(canvas), std::move(artwork)};
}

Result<Picture> revised(const Picture& earlier, Artwork artwork, std::optional<int> frame,
                        std::string_view layer) {
    HANJI_ASSIGN(Picture picture, picture_of(std::move(artwork), frame, layer));
    picture.original = earlier.original;
    picture.offset = earlier.offset;
    return picture;
}

Result<Picture> part_of(const Picture& picture, Rect content, Rect bounds) {
    const Artwork& whole = picture.artwork;
    if (content == bounds && bounds == Rect::of(whole.size())) return picture;
    Artwork::Planes planes = planes_of(whole);
    for (auto& [id, plane] : planes) {
        Canvas cells(bounds.size(), plane.blank());
        cells.copy(plane, content, content.origin() - bounds.origin());
        plane = std::move(cells);
    }
    HANJI_ASSIGN(Artwork artwork,
                 whole.is_plain()
                     ? Artwork::restore(planes.at(main_plane), whole.settings(), {})
                     : Artwork::make(bounds.size(), whole.structure(), planes, whole.properties()));
    HANJI_ASSIGN(Picture part, revised(picture, std::move(artwork)));
    part.offset = picture.offset + bounds.origin();
    return part;
}

Artwork artwork_of(Canvas canvas, const Properties& properties) {
    if (properties.palette)
        return Artwork::make(canvas.size(), {}, {{main_plane, canvas}}, properties).value();
    // This way no cell is copied.
    SettingValues settings;
    store(properties, settings);
    return Artwork::restore(std::move(canvas), std::move(settings), {}).value();
}

Canvas numbered_frame(const Artwork& artwork, FrameId frame) {
    const Properties& properties = artwork.properties();
    return without_blinking(
        properties.palette ? artwork.flattened_by_number(frame) : artwork.flattened(frame),
        properties);
}

Canvas shown_frame(const Artwork& artwork, FrameId frame) {
    return artwork.in_own_colours(numbered_frame(artwork, frame));
}

Canvas as_shown(const Artwork& artwork, const Canvas& cells) {
    return artwork.in_own_colours(without_blinking(cells, artwork.properties()));
}

std::string credits_of(const Properties& properties) {
    std::string text = properties.title;
    if (!properties.author.empty()) text += (text.empty() ? "by " : " by ") + properties.author;
    if (!properties.group.empty()) text += (text.empty() ? "" : " / ") + properties.group;
    return text;
}

}  // namespace hanji
