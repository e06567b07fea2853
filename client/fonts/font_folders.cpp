#include "client/fonts/font_folders.hpp"

#include <fmt/ranges.h>

#include "common/lettering/figlet_font.hpp"
#include "common/system/environment.hpp"
#include "common/system/files.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_fonts = 10'000;
constexpr std::size_t names_in_a_message = 20;

bool has_font_extension(const fs::path& path) {
    return ascii_lower(path.extension().native()) == ".flf";
}

}  // namespace

std::map<std::string, fs::path> FontFolders::files() const {
    std::vector<fs::path> folders;
    if (reaches_files_) folders = {data_folder() / "fonts", environment_variable("FIGLET_FONTDIR")};
    folders.insert(folders.end(),
                   {"/usr/local/share/figlet", "/usr/share/figlet", "/usr/share/figlet/fonts"});
    std::map<std::string, fs::path> found;
    for (const fs::path& folder : folders) {
        std::error_code error;
        for (fs::directory_iterator file(folder, error);
             !error && file != fs::directory_iterator() && found.size() < max_fonts;
             file.increment(error)) {
            const std::string name = ascii_lower(file->path().stem().native());
            if (has_font_extension(file->path()) && is_printable(name))
                found.emplace(name, file->path());
        }
    }
    return found;
}

Result<std::vector<std::string>> FontFolders::names() {
    std::vector<std::string> all;
    for (const auto& [name, path] : files()) all.push_back(name);
    if (!all.empty()) return all;
    if (!reaches_files_)
        return fail("this machine has no FIGlet fonts; its owner can install figlet");
    return fail("there are no FIGlet fonts; install figlet, or put .flf files in {}",
                display_name(data_folder() / "fonts"));
}

Result<fs::path> FontFolders::path_of(const std::string& name) {
    if (reaches_files_ && has_font_extension(name)) return fs::path(name);
    const auto known = files();
    if (const auto found = known.find(ascii_lower(name)); found != known.end())
        return found->second;
    HANJI_ASSIGN(auto all, names());
    if (all.size() > names_in_a_message) {
        all.resize(names_in_a_message);
        all.emplace_back("…");
    }
    return fail("there is no font {}; there are {}", quoted_excerpt(name), fmt::join(all, ", "));
}

Result<std::shared_ptr<const FigletFont>> FontFolders::load(const std::string& name) {
    if (last_ && name == last_name_) return last_;
    HANJI_ASSIGN(const fs::path path, path_of(name));
    // Waiting for a pipe or a device might never end.
    if (std::error_code error; fs::exists(path, error) && !fs::is_regular_file(path, error))
        return fail("{}: that is no ordinary file", display_name(path));
    HANJI_ASSIGN(const std::string bytes, read_file(path, FigletFont::max_bytes));
    HANJI_ASSIGN(FigletFont font, at_place(display_name(path), FigletFont::parse(bytes)));
    last_name_ = name;
    last_ = std::make_shared<const FigletFont>(std::move(font));
    return last_;
}

}  // namespace hanji
