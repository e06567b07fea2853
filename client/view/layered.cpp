#include "client/view/layered.hpp"

#include "common/artwork/overlaying.hpp"

namespace hanji {
namespace {

constexpr int palette_size = 16;
constexpr int vga_grey = 7;

/// A terminal's own 16 colours may be anything, and classic art was drawn for VGA's.
bool has_own_colours(const Properties& properties) {
    return properties.palette || properties.theme == Theme::vga;
}

Colour exact(Colour colour) {
    return colour.is_indexed() && colour.index() < palette_size ? Colour(vga_colour(colour.index()))
                                                                : colour;
}

Cell in_own_colours(const Cell& cell, const Properties& properties) {
    const Cell own = in_palette(cell, properties.palette.value_or(vga_palette()));
    Style style = own.style();
    // Classic art is grey on black, even on a white screen.
    if (properties.theme == Theme::vga) {
        if (style.foreground.is_default()) style.foreground = Colour::indexed(vga_grey);
        if (style.background.is_default()) style.background = Colour::indexed(0);
    }
    return own.restyled({exact(style.foreground), exact(style.background), style.attributes});
}

/// Towards a dark grey, which stays apart from both a black and a white background.
Cell dimmed(const Cell& cell) {
    constexpr Rgb grey = Rgb::from_hex(0x303030);
    constexpr Rgb usual_ink = Rgb::from_hex(0xC0C0C0);
    constexpr int opacity = 130;
    if (cell.is_empty()) return cell;
    const auto dim = [&](Colour colour) {
        return Colour(blend(colour.rgb(usual_ink), grey, opacity));
    };
    const Style& style = cell.style();
    return cell.restyled({dim(style.foreground),
                          style.background.is_default() ? Colour() : dim(style.background),
                          style.attributes});
}

void lay_tile(const Canvas& plane, Point which, bool is_dimmed, Tile& cells) {
    if (!plane.tiles().contains(which)) return;
    const TileMask drawn = plane.cells_of(which) - plane.tile(which).equal_to(plane.blank());
    if (drawn.empty()) return;
    lay_over(is_dimmed ? plane.tile(which).transformed(dimmed) : plane.tile(which), Cell::empty(),
             drawn, cells);
}

}  // namespace

Canvas on_screen(const Artwork& artwork, FrameId frame, Rect area, const LayerInHand* hand) {
    const Properties& properties = artwork.properties();
    if (artwork.is_plain() && !has_own_colours(properties))
        return hand != nullptr ? hand->cells : artwork.canvas();

    // From the bottom up, and whether each is dimmed.
    std::vector<std::pair<Canvas, bool>> planes;
    for (const Layer& layer : artwork.structure().layers) {
        if (layer.is_hidden) continue;
        const bool is_in_hand = hand != nullptr && hand->layer == layer.id;
        if (is_in_hand && hand->onion_skin)
            planes.emplace_back(artwork.plane({layer.id, *hand->onion_skin}), true);
        planes.emplace_back(is_in_hand ? hand->cells : artwork.plane({layer.id, frame}),
                            layer.is_reference);
    }
    Canvas shown(hand != nullptr ? hand->cells.size() : artwork.size(), artwork.canvas().blank());
    // A wide glyph at the edge needs its other half.
    for_each_point(tiles_of(area.grown(1, 0) & shown.bounds()), [&](Point which) {
        Tile cells(shown.blank());
        for (const auto& [plane, is_dimmed] : planes) lay_tile(plane, which, is_dimmed, cells);
        if (has_own_colours(properties))
            cells = cells.transformed(
                [&](const Cell& cell) { return in_own_colours(cell, properties); });
        shown.apply(Stencil{which, shown.cells_of(which), cells});
    });
    return shown;
}

Colour on_screen(Colour colour, const Properties& properties) {
    if (!has_own_colours(properties)) return colour;
    return exact(properties.palette ? in_palette(colour, *properties.palette) : colour);
}

}  // namespace hanji
