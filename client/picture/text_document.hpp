#pragma once

#include "client/picture/file_document.hpp"
#include "common/formats/text_file.hpp"

namespace hanji {

/// Plain text, or a passage of it. Saving changes only the lines whose rows were edited.
class TextDocument : public FileDocument {
public:
    /// What is edited, and how it was read.
    struct Source {
        /// "-" is a filter's input, which is saved only in memory.
        std::filesystem::path path;
        /// Nothing if it is missing.
        std::optional<TextFile> file;
        /// Nothing for the whole file.
        std::optional<Passage> passage;
        /// For a file that is missing.
        std::optional<Size> size;
        std::optional<Encoding> encoding;
    };

    static Result<std::unique_ptr<TextDocument>> of(Source source);
    TextDocument(Source source, Picture picture, std::string digest);

    /// The whole file, as it was read or saved last.
    const std::string& bytes() const { return saved_.bytes(); }

    std::string name() const override;
    bool is_art() const override { return false; }
    std::vector<std::string> remarks() const override;

private:
    /// The file that saving starts from, and the lines of it that saving replaces.
    struct Base {
        TextFile file;
        LineRange lines;
        /// As Revision::replaced.
        std::string digest;
        /// Otherwise it is the file as it was saved last, and any changes since would be lost.
        bool is_from_disk = false;
    };

    Result<Base> find_base() const;

    Result<Draft> find_draft() const override;
    Result<std::string> digest_on_disk() const override;
    Result<Revision> revise(const Picture& edited) override;

    bool is_whole_;
    std::optional<Encoding> encoding_;
    /// Every save takes its lines from here, so a row that is put back gets its bytes back.
    TextFile original_;
    Passage passage_;
    TextFile saved_;
    LineRange saved_lines_;
};

}  // namespace hanji
