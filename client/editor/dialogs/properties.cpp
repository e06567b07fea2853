// The dialog for the picture's credits and look.

#include "client/editor/context.hpp"
#include "client/editor/dialogs/dialogs.hpp"
#include "client/view/line_editor.hpp"
#include "client/view/theme.hpp"
#include "client/view/widgets.hpp"

namespace hanji::editor {
namespace {

constexpr int label_width = 10;
constexpr int swatch_width = 2;

/// A row of the dialog. The comments have one for each line.
struct Row {
    Field field;
    std::string label;
    std::string text;
    /// If it has any, the arrows choose among them, and it takes no typing.
    std::vector<std::string> choices;
};

Row choice_row(Field field, std::string label, const std::string& value) {
    const auto choices = std::ranges::find(property_table(), field, &PropertySpec::field)->choices;
    return {field,
            std::move(label),
            value.empty() ? std::string(choices[0]) : value,
            {choices.begin(), choices.end()}};
}

class PropertiesDialog : public Dialog {
public:
    PropertiesDialog(const Properties& properties, std::vector<std::string> font_names)
        : palette_(properties.palette) {
        store(properties, opened_with_);
        rows_ = {{Field::title, "Title", properties.title},
                 {Field::author, "Author", properties.author},
                 {Field::group, "Group", properties.group},
                 {Field::date, "Date", properties.date}};
        for (const std::string& line : properties.comments)
            rows_.push_back({Field::comments, "Comment", line});
        rows_.push_back({Field::comments, "Comment"});

        const std::string font = properties.font ? own_font : properties.font_name;
        font_names.insert(font_names.begin(), "");
        if (std::ranges::count(font_names, font) == 0) font_names.insert(font_names.begin(), font);
        rows_.push_back({Field::font, "Font", font, std::move(font_names)});
        rows_.push_back({Field::palette, "Palette", entry_text()});
        for (const auto& [field, label] : {std::pair{Field::ice, "iCE"},
                                           {Field::spacing, "Spacing"},
                                           {Field::aspect, "Aspect"},
                                           {Field::theme, "Theme"}})
            rows_.push_back(choice_row(field, label, value_of(opened_with_, {field})));
        line_.set_text(row().text);
    }

    bool handle(const InputEvent& event, Context& context) override {
        trouble_.clear();
        if (const auto* mouse = std::get_if<Mouse>(&event)) {
            click(*mouse);
            return true;
        }
        const auto* press = std::get_if<KeyPress>(&event);
        if (press != nullptr && press->is(key::escape)) return false;
        if (press != nullptr && press->is(key::enter)) return !apply(context);
        if (press == nullptr || !navigate(*press)) type(event);
        return true;
    }

    void draw(Surface& surface, const Context& /*context*/) override {
        const int count = static_cast<int>(rows_.size());
        inside_ = draw_panel(surface, {64, count + 2}, "Credits and look",
                             "Up and Down choose · Enter applies · Esc cancels");
        const int listed = std::clamp(inside_.height() - 2, 1, count);
        top_ = std::clamp(std::clamp(top_, present_ - listed + 1, present_), 0, count - listed);
        for (int index = top_; index < top_ + listed; ++index)
            draw_row(surface, index, inside_.top + index - top_);
        surface.write({inside_.left, inside_.bottom - 1}, trouble_.empty() ? hint() : trouble_,
                      trouble_.empty() ? theme::panel_faint : theme::alarm, inside_.right);
    }

private:
    static constexpr const char* own_font = "its own";

    Row& row() { return rows_[present_]; }
    std::string entry_text() const {
        return Colour(palette_.value_or(vga_palette())[entry_]).name();
    }

    std::string_view hint() {
        switch (row().field) {
            case Field::date: return "As 20260131";
            case Field::font: return "Left and Right choose. Images are drawn in it";
            case Field::palette: return "Left and Right choose, type #rrggbb; Delete for the usual";
            case Field::ice: return "Bright backgrounds, in place of blinking";
            case Field::spacing: return "The width of a cell in images, in pixels";
            case Field::theme: return "The usual colours; classic art has vga";
            default: return "";
        }
    }

    void go_to_row(int index) {
        // There is always an empty line after the comments.
        if (row().field == Field::comments && !row().text.empty() &&
            rows_[present_ + 1].field != Field::comments)
            rows_.insert(rows_.begin() + present_ + 1, {Field::comments, "Comment"});
        const int count = static_cast<int>(rows_.size());
        present_ = (index + count) % count;
        line_.set_text(row().field == Field::palette ? "" : row().text);
    }

    void choose(int step) {
        if (row().field == Field::palette) {
            entry_ = (entry_ + Palette().size() + step) % Palette().size();
            return line_.set_text({});
        }
        const auto& choices = row().choices;
        const std::size_t index = std::ranges::find(choices, row().text) - choices.begin();
        row().text = choices[(index + choices.size() + step) % choices.size()];
    }

