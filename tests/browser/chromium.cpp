#include "tests/browser/chromium.hpp"

#include <boost/json.hpp>
#include <unistd.h>

#include "common/text/unicode.hpp"

namespace hanji {
namespace {

namespace json = boost::json;

Words command_line() {
    // It takes commands on descriptor 3, and answers on 4.
    Words words = {"sh",
                   "-c",
                   R"(exec chromium "$@" 3<&0 4>&1 </dev/null >&2)",
                   "sh",
                   "--headless",
                   "--remote-debugging-pipe",
                   "--user-data-dir=profile",
                   "--window-size=1100,800",
                   "--no-first-run",
                   "--disable-gpu",
                   "--disable-quic",
                   "--disable-background-networking",
                   "--disable-component-update",
                   "--disable-sync",
                   "--no-proxy-server",
                   "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"};
    // It does not start as root otherwise.
    if (::geteuid() == 0) words.emplace_back("--no-sandbox");
    return words;
}

std::string literal(std::string_view text) {
    return json::serialize(json::string(text));
}

int key_code_of(std::string_view key) {
    if (key == "Enter") return 13;
    if (key == "Escape") return 27;
    return key.size() == 1 ? static_cast<int>(to_upper(key.front())) : 0;
}

}  // namespace

Chromium::Chromium(const Scratch& scratch) : process_(command_line(), scratch.folder()) {
    call("Browser.setDownloadBehavior", {{"behavior", "allow"},
                                         {"downloadPath", scratch.folder().native()},
                                         {"eventsEnabled", true}});
    call("Browser.grantPermissions",
         {{"permissions", json::array{"clipboardReadWrite", "clipboardSanitizedWrite"}}});
    const json::value tab = call("Target.createTarget", {{"url", "about:blank"}}).at("targetId");
    session_ = call("Target.attachToTarget", {{"targetId", tab}, {"flatten", true}})
                   .at("sessionId")
                   .as_string();
    for (const char* domain : {"Page.enable", "Runtime.enable", "Log.enable"}) call(domain);
    call("Emulation.setFocusEmulationEnabled", {{"enabled", true}});
}

Chromium::~Chromium() {
    // Killing it would leave its helpers writing to the profile while that is removed.
    session_.clear();
    send("Browser.close", {});
    process_.finish();
}

void Chromium::send(std::string_view method, json::object parameters) {
    json::object message{{"id", ++last_id_}, {"method", method}, {"params", std::move(parameters)}};
    if (!session_.empty()) message["sessionId"] = session_;
    process_.write(json::serialize(message) + '\0');
}

json::object Chromium::read() {
    std::string text = process_.read_until('\0');
    json::object message = json::parse(text).as_object();
    const json::value* method = message.if_contains("method");
    if (method == nullptr) return message;
    if (*method == "Runtime.exceptionThrown" || *method == "Log.entryAdded") errors_ += text + '\n';
    events_.push_back(std::move(text));
    return message;
}

json::object Chromium::call(std::string_view method, json::object parameters) {
    send(method, std::move(parameters));
    json::object message;
    while (message["id"] != last_id_) message = read();
    if (message.contains("error"))
        throw std::runtime_error(fmt::format("{}: {}", method, json::serialize(message)));
    return message.at("result").as_object();
}

void Chromium::await_event(std::string_view method, std::string_view part) {
    const auto is_wanted = [&](const std::string& event) {
        return event.find(literal(method)) != std::string::npos &&
               event.find(part) != std::string::npos;
    };
    while (std::ranges::none_of(events_, is_wanted)) read();
    events_.clear();
}

void Chromium::open(const std::string& url) {
    events_.clear();
    call("Page.navigate", {{"url", url}});
    await_event("Page.loadEventFired");
}

std::string Chromium::evaluate(const std::string& expression) {
    const json::object result =
        call("Runtime.evaluate",
             {{"expression", fmt::format("(async () => String(await ({})))()", expression)},
              {"awaitPromise", true}});
    if (result.contains("exceptionDetails"))
        throw std::runtime_error(json::serialize(result.at("result")) + errors_);
    return std::string(result.at("result").at("value").as_string());
}

void Chromium::await(const std::string& expression) {
    evaluate(fmt::format(R"((async () => {{
        for (const end = Date.now() + 40000; !(await ({})); await new Promise(requestAnimationFrame)) {{
            if (Date.now() > end) throw new Error({} + " never held; the page shows " + document.body.innerText + document.querySelector("canvas").textContent.replace(/ +/g, " "));
        }}
    }})())",
                         expression, literal(expression)));
}

void Chromium::await_text(const std::string& selector, std::string_view text) {
    await(fmt::format("document.querySelector({})?.textContent.includes({})", literal(selector),
                      literal(text)));
}

void Chromium::press(std::string_view key, int modifiers, std::string_view code,
                     std::string_view command) {
    json::object event{{"type", "keyDown"},
                       {"key", key},
                       {"code", code},
                       {"modifiers", modifiers},
                       {"windowsVirtualKeyCode", key_code_of(key)}};
    if (modifiers == 0 && (key.size() == 1 || key == "Enter"))
        event["text"] = key == "Enter" ? "\r" : key;
    if (!command.empty()) event["commands"].emplace_array().emplace_back(command);
    call("Input.dispatchKeyEvent", event);
    event["type"] = "keyUp";
    call("Input.dispatchKeyEvent", event);
}

void Chromium::type(std::string_view ascii) {
    for (const char& letter : ascii) press({&letter, 1});
}

Point Chromium::point_of(const std::string& expression) {
    const json::value both =
        json::parse(evaluate(fmt::format("JSON.stringify(({}).map(Math.round))", expression)));
    return {both.at(0).to_number<int>(), both.at(1).to_number<int>()};
}

void Chromium::mouse(std::string_view type, Point pixel) {
    call("Input.dispatchMouseEvent",
         {{"type", type}, {"x", pixel.x}, {"y", pixel.y}, {"button", "left"}, {"clickCount", 1}});
}

void Chromium::click(const std::string& selector) {
    await(fmt::format("document.querySelector({})?.checkVisibility()", literal(selector)));
    const Point middle =
        point_of(fmt::format("((box) => [box.x + box.width / 2, box.y + box.height / 2])"
                             "(document.querySelector({}).getBoundingClientRect())",
                             literal(selector)));
    mouse("mousePressed", middle);
    mouse("mouseReleased", middle);
}

Point Chromium::pixel_of(Point cell) {
    return point_of(
        fmt::format(R"(((box, cell) => [box.x + ({} + 0.5) * cell, box.y + ({} + 0.5) * 2 * cell])(
        sheet.getBoundingClientRect(), parseFloat(sheet.style.getPropertyValue("--cell"))))",
                    cell.x, cell.y));
}

void Chromium::drag(Point from_cell, Point to_cell) {
    mouse("mousePressed", pixel_of(from_cell));
    mouse("mouseMoved", pixel_of(to_cell));
    mouse("mouseReleased", pixel_of(to_cell));
}

void Chromium::touch(std::string_view type, const std::vector<Point>& pixels) {
    json::array points;
    for (const Point pixel : pixels)
        points.push_back(json::object{{"x", pixel.x}, {"y", pixel.y}, {"id", points.size()}});
    call("Input.dispatchTouchEvent", {{"type", type}, {"touchPoints", points}});
}

}  // namespace hanji
