#pragma once

#include <boost/json/object.hpp>

#include "client/editor/controls.hpp"
#include "client/sync/room_view.hpp"
#include "client/view/surface.hpp"

// What the page is sent. Each message is a JSON object with only the fields that have changed.
// page/messages.js describes them.
namespace hanji::web {

void describe(const editor::Controls& controls, boost::json::object& state);
void describe(const RoomView& room, boost::json::object& state);

/// Remembers what the page has, and makes the messages that bring it up to date.
class PageWriter {
public:
    /// Adds to `message` the cells and the fields of `state` that the page does not have yet.
    void show(Surface frame, boost::json::object state, boost::json::object& message);

private:
    Surface shown_{{}};
    boost::json::object state_;
};

}  // namespace hanji::web
