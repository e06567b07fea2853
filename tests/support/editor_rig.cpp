#include "tests/support/editor_rig.hpp"

#include "client/editor/room_events.hpp"
#include "client/input/decoder.hpp"
#include "common/canvas/plain_text.hpp"
#include "common/script/scanner.hpp"
#include "common/text/unicode.hpp"

namespace hanji {

EditorRig::EditorRig(ManualRoom& room, const std::string& name, Size screen)
    : size(screen),
      member(
          room.join(name, {.predict = true, .presence = true, .reports = editor::is_noteworthy})),
      editor(member.session, *this, {.name = name, .title = "test"}),
      room_(room) {
    catch_up();
}

Result<std::shared_ptr<const EditStats>> EditorRig::stats(Seq seq) {
    HANJI_TRY(stats_->extend(room_.store, seq));
    return stats_;
}

void EditorRig::catch_up() {
    if (settles) {
        room_.now += Duration(50);
        room_.settle();
    }
    editor.update(room_.now, size);
}

void EditorRig::handle(const InputEvent& event) {
    catch_up();
    editor.render();
    editor.handle(event);
    if (std::holds_alternative<KeyPress>(event)) ++keystrokes;
    catch_up();
}

void EditorRig::press(std::string_view keys) {
    for (Scanner names(keys); !names.at_end();) {
        const std::string_view word = names.word();
        const std::size_t star = word.find('*', 1);
        const auto key = KeyPress::parse(word.substr(0, star));
        if (!key) throw std::runtime_error(fmt::format("no key {}", word));
        const int times =
            star == std::string_view::npos ? 1 : to_number<int>(word.substr(star + 1)).value();
        for (int done = 0; done < times; ++done) handle(*key);
    }
}

void EditorRig::type(std::string_view bytes) {
    for (const InputEvent& event : InputDecoder().feed(bytes)) handle(event);
}

void EditorRig::mouse(Mouse::Action action, Point place, Mouse::Button button) {
    handle(Mouse{action, place - Point{1, 1}, button});
}

void EditorRig::drag(Point from, Point to, Mouse::Button button) {
    mouse(Mouse::Action::press, from, button);
    mouse(Mouse::Action::drag, to, button);
    mouse(Mouse::Action::release, to, button);
}

Point EditorRig::place_of(std::string_view words) {
    const auto rows = lines_of(screen());
    for (int y = size.height - 1; y >= 0; --y) {
        const std::size_t found = rows[y].find(words);
        if (found != std::string::npos) return {text_width(rows[y].substr(0, found)) + 1, y + 1};
    }
    throw std::runtime_error(fmt::format("no {} in\n{}", words, screen()));
}

void EditorRig::command(std::string_view line) {
    type(fmt::format("\x10{}\r", line));
}

Surface EditorRig::frame() {
    catch_up();
    return editor.render();
}

std::string EditorRig::screen() {
    const Surface surface = frame();
    std::string text;
    for (int y = 0; y < size.height; ++y) text += surface.row_text(y) + '\n';
    return text;
}

std::string EditorRig::picture() {
    catch_up();
    std::string text = plain_text(context().canvas());
    return text.erase(text.find_last_not_of('\n') + 1);
}

}  // namespace hanji
