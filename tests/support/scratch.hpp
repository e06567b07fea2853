#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace hanji {

/// A new folder that is removed with this object.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    const std::filesystem::path& folder() const { return folder_; }
    std::filesystem::path path(std::string_view name) const { return folder_ / name; }
    bool has(std::string_view name) const { return std::filesystem::exists(path(name)); }
    std::string read(std::string_view name) const;
    void write(std::string_view name, std::string_view content) const;
    /// Runs SQL on the SQLite file `name`.
    void tamper(std::string_view name, const std::string& sql) const;

private:
    std::filesystem::path folder_;
};

}  // namespace hanji
