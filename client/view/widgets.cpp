#include "client/view/widgets.hpp"

#include "client/view/theme.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

/// `text` less its first `columns`.
std::string_view scrolled_by(std::string_view text, int columns) {
    while (columns > 0 && !text.empty()) columns -= grapheme_width(take_grapheme(text));
    return text;
}

}  // namespace

Rect draw_panel(Surface& surface, Size inner, std::string_view title, std::string_view footer) {
    const Size screen = surface.size();
    const int wanted = std::max({inner.width, text_width(title), text_width(footer)}) + 4;
    const Size size{std::min(wanted, screen.width), std::min(inner.height + 2, screen.height)};
    const Rect frame =
        Rect::at({(screen.width - size.width) / 2, (screen.height - size.height) / 2}, size);

    const auto edge = [](char32_t glyph) { return Cell(Glyph(glyph), theme::panel_faint); };
    surface.fill(frame, edge(U'─'));
    surface.fill({frame.left, frame.top + 1, frame.right, frame.bottom - 1}, edge(U'│'));
    surface.fill({frame.left + 1, frame.top + 1, frame.right - 1, frame.bottom - 1}, edge(' '));
    surface.put(frame.origin(), edge(U'╭'));
    surface.put({frame.right - 1, frame.top}, edge(U'╮'));
    surface.put({frame.left, frame.bottom - 1}, edge(U'╰'));
    surface.put(frame.last(), edge(U'╯'));
    surface.write({frame.left + 1, frame.top}, fmt::format(" {} ", title),
                  theme::panel.with(Style::bold), frame.right - 1);
    if (!footer.empty()) {
        surface.write({frame.left + 1, frame.bottom - 1}, fmt::format(" {} ", footer),
                      theme::panel_faint, frame.right - 1);
    }
    surface.cursor.reset();
    return {frame.left + 2, frame.top + 1, frame.right - 2, frame.bottom - 1};
}

int message_width(const Surface& surface) {
    return std::clamp(surface.size().width - 4, 3, 72);
}

void draw_message(Surface& surface, const std::vector<std::string>& lines, std::string_view title,
                  std::string_view footer) {
    const Rect inside = draw_panel(
        surface, {message_width(surface), static_cast<int>(lines.size())}, title, footer);
    for (int row = 0; row < inside.height(); ++row)
        surface.write({inside.left, inside.top + row}, lines[row], theme::panel, inside.right);
}

std::vector<std::string> wrap(std::string_view text, int width) {
    std::vector<std::string> lines;
    while (!text.empty()) {
        std::string_view rest = text;
        std::size_t fits = 0;
        std::size_t at_space = 0;
        for (int used = 0; !rest.empty();) {
            if (rest.front() == ' ') at_space = fits;
            used += grapheme_width(take_grapheme(rest));
            if (used > width && fits > 0) break;
            fits = text.size() - rest.size();
        }
        const std::size_t length = fits < text.size() && at_space > 0 ? at_space : fits;
        lines.emplace_back(text.substr(0, length));
        text = trimmed(text.substr(length));
    }
    return lines;
}

void draw_long_message(Surface& surface, int bottom, std::string_view text, const Style& style) {
    const int width = surface.size().width;
    const std::vector<std::string> lines = wrap(text, width - 2);
    const int top = std::max(0, bottom - static_cast<int>(lines.size()));
    surface.fill({0, top, width, bottom}, Cell(Glyph(), style));
    for (int y = top; y < bottom; ++y) surface.write({1, y}, lines[y - top], style);
}

std::optional<Point> direction_of(KeyPress press) {
    switch (press.code) {
        case key::up: return Point{0, -1};
        case key::down: return Point{0, 1};
        case key::left: return Point{-1, 0};
        case key::right: return Point{1, 0};
        default: return std::nullopt;
    }
}

TextPanel::TextPanel(std::string title, std::vector<std::string> lines)
    : title_(std::move(title)), lines_(std::move(lines)) {
    for (std::string& line : lines_) {
        // Only the first tab has a meaning.
        const std::size_t tab = std::min(line.find('\t'), line.size());
        std::replace(line.begin() + static_cast<std::ptrdiff_t>(std::min(tab + 1, line.size())),
                     line.end(), '\t', ' ');
    }
    int rest_width = 0;
    for (const std::string_view line : lines_) {
        const std::size_t tab = line.find('\t');
        if (tab == std::string_view::npos) {
            width_ = std::max(width_, text_width(line));
        } else {
            key_width_ = std::max(key_width_, text_width(line.substr(0, tab)) + 2);
            rest_width = std::max(rest_width, text_width(line.substr(tab + 1)));
        }
    }
    width_ = std::max(width_, key_width_ + rest_width);
}

bool TextPanel::handle(const InputEvent& event) {
    if (const auto* mouse = std::get_if<Mouse>(&event)) {
        scrolled_ = scrolled_ + mouse->distance({8, 3});
        return mouse->action != Mouse::Action::press;
    }
    const auto* press = std::get_if<KeyPress>(&event);
    if (press == nullptr) return true;
    if (const auto direction = direction_of(*press)) {
        scrolled_ = scrolled_ + Point{8 * direction->x, direction->y};
    } else if (press->is(key::page_down) || press->is(' ') || press->is(key::page_up)) {
        scrolled_.y += press->is(key::page_up) ? -page_ : page_;
    } else if (press->is(key::home) || press->is(key::end)) {
        scrolled_.y = press->is(key::home) ? 0 : static_cast<int>(lines_.size());
    } else {
        return false;
    }
    return true;
}

void TextPanel::draw(Surface& surface) {
    const int count = static_cast<int>(lines_.size());
    const bool fits = count + 2 <= surface.size().height && width_ + 4 <= surface.size().width;
    const Rect inside = draw_panel(surface, {width_, count}, title_,
                                   fits ? "Esc closes" : "Arrows scroll · Esc closes");
    page_ = std::max(1, inside.height());
    const Point farthest{std::max(0, width_ - inside.width()), std::max(0, count - page_)};
    scrolled_ = Rect::spanning({}, farthest).nearest(scrolled_);

    for (int row = 0; row < inside.height() && scrolled_.y + row < count; ++row) {
        const std::string_view line = lines_[scrolled_.y + row];
        const auto write = [&](int column, std::string_view text, const Style& style) {
            surface.write({inside.left + std::max(0, column - scrolled_.x), inside.top + row},
                          scrolled_by(text, scrolled_.x - column), style, inside.right);
        };
        const std::size_t tab = line.find('\t');
        if (tab == std::string_view::npos) {
            write(0, line, theme::panel);
        } else {
            write(0, line.substr(0, tab), theme::panel_key);
            write(key_width_, line.substr(tab + 1), theme::panel);
        }
    }
}

}  // namespace hanji
