#include "client/bot/queries.hpp"

#include "common/drawing/painter.hpp"
#include "common/formats/formats.hpp"
#include "common/system/files.hpp"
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

class Answerer {
public:
    Answerer(Client& client, const fs::path& folder) : view_(client.view()), folder_(folder) {}

    Result<> operator()(const directive::Get& query) {
        HANJI_TRY(clip(view_.canvas, Rect::at(query.place)));
        answer.text = view_.canvas.shown(query.place).glyph().text() + '\n';
        return {};
    }

    Result<> operator()(const directive::Show& /*query*/) {
        const std::string edge = fmt::format("+{:-<{}}+\n", "", view_.canvas.size().width);
        answer.text = edge + rows("|") + edge;
        return {};
    }

    Result<> operator()(const directive::NewestSeq& /*query*/) {
        answer.text = fmt::format("{}\n", view_.seq);
        return {};
    }

    Result<> operator()(const directive::Save& query) {
        answer.text = (query.name.empty() ? "" : printable(query.name) + '\n') + rows("");
        if (query.name.empty()) return {};
        HANJI_ASSIGN(const fs::path path, path_within(folder_, query.name));
        HANJI_ASSIGN(const std::string content, format_of_file(query.name).write(view_.canvas));
        HANJI_TRY(make_folders(path.parent_path()));
        // The room is the durable copy, and a script may save thousands of files.
        return write_file(path, content, {.sync = false});
    }

    Answer answer;

private:
    std::string rows(std::string_view border) const {
        std::string text;
        for (int y = 0; y < view_.canvas.size().height; ++y) {
            text += fmt::format("{0}{1}{0}\n", border, view_.canvas.row_text(y));
        }
        return text;
    }

    RoomView view_;
    const fs::path& folder_;
};

}  // namespace

Answer answer(const Query& query, Client& client, const fs::path& folder) {
    Answerer answerer(client, folder);
    if (const auto done = std::visit(answerer, query); !done)
        answerer.answer.warnings.push_back(done.error().message);
    return std::move(answerer.answer);
}

}  // namespace hanji
