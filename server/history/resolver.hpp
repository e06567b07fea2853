#pragma once

#include "server/history/writes.hpp"

namespace hanji::server {

/// Works out some cells of one tile, by looking down through the live writes. Where it meets a
/// carry, it goes on looking where the cells came from.
class Resolver {
public:
    Resolver(const Writes& writes, Point tile, Tile start)
        : writes_(writes), tile_(tile), result_(std::move(start)) {}

    Tile run(const TileMask& mask, Patch below) &&;

private:
    /// From the place being looked at to the cell of the result that it ends up in.
    struct Route {
        Point offset;
        bool flips_across = false;
        bool flips_down = false;

        Rect image(Rect area) const;
        /// The route from where the carry starts.
        Route before(const Carry& carry) const;
        Tile mirror(Tile cells) const;
        friend bool operator==(const Route&, const Route&) = default;
    };

    /// Cells that are still to be found.
    struct Search {
        Point tile;
        TileMask mask;
        Patch below;
        Route route;
    };

    void look_down(Search search);
    void look_at(const Patch& patch, Search& search);
    void look_at_stage(const Patch& patch, Search& search);
    void take(const Fill& fill, Search& search);
    void take(const Stencil& stencil, Search& search);
    void go_through(const Carry& carry, Patch below, Search& search);
    void take_from_remnant(const Carry& carry, StageId folded, Search& search);
    void put(const Search& search, const TileMask& mask, const Tile& cells);

    const Writes& writes_;
    Point tile_;
    Tile result_;
    /// A list, and not recursion, since a cell may have been carried any number of times.
    std::vector<Search> searches_;
};

}  // namespace hanji::server
