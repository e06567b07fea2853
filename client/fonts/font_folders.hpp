#pragma once

#include <filesystem>
#include <map>

#include "common/lettering/fonts.hpp"

namespace hanji {

/// The .flf files of this machine. It reads nothing until it is asked.
class FontFolders : public FigletFonts {
public:
    /// Somebody who may not reach files gets only the fonts that are installed for everyone.
    /// Anybody else also has the user's own, and may give a file's path for a name.
    explicit FontFolders(bool reaches_files) : reaches_files_(reaches_files) {}

    Result<std::vector<std::string>> names() override;
    Result<std::shared_ptr<const FigletFont>> load(const std::string& name) override;

private:
    std::map<std::string, std::filesystem::path> files() const;
    Result<std::filesystem::path> path_of(const std::string& name);

    bool reaches_files_;
    /// The last one loaded, since a preview asks for it at every key.
    std::string last_name_;
    std::shared_ptr<const FigletFont> last_;
};

}  // namespace hanji
