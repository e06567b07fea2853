#include "client/report/shapes_json.hpp"

#include <algorithm>

#include <boost/json.hpp>

#include "common/diagram/box_text.hpp"
#include "common/diagram/graph.hpp"

namespace hanji {

namespace json = boost::json;

Result<std::string> shapes_json(const Canvas& canvas) {
    const diagram::Boxes reader{diagram::Grid(canvas), 10 * diagram::max_steps};
    const std::vector<Rect> all = reader.within(canvas.bounds());
    json::array boxes;
    for (const Rect box : all) {
        boxes.push_back(json::object{{"x", box.left + 1},
                                     {"y", box.top + 1},
                                     {"width", box.width()},
                                     {"height", box.height()},
                                     {"label", label_of(reader, box)}});
    }
    const auto index_of = [&](Rect box) -> json::value {
        const auto found = std::ranges::lower_bound(all, box.origin(), {}, &Rect::origin);
        if (found == all.end() || *found != box) return nullptr;
        return found - all.begin();
    };
    json::array connectors;
    for (const diagram::Connection& connection : connections_of(reader, all)) {
        connectors.push_back(json::object{{"from", index_of(connection.from)},
                                          {"to", index_of(connection.to)},
                                          {"heads", connection.heads},
                                          {"label", connection.label}});
    }
    HANJI_TRY(reader.check_steps());
    return json::serialize(json::object{{"boxes", boxes}, {"connectors", connectors}}) + '\n';
}

}  // namespace hanji
