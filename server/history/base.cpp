#include "server/history/base.hpp"

namespace hanji::server {

void Base::keep_remnant_for(const Stage& reversal) {
    Rect area;
    for (const Carry& carry : reversal.restored) area = area | carry.from;
    if (area.empty()) return;
    Remnant remnant{area.origin(), Canvas(area.size(), cells.blank())};
    if (const Rect known = area & cells.bounds(); !known.empty())
        remnant.cells.copy(cells, known, known.origin() - area.origin());
    remnants[reversal.reverses] = std::move(remnant);
}

void Base::fold(const Stage& stage) {
    Rect reach = cells.bounds() | stage.writes.bounds();
    for (const Carry& carry : stage.carries) reach = reach | carry.from | carry.landing();
    for (const Carry& carry : stage.restored) reach = reach | carry.landing();
    cells.resize(reach.size());

    const Canvas beneath = cells;
    for (const Carry& carry : stage.carries) apply_carry(carry, beneath, cells);
    if (!stage.restored.empty()) {
        const auto remnant = remnants.extract(stage.reverses);
        for (const Carry& carry : stage.restored) {
            cells.fill(carry.landing(), cells.blank());
            if (!remnant) continue;
            apply_carry({carry.from - remnant.mapped().origin, carry.to}, remnant.mapped().cells,
                        cells);
        }
    }
    cells.apply(stage.writes);
    size = stage.size_after(size);
}

}  // namespace hanji::server
