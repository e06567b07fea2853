#pragma once

#include <boost/json/array.hpp>

#include "tests/browser/chromium.hpp"
#include "tests/support/gateway.hpp"

namespace hanji {

struct WithBrowser : WithGateway {
    /// Opens the page as a newcomer, and gives the name. `room` may be a whole link.
    void join(const std::string& name, const std::string& room = "test") {
        browser.open(room.starts_with("http") ? room : url + room);
        browser.await("gate.open");
        browser.type(name);
        browser.press("Enter");
        browser.await("!gate.open");
    }

    void await_canvas(std::string_view text) { browser.await_text("canvas", text); }
    void await_no_canvas(std::string_view text) {
        browser.await(
            fmt::format("!document.querySelector('canvas').textContent.includes('{}')", text));
    }
    /// Waits until the page shows `text`, and has nothing unsaved.
    void await_saved(std::string_view text) {
        await_canvas(text);
        browser.await_text("#saved", "saved");
    }

    Chromium browser{*this};
};

}  // namespace hanji
