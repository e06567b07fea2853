#include "client/script/queries.hpp"

#include <ranges>

#include "client/report/progress.hpp"
#include "client/report/shapes_json.hpp"
#include "common/artwork/commands.hpp"
#include "common/canvas/find.hpp"
#include "common/drawing/painter.hpp"
#include "common/log/cell_history.hpp"
#include "common/log/edit_stats.hpp"
#include "common/omok/reports.hpp"
#include "common/script/parser.hpp"
#include "common/system/files.hpp"
#include "common/text/times.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

namespace fs = std::filesystem;

/// Where the file `name` goes. Links are followed first, so that none leads out of the folder.
Result<fs::path> path_within(const fs::path& folder, const std::string& name) {
    if (!is_printable(name)) return fail("{} has a control character", quoted_excerpt(name));
    std::error_code error;
    const fs::path root = fs::weakly_canonical(fs::absolute(folder, error), error);
    fs::path path = fs::weakly_canonical(root / name, error);
    if (error) return fail("{}: {}", quoted_excerpt(name), error.message());
    const fs::path inside = path.lexically_relative(root);
    if (inside.empty() || *inside.begin() == ".." || inside == ".") {
        return fail("{} is outside the folder {}; choose another with --out", quoted_excerpt(name),
                    display_name(folder));
    }
    if (ascii_lower(path.filename().native()).find(".hanji") != std::string::npos) {
        return fail("{} is a name for a room's file, which a picture must not replace",
                    quoted_excerpt(name));
    }
    return path;
}

std::string history_for_programs(const std::vector<CellChange>& changes) {
    std::string text;
    for (const CellChange& change : changes)
        text += fmt::format("{}\t{}\t{}\n", change.seq, change.author, change.cell.glyph().text());
    return text;
}

std::string history_for_people(Point place, const std::vector<CellChange>& changes) {
    std::string text =
        fmt::format("Changes of cell {},{}: {}\n", place.x + 1, place.y + 1, changes.size());
    for (const CellChange& change : std::views::reverse(changes)) {
        const Style& style = change.cell.style();
        const std::string colours =
            style == Style{}
                ? ""
                : fmt::format(" in {} on {}", style.foreground.name(), style.background.name());
        text += fmt::format("{}\t{}  {}: '{}'{}\n", change.seq, local_time(change.time),
                            change.author, change.cell.glyph().text(), colours);
    }
    return text;
}

std::string layer_lines(const Structure& structure, LayerId present) {
    std::string text;
    for (const Layer& layer : structure.layers) {
        text +=
            fmt::format("{}\t{}{}{}{}\n", layer.name, layer.is_hidden ? "hidden" : "shown",
                        layer.is_locked ? " locked" : "", layer.is_reference ? " reference" : "",
                        layer.id == present ? " present" : "");
    }
    return text;
}

std::string frame_lines(const Structure& structure, FrameId present) {
    std::string text;
    for (const Frame& frame : structure.frames) {
        text += fmt::format("{}\t{}{}\n", structure.index_of(frame) + 1, frame.duration.count(),
                            frame.id == present ? "\tpresent" : "");
    }
    return text;
}

class Answerer {
public:
    Answerer(PlaneId plane, Client& client, const AnswerSettings& settings)
        : client_(client),
          view_(client.view()),
          plane_(plane),
          canvas_(view_.artwork.flattened(plane.frame)),
          archive_(client.archive()),
          settings_(settings) {
        if (!settings.shows_progress) archive_.silence();
    }

    Result<> operator()(const directive::Get& query) {
        HANJI_TRY(clip(canvas_, Rect::at(query.place)));
        answer.text = canvas_.shown(query.place).glyph().text() + '\n';
        return {};
    }

    Result<> operator()(const directive::Show& /*query*/) {
        HANJI_TRY(check_size());
        const std::string edge = fmt::format("+{:-<{}}+\n", "", canvas_.size().width);
        answer.text = edge + rows("|") + edge;
        return {};
    }

    Result<> operator()(const directive::NewestSeq& /*query*/) {
        answer.text = fmt::format("{}\n", view_.seq);
        return {};
    }

    Result<> operator()(const directive::Save& query) {
        HANJI_TRY(check_size());
        answer.text = (query.name.empty() ? "" : printable(query.name) + '\n') + rows("");
        if (query.name.empty()) return {};
        if (!settings_.folder)
            return fail("a guest has no files here; use export, or download the picture");
        HANJI_ASSIGN(const fs::path path, path_within(*settings_.folder, query.name));
        HANJI_TRY(check_not_edited(path, settings_));
        HANJI_ASSIGN(const Losses losses,
                     export_to_file(path, {.format = export_format_of(query.name)}, view_,
                                    plane_.frame, archive_, settings_));
        for (const std::string& loss : losses.messages())
            answer.losses.push_back(fmt::format("{}: {}", query.name, loss));
        return {};
    }

