#pragma once

#include <functional>

#include "client/editor/document.hpp"
#include "client/picture/draft.hpp"
#include "client/picture/picture_file.hpp"

namespace hanji {

/// A picture's file, as the editor saves to it.
class PictureDocument : public editor::Document {
public:
    /// A missing file is a new picture, if its name says of what format.
    static Result<std::unique_ptr<PictureDocument>> open(const std::filesystem::path& path,
                                                         const ReadSettings& settings,
                                                         std::optional<Size> size);
    PictureDocument(PictureFile file, Draft draft, int least_rows);

    const PictureFile& file() const { return file_; }
    const Draft& draft() const { return draft_; }
    /// Starts a draft from the file, unless there is one with unsaved edits and `recovers` says to
    /// go on with it. It is told whether the file has changed since.
    Result<> prepare_draft(const std::function<Result<bool>(bool file_changed)>& recovers);
    /// Gives the canvas with every edit so far. It must be set before save().
    std::function<Canvas()> current_canvas;

    std::string name() const override;
    bool is_art() const override { return file_.format->medium != Medium::text; }
    std::vector<std::string> remarks() const override;
    bool holds(const Canvas& canvas) override;
    Result<std::vector<std::string>> save(const std::vector<std::string>& accepted) override;

private:
    Result<std::string> digest_on_disk() const;

    PictureFile file_;
    Draft draft_;
    /// Blank rows beyond this many are not saved.
    int least_rows_;
    std::vector<std::string> accepted_losses_;
};

}  // namespace hanji
