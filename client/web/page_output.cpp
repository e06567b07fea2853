#include "client/web/page_output.hpp"

#include <boost/json.hpp>

#include "client/view/theme.hpp"
#include "common/text/unicode.hpp"

namespace hanji::web {
namespace {

namespace json = boost::json;

json::array pair_of(Point place) {
    return {place.x, place.y};
}

json::array pair_of(const editor::Status& status) {
    constexpr std::array tones = {"faint", "plain", "good", "notice", "alarm"};
    return {trimmed(status.text), tones.at(static_cast<std::size_t>(status.tone))};
}

/// Gathers neighbouring cells of one style and width into runs.
class Runs {
public:
    void add(Point place, const Cell& cell) {
        const Glyph& glyph = cell.glyph();
        const bool goes_on = !text_.empty() && place == end_ && cell.style() == first_.style() &&
                             glyph.width() == first_.glyph().width() && glyph.is_one_code_point() &&
                             first_.glyph().is_one_code_point();
        if (!goes_on) {
            close_run();
            start_ = place;
            first_ = cell;
        }
        glyph.append_to(text_);
        end_ = place + Point{glyph.width(), 0};
    }

    json::array take() && {
        close_run();
        return std::move(runs_);
    }

private:
    void close_run() {
        if (text_.empty()) return;
        const Style& style = first_.style();
        // The page takes a string apart by code points, so a longer glyph goes in an array.
        json::array run{start_.x,
                        start_.y,
                        style.foreground.code(),
                        style.background.code(),
                        style.attributes,
                        first_.glyph().width()};
        run.push_back(first_.glyph().is_one_code_point()
                          ? json::value(text_)
                          : json::value(json::array(1, json::value(text_))));
        runs_.push_back(std::move(run));
        text_.clear();
    }

    json::array runs_;
    Point start_;
    Point end_;
    Cell first_;
    std::string text_;
};

}  // namespace

void describe(const editor::Controls& controls, json::object& state) {
    state["title"] = controls.title;
    state["tool"] = json::array{controls.tool, controls.tool_option};
    state["offers"] = json::array(controls.offers.begin(), controls.offers.end());
    state["pen"] = json::array{controls.pen.foreground.code(), controls.pen.background.code()};
    state["brush"] = controls.brush.text();
    json::array palette;
    for (const Colour colour : controls.palette) palette.push_back(colour.code());
    state["palette"] = std::move(palette);
    std::string glyphs;
    for (const char32_t glyph : controls.glyphs) append_utf8(glyphs, glyph);
    state["glyphs"] = glyphs;
    state["message"] = pair_of(controls.message);
    state["saved"] = pair_of(controls.saved);
    state["place"] = pair_of(controls.cursor);
    state["dialog"] = controls.has_dialog;
}

void describe(const RoomView& room, json::object& state) {
    const auto colour_of = [](const std::string& name) {
        return theme::colour_of_person(name).code();
    };
    json::array people;
    for (const Person& person : room.others)
        people.push_back(json::array{person.name, colour_of(person.name), person.id});
    json::array chat;
    for (const ChatLine& line : room.notes.chat())
        chat.push_back(json::array{line.author, colour_of(line.author), line.text});
    state["others"] = std::move(people);
    state["headCount"] = room.head_count;
    state["chat"] = std::move(chat);
    state["viewOnly"] = room.role == Role::viewer;
    state["online"] = room.connection == Connection::online;
}

void PageWriter::show(Surface frame, json::object state, json::object& message) {
    if (frame.size() != shown_.size()) {
        shown_ = Surface(frame.size());
        message["size"] = json::array{frame.size().width, frame.size().height};
    }
    Runs runs;
    frame.for_each_change(shown_, [&](Point place, const Cell& cell) { runs.add(place, cell); });
    if (json::array cells = std::move(runs).take(); !cells.empty())
        message["cells"] = std::move(cells);
    state["cursor"] = frame.cursor ? json::value(pair_of(*frame.cursor)) : json::value();
    for (const auto& field : state) {
        const json::value* before = state_.if_contains(field.key());
        if (before == nullptr || *before != field.value()) message[field.key()] = field.value();
    }
    shown_ = std::move(frame);
    state_ = std::move(state);
}

}  // namespace hanji::web
