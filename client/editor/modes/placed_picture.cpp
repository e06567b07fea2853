#include "client/editor/modes/placed_picture.hpp"

#include "client/editor/context.hpp"
#include "client/editor/modes/floating.hpp"
#include "common/canvas/find.hpp"

namespace hanji::editor {
namespace {

/// A square of this many cells a side fits in one packet, whatever the cells hold.
constexpr int part_side = 256;
/// All of it is drawn again at each move, and waits in memory for the server.
constexpr std::int64_t max_floating_cells = 1'000'000;

class FloatingPicture : public Floating {
public:
    FloatingPicture(Context& context, Canvas picture)
        : Floating(context), picture_(std::move(picture)) {}

    std::vector<Command> commands() const override {
        const Size size = picture_.size();
        const Point corner = corner_within_canvas(Rect::at(end(), size));
        const Rect area = Rect::at(corner, size);
        auto parts = paste_in_parts(picture_, corner, area, context().clipboard.opacity());
        for (Command& part : parts) part = context().reaching(area, std::move(part));
        return parts;
    }

private:
    Canvas picture_;
};

}  // namespace

std::vector<Command> paste_in_parts(const Canvas& picture, Point position, Rect area,
                                    Opacity opacity) {
    std::vector<Command> parts;
    for (int y = area.top; y < area.bottom; y += part_side) {
        for (int x = area.left; x < area.right; x += part_side) {
            const Rect part = Rect::at({x, y}, {part_side, part_side}) & area;
            parts.push_back(make_command(Verb::paste, {part.origin()}).with(opacity));
            parts.back().block = std::make_shared<const Canvas>(picture.cropped(part - position));
        }
    }
    return parts;
}

Result<> float_picture(Context& context, const Canvas& picture) {
    const Rect content = content_bounds(picture, picture.bounds());
    if (content.empty()) return fail("it is blank");
    const Rect area{0, 0, content.right, content.bottom};
    if (area.area() > max_floating_cells) {
        return fail("it has {}x{} cells, and the limit here is {}; use hanji import", area.right,
                    area.bottom, max_floating_cells);
    }
    if (!Rect::of(context.largest_canvas()).contains(area)) {
        return fail("it needs a canvas of {}x{}; {} resizes", area.right, area.bottom,
                    context.key_of("resize-canvas"));
    }
    context.deselect();
    context.gesture.begin(std::make_unique<FloatingPicture>(context, picture.cropped(area)));
    return {};
}

}  // namespace hanji::editor
