#pragma once

#include <span>
#include <string_view>

namespace hanji::web {

struct PageFile {
    std::string_view name;
    std::string_view content;
};

/// The files of the folder page/, which the build puts into the program.
std::span<const PageFile> page_files();

}  // namespace hanji::web
