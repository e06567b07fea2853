#pragma once

#include "client/picture/file_document.hpp"
#include "client/picture/picture_file.hpp"

namespace hanji {

/// A picture's file, which saving writes in its format.
class PictureDocument : public FileDocument {
public:
    /// `size` is for a file that is missing.
    static std::unique_ptr<PictureDocument> of(PictureFile file, std::optional<Size> size);
    /// It is saved to the path of `file`. `opened` is the one that the user named.
    PictureDocument(PictureFile file, std::filesystem::path opened, int least_rows);

    std::string name() const override;
    bool is_art() const override { return format_.medium != Medium::text; }
    std::vector<std::string> remarks() const override;

private:
    Result<Draft> find_draft() const override { return Draft::of_picture(opened_); }
    Result<std::string> digest_on_disk() const override;
    Result<Revision> revise(const Picture& edited) override;

    const Format& format_;
    /// Of reading it.
    Losses losses_;
    std::filesystem::path opened_;
    /// Blank rows beyond this many are not saved.
    int least_rows_;
    /// As the editor first got it, which for a text is with room to draw.
    Artwork untouched_;
};

}  // namespace hanji
