#include "client/web/page_setup.hpp"

#include <boost/json.hpp>

#include "client/editor/tools/table.hpp"
#include "common/raster/shapes.hpp"

namespace hanji::web {
namespace {

namespace json = boost::json;

json::array colours() {
    json::array all;
    for (int index = 0; index < 256; ++index) all.push_back(Colour::indexed(index).rgb().hex());
    return all;
}

json::array encode(const Shape& shape) {
    // Hundredths of a pixel are exact enough, and shorter.
    const auto hundredths = [](double pixels) { return std::lround(100 * pixels); };
    json::array boxes;
    for (const Rect box : shape.boxes)
        boxes.push_back(json::array{box.left, box.top, box.right, box.bottom});
    json::array polygons;
    for (const Polygon& polygon : shape.polygons) {
        json::array corners;
        for (const Vertex corner : polygon)
            corners.push_back(json::array{hundredths(corner.x), hundredths(corner.y)});
        polygons.push_back(std::move(corners));
    }
    return {boxes, polygons, shape.opacity};
}

json::object shapes() {
    json::object all;
    for (char32_t code = U'─'; code <= U'◿'; ++code) {
        if (const auto shape = shape_of(Glyph(code))) all[Glyph(code).text()] = encode(*shape);
    }
    return all;
}

json::array tools() {
    json::array all;
    for (const editor::ToolSpec& tool : editor::tool_table())
        all.push_back(json::array{tool.label, page_keymap().key_of(tool.action), tool.summary});
    return all;
}

json::object keys() {
    json::object all;
    for (const editor::ActionGroup& group : editor::action_groups()) {
        for (const editor::Action& action : group.actions) {
            for (const std::string& key : page_keymap().keys_of(action.name))
                all[key] = action.name;
        }
    }
    return all;
}

editor::Keymap make_keymap() {
    editor::Keymap keymap = editor::Keymap::standard();
    // Browsers keep some of these from any page, and people expect the others to work as usual.
    const auto rebound = keymap.rebind(R"(
        Ctrl-N none
        Ctrl-T none
        Ctrl-W none
        Ctrl-R none
        F5 none
        F11 none
        F12 none
        Alt-Shift-C chat
        Alt-Shift-R resize-canvas
        Ctrl-S export
    )");
    if (!rebound) throw std::logic_error(rebound.error().message);
    for (const char* action :
         {"open", "import", "trace-picture", "save", "repaint", "wide-glyphs", "suspend", "quit"})
        keymap.withhold(action);
    return keymap;
}

}  // namespace

const editor::Keymap& page_keymap() {
    static const editor::Keymap keymap = make_keymap();
    return keymap;
}

const json::object& page_setup() {
    static const json::object setup{{"colours", colours()},
                                    {"shapes", shapes()},
                                    {"tools", tools()},
                                    {"diagramTools", editor::diagram_tool_count},
                                    {"keys", keys()}};
    return setup;
}

}  // namespace hanji::web