    Result<> operator()(const directive::History& query) {
        HANJI_ASSIGN(const auto changes, changes_of(query.place, Whereabouts::followed));
        answer.text = query.for_people ? history_for_people(query.place, changes)
                                       : history_for_programs(changes);
        return {};
    }

    Result<> operator()(const directive::Overdraw& query) {
        if (query.place) {
            HANJI_ASSIGN(const auto changes, changes_of(*query.place, Whereabouts::in_place));
            answer.text = fmt::format("{}\n", changes.size());
            return {};
        }
        EditStats stats;
        HANJI_TRY(stats.extend(archive_, view_.seq));
        answer.text = fmt::format("{}\n", stats.total_changes());
        return {};
    }

    Result<> operator()(const directive::Shapes& /*query*/) {
        HANJI_ASSIGN(answer.text, shapes_json(canvas_));
        return {};
    }

    Result<> operator()(const directive::Find& query) {
        HANJI_TRY(check_size());
        for (const Rect match : find_words(canvas_, query.words, LetterCase::exact))
            answer.text += fmt::format("{}\t{}\n", match.left + 1, match.top + 1);
        return {};
    }

    Result<> operator()(const directive::Layers& /*query*/) {
        answer.text = layer_lines(view_.artwork.structure(), plane_.layer);
        return {};
    }

    Result<> operator()(const directive::Frames& /*query*/) {
        answer.text = frame_lines(view_.artwork.structure(), plane_.frame);
        return {};
    }

    Result<> operator()(const directive::ListProperties& /*query*/) {
        for (const PropertySpec& spec : property_table()) {
            const std::string& value = value_of(view_.artwork.settings(), {spec.field});
            if (!value.empty())
                answer.text += format_command(property_command(spec.field, value)) + '\n';
        }
        return {};
    }

    Result<> operator()(const directive::Game& /*query*/) {
        HANJI_ASSIGN(answer.text, omok::standings(view_.notes.rules_state()));
        return {};
    }

    Result<> operator()(const Order& order) {
        HANJI_ASSIGN(answer.text, client_.order(order));
        return {};
    }

    Answer answer;

private:
    Result<> check_size() const {
        if (canvas_.size().area() <= settings_.max_cells) return {};
        return fail("here, that takes a canvas of at most {} cells", settings_.max_cells);
    }
    Result<std::vector<CellChange>> changes_of(Point place, Whereabouts whereabouts) {
        HANJI_TRY(clip(canvas_, Rect::at(place)));
        return cell_history(archive_, view_.artwork.plane_shown_at(place, plane_), place, view_.seq,
                            whereabouts);
    }
    std::string rows(std::string_view border) const {
        std::string text;
        for (int y = 0; y < canvas_.size().height; ++y) {
            text += fmt::format("{0}{1}{0}\n", border, canvas_.row_text(y));
        }
        return text;
    }

    Client& client_;
    RoomView view_;
    PlaneId plane_;
    Canvas canvas_;
    ProgressArchive archive_;
    const AnswerSettings& settings_;
};

}  // namespace

Result<> check_not_edited(const fs::path& path, const AnswerSettings& settings) {
    if (std::error_code error; fs::equivalent(path, settings.edited_path, error))
        return fail("that is the file being edited; choose another name");
    return {};
}

Result<Losses> export_to_file(const fs::path& path, ExportSettings how, const RoomView& room,
                              FrameId frame, Archive& archive, const AnswerSettings& settings) {
    how.writing.name = path.stem();
    choose_frame(how, room.artwork, frame);
    HANJI_ASSIGN(Picture picture, revised(settings.picture, room.artwork));
    Losses losses;
    HANJI_ASSIGN(const std::string content, shows_recording(how, room.artwork)
                                                ? export_room(archive, room.seq, how, losses)
                                                : export_picture(std::move(picture), how, losses));
    HANJI_TRY(make_folders(path.parent_path()));
    // Skip fsync: a script may save thousands of files, and the room is durable anyway.
    HANJI_TRY(write_file(path, content, {.sync = false}));
    return losses;
}

Answer answer(const Query& query, PlaneId plane, Client& client, const AnswerSettings& settings) {
    Answerer answerer(plane, client, settings);
    if (const auto done = std::visit(answerer, query); !done)
        answerer.answer.warnings.push_back(done.error().message);
    return std::move(answerer.answer);
}

}  // namespace hanji
