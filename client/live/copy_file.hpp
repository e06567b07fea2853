#pragma once

#include <filesystem>

#include "client/editor/copy_store.hpp"

namespace hanji {

/// Keeps the last copy in a file that only its owner can read.
class CopyFile : public editor::CopyStore {
public:
    /// The editor waits for the file, so it stays small.
    static constexpr std::int64_t max_cells = 70'000;

    /// In the user's folder for state.
    CopyFile();
    explicit CopyFile(std::filesystem::path path) : path_(std::move(path)) {}

    void save(const Canvas& block) override;
    std::optional<Canvas> load() override;

private:
    std::filesystem::path path_;
};

}  // namespace hanji