    bool navigate(KeyPress press) {
        const Point direction = direction_of(press).value_or(Point{});
        const bool is_palette = row().field == Field::palette;
        if (direction.y != 0 || press.code == key::tab) {
            go_to_row(present_ + (direction.y != 0 ? direction.y : press.is(key::tab) ? 1 : -1));
        } else if ((direction.x != 0 || press.is(' ')) && (is_palette || !row().choices.empty())) {
            choose(direction.x != 0 ? direction.x : 1);
        } else if (is_palette && press.is(key::del)) {
            palette_.reset();
        } else {
            return false;
        }
        return true;
    }

    void type(const InputEvent& event) {
        if (!row().choices.empty()) return;
        line_.handle(event);
        if (row().field != Field::palette) {
            row().text = line_.text();
        } else if (const auto colour = Colour::parse(line_.text()); colour && colour->is_rgb()) {
            palette_ = palette_.value_or(vga_palette());
            (*palette_)[entry_] = colour->rgb();
        }
    }

    void click(const Mouse& mouse) {
        const int index = top_ + mouse.place.y - inside_.top;
        if (mouse.action != Mouse::Action::press || !inside_.contains(mouse.place) ||
            index >= std::ssize(rows_))
            return;
        const bool was_present = index == present_;
        go_to_row(index);
        const int swatch = (mouse.place.x - inside_.left - label_width) / swatch_width;
        if (row().field == Field::palette)
            entry_ = std::clamp(swatch, 0, static_cast<int>(Palette().size()) - 1);
        if (was_present && !row().choices.empty()) choose(1);
    }

    void draw_row(Surface& surface, int index, int y) {
        const Row& drawn = rows_[index];
        const bool is_present = index == present_;
        surface.write({inside_.left, y}, drawn.label,
                      is_present ? theme::panel_key : theme::panel_faint);
        int x = inside_.left + label_width;
        if (drawn.field == Field::palette) {
            for (std::size_t entry = 0; const Rgb colour : palette_.value_or(vga_palette())) {
                x = surface.write({x, y}, is_present && entry++ == entry_ ? "><" : "  ",
                                  theme::swatch(Colour(colour)), inside_.right);
            }
            if (!is_present) return;
            x = surface.write({x + 1, y}, entry_text(), theme::panel, inside_.right) + 1;
        }
        if (!drawn.choices.empty()) {
            surface.write({x, y},
                          fmt::format("‹ {} ›", drawn.text.empty() ? "default" : drawn.text),
                          is_present ? theme::chosen : theme::panel, inside_.right);
        } else if (is_present) {
            line_.draw(surface, {x, y, inside_.right, y + 1}, theme::panel);
        } else {
            surface.write({x, y}, drawn.text, theme::panel, inside_.right);
        }
    }

    Result<SettingValues> values() const {
        SettingValues all;
        store(Properties{.palette = palette_}, all);
        std::string comments;
        for (const Row& each : rows_) {
            if (each.field == Field::comments) {
                comments += each.text + '\n';
            } else if (each.field == Field::font && each.text == own_font) {
                for (const Field field : {Field::font, Field::glyphs})
                    hanji::apply({{field}, value_of(opened_with_, {field})}, all);
            } else if (each.field != Field::palette) {
                HANJI_ASSIGN(std::string value, property_value(each.field, each.text));
                hanji::apply({{each.field}, std::move(value)}, all);
            }
        }
        // Empty lines at the end stay only if the file came with them.
        const std::string& old = value_of(opened_with_, {Field::comments});
        comments = comments == old + "\n\n"
                       ? old
                       : comments.substr(0, comments.find_last_not_of('\n') + 1);
        HANJI_ASSIGN(std::string value, property_value(Field::comments, comments));
        hanji::apply({{Field::comments}, std::move(value)}, all);
        return all;
    }

    /// Sends only what the user has changed, since somebody else may have changed the rest.
    bool apply(Context& context) {
        const auto wanted = values();
        if (!wanted) {
            trouble_ = wanted.error().message;
            return false;
        }
        const std::uint32_t step = context.new_step();
        for (const auto& [key, value] : difference(opened_with_, *wanted)) {
            Command command = property_command(key.field, value);
            command.step_token = step;
            if (!context.send(std::move(command))) break;
        }
        return true;
    }

    SettingValues opened_with_;
    std::vector<Row> rows_;
    int present_ = 0;
    LineEditor line_;
    std::optional<Palette> palette_;
    std::size_t entry_ = 0;
    std::string trouble_;
    Rect inside_;
    int top_ = 0;
};

}  // namespace

void open_properties(Context& context, std::vector<std::string> font_names) {
    context.dialog.open(std::make_unique<PropertiesDialog>(context.room().artwork.properties(),
                                                           std::move(font_names)));
}

}  // namespace hanji::editor
