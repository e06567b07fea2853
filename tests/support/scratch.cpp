#include "tests/support/scratch.hpp"

#include <sqlite3.h>

#include "common/system/environment.hpp"
#include "common/system/files.hpp"
#include "server/sqlite/database.hpp"
#include "tests/support/checks.hpp"

namespace hanji {

Scratch::Scratch()
    : folder_(std::filesystem::temp_directory_path() /
              fmt::format("hanji-test-{:x}", random_id())) {
    must(make_folders(folder_));
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

std::string Scratch::read(std::string_view name) const {
    return must(read_file(path(name), std::size_t{1} << 30));
}

void Scratch::write(std::string_view name, std::string_view content) const {
    must(make_folders(path(name).parent_path()));
    must(write_file(path(name), content, {.sync = false}));
}

void Scratch::tamper(std::string_view name, const std::string& sql) const {
    must(must(server::Database::open(path(name), SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE))
             .execute(sql));
}

}  // namespace hanji
