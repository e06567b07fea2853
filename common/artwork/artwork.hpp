#pragma once

#include <map>

#include "common/artwork/change.hpp"
#include "common/artwork/properties.hpp"

namespace hanji {

/// A whole picture: its layers, its frames, their cells and its properties. Copying it is cheap,
/// and with one layer and one frame it costs what its canvas does.
///
/// The blank of the main plane is the picture's, and that of any other is Cell::empty(). The layers
/// below show through a plane's blank.
class Artwork {
public:
    using Planes = std::map<PlaneId, Canvas>;

    Artwork() = default;
    explicit Artwork(Canvas canvas) : canvas_(std::move(canvas)) {}
    /// Each plane is cut or grown to the size, and its own blank counts as nothing there.
    static Result<Artwork> make(Size size, const Structure& structure, const Planes& planes,
                                const Properties& properties = {});
    /// From what canvas(), settings() and stored_planes() gave.
    static Result<Artwork> restore(Canvas canvas, SettingValues settings, Planes planes);

    /// The first frame, flattened. It is all that a client of the first release sees.
    const Canvas& canvas() const { return canvas_; }
    Size size() const { return canvas_.size(); }
    const SettingValues& settings() const { return described().settings; }
    const Structure& structure() const { return described().structure; }
    const Properties& properties() const { return described().properties; }

    /// Whether canvas() is the main plane, and there is no other.
    bool is_plain() const { return !planes_; }
    /// A plane that has never been drawn on, or that the picture lacks, is blank.
    Canvas plane(PlaneId id) const;
    /// The planes that may have content. None if it is plain.
    const Planes& stored_planes() const;

    /// The exported layers of a frame, each on the one below, in the colours of the palette.
    Canvas flattened(FrameId frame) const;
    /// The same with the palette's numbers, as a file with that palette holds it.
    Canvas flattened_by_number(FrameId frame) const;
    /// What the palette makes of cells.
    Canvas in_own_colours(const Canvas& cells) const;

    /// The top exported plane with content there, in the frame of `otherwise`.
    PlaneId plane_shown_at(Point place, PlaneId otherwise) const;

    /// Equal pictures have equal hashes. Without settings, it is that of the canvas.
    std::uint64_t hash() const;

    /// Takes an edit from the log.
    void apply(const Diff& diff, const ArtworkChange* change);
    /// The same for an edit of one glyph that has no change.
    void put(Point place, const Cell& cell) { canvas_.put(place, cell); }
    /// Makes the change, and returns it as the log has it.
    ArtworkEdit carry_out(ArtworkChange change);

    /// In every plane, whatever their settings.
    friend bool have_same_cells(const Artwork& a, const Artwork& b);
    friend bool operator==(const Artwork& a, const Artwork& b);

private:
    /// The settings, and what they say.
    struct Description {
        SettingValues settings;
        Structure structure;
        Properties properties;
    };

    const Description& described() const;
    bool can_be_plain() const;
    void describe(SettingValues settings);
    void change_planes(const ArtworkChange& change);
    Diff flattened_writes(const ArtworkChange& change) const;
    Tile flattened_tile(FrameId frame, Point which, const TileMask& mask) const;

    Canvas canvas_;
    /// Null without settings.
    CopyOnWrite<Description> description_;
    CopyOnWrite<Planes> planes_;
};

}  // namespace hanji
