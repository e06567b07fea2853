#include "common/system/files.hpp"

#include <algorithm>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/system/environment.hpp"
#include "common/system/rename.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

namespace fs = std::filesystem;

Result<Descriptor> open_file(const fs::path& path, int flags, mode_t mode = 0) {
    Descriptor file(::open(path.c_str(), flags | O_CLOEXEC, mode));
    if (!file) return fail("{}", system_error_text());
    return file;
}

Result<> sync_file(const Descriptor& file) {
    if (::fsync(file.get()) != 0) return fail("{}", system_error_text());
    return {};
}

Result<> write_and_rename(const fs::path& temporary, const fs::path& path, std::string_view content,
                          WriteOptions options) {
    HANJI_ASSIGN(const Descriptor file,
                 open_file(temporary, O_WRONLY | O_CREAT | O_EXCL, options.secret ? 0600 : 0666));
    if (struct stat old{}; !options.secret && ::stat(path.c_str(), &old) == 0) {
        ::fchmod(file.get(), old.st_mode & 0777);
    }
    HANJI_TRY(write_all(file.get(), content));
    if (options.sync) HANJI_TRY(sync_file(file));
    if (::rename(temporary.c_str(), path.c_str()) != 0) return fail("{}", system_error_text());
    if (!options.sync) return {};
    return open_file(path.parent_path(), O_RDONLY | O_DIRECTORY).and_then(sync_file);
}

Result<> replace_file(const fs::path& path, std::string_view content, WriteOptions options) {
    std::error_code error;
    if (const auto status = fs::status(path, error); fs::exists(status)) {
        // Opening it also tells whether it is read-only, which renaming over it would not.
        HANJI_ASSIGN(const Descriptor existing, open_file(path, O_WRONLY));
        if (!fs::is_regular_file(status)) return write_all(existing.get(), content);
    }
    const fs::path target = fs::weakly_canonical(fs::absolute(path, error), error);
    if (error) return fail("{}", error.message());
    const fs::path temporary = target.parent_path() / fmt::format(".hanji-{:016x}", random_id());
    auto written = write_and_rename(temporary, target, content, options);
    if (!written) fs::remove(temporary, error);
    return written;
}

}  // namespace

std::string display_name(const fs::path& path) {
    return printable(path.native());
}

Result<Descriptor> open_for_reading(const fs::path& path) {
    if (path == "-") return Descriptor(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0));
    return at_place(display_name(path), open_file(path, O_RDONLY));
}

Result<std::string> read_file(const fs::path& path, std::size_t max_bytes) {
    HANJI_ASSIGN(const Descriptor file, open_for_reading(path));
    std::string content;
    for (;;) {
        HANJI_ASSIGN(const std::string part, at_place(display_name(path), read_some(file.get())));
        if (part.empty()) return content;
        content += part;
        if (content.size() > max_bytes) {
            return fail("{}: larger than the limit of {} bytes", display_name(path), max_bytes);
        }
    }
}

Result<> write_file(const fs::path& path, std::string_view content, WriteOptions options) {
    if (path == "-") return at_place("stdout", write_all(STDOUT_FILENO, content));
    return at_place(display_name(path), replace_file(path, content, options));
}

Result<> move_to_new_name(const fs::path& from, const fs::path& to) {
    HANJI_TRY(at_place(display_name(to), rename_without_replacing(from, to)));
    return at_place(display_name(to),
                    open_file(to.parent_path() / ".", O_RDONLY | O_DIRECTORY).and_then(sync_file));
}

void adopt_ownership(const fs::path& file, const fs::path& model) {
    struct stat status{};
    if (::stat(model.c_str(), &status) != 0) return;
    if (S_ISREG(status.st_mode)) ::chmod(file.c_str(), status.st_mode & 0777);
    std::ignore = ::chown(file.c_str(), status.st_uid, status.st_gid);
}

Result<> make_folders(const fs::path& folder) {
    const auto is_within = [&](const fs::path& root) {
        return std::ranges::mismatch(root, folder).in1 == root.end();
    };
    const mode_t mode = is_within(data_folder()) || is_within(state_folder()) ? 0700 : 0777;
    fs::path made;
    for (const fs::path& part : folder) {
        made /= part;
        if (::mkdir(made.c_str(), mode) == 0) continue;
        const std::string cause = system_error_text();
        if (std::error_code error; !fs::is_directory(made, error))
            return fail("cannot make the folder {}: {}", display_name(folder), cause);
    }
    return {};
}

fs::path unused_name(const fs::path& wanted) {
    fs::path name = wanted;
    std::error_code error;
    for (int number = 2; fs::exists(fs::symlink_status(name, error)); ++number)
        name.replace_filename(
            fmt::format("{}-{}{}", wanted.stem().native(), number, wanted.extension().native()));
    return name;
}

}  // namespace hanji
