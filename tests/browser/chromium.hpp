#pragma once

#include <boost/json/object.hpp>

#include "common/canvas/geometry.hpp"
#include "tests/support/process.hpp"
#include "tests/support/scratch.hpp"

namespace hanji {

/// A headless Chromium with one tab, driven through its DevTools pipe. Input goes in as the user's
/// own would. It can reach only 127.0.0.1, and its downloads go to the scratch folder.
class Chromium {
public:
    /// The bits of the DevTools protocol.
    enum Modifier : std::uint8_t { alt = 1, ctrl = 2, meta = 4, shift = 8 };

    explicit Chromium(const Scratch& scratch);
    Chromium(const Chromium&) = delete;
    Chromium& operator=(const Chromium&) = delete;
    ~Chromium();

    boost::json::object call(std::string_view method, boost::json::object parameters = {});
    /// Skips events until one of that name has `part` in it.
    void await_event(std::string_view method, std::string_view part = "");
    /// What the page has logged as errors, or thrown.
    const std::string& errors() const { return errors_; }

    void open(const std::string& url);
    /// The expression's value as a string. It waits for a promise.
    std::string evaluate(const std::string& expression);
    /// Looks at each frame, until the expression is true. It throws if it never is.
    void await(const std::string& expression);
    void await_text(const std::string& selector, std::string_view text);

    /// `key` and `code` are as in a KeyboardEvent. `command` is what the system makes of it.
    void press(std::string_view key, int modifiers = 0, std::string_view code = "",
               std::string_view command = "");
    void type(std::string_view ascii);
    void click(const std::string& selector);
    /// The middle of a cell of the screen, from 0, in the window's pixels.
    Point pixel_of(Point cell);
    void drag(Point from_cell, Point to_cell);
    /// `type` is touchStart, touchMove or touchEnd.
    void touch(std::string_view type, const std::vector<Point>& pixels);

private:
    void send(std::string_view method, boost::json::object parameters);
    boost::json::object read();
    void mouse(std::string_view type, Point pixel);
    Point point_of(const std::string& expression);

    Process process_;
    std::string session_;
    int last_id_ = 0;
    std::vector<std::string> events_;
    std::string errors_;
};

}  // namespace hanji
