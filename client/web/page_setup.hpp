#pragma once

#include <boost/json/object.hpp>

#include "client/editor/keymap.hpp"

namespace hanji::web {

/// The editor's keys in a browser, which leave the browser its own.
const editor::Keymap& page_keymap();
/// What the page is told once: the colours, the shapes of lines and blocks, the tools and the keys.
const boost::json::object& page_setup();

}  // namespace hanji::web
