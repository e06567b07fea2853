#pragma once

#include <filesystem>
#include <mutex>

#include "server/store/catalog.hpp"

namespace hanji::server {

/// Keeps the room NAME in the file NAME.hanji of one folder.
class FolderCatalog : public Catalog {
public:
    /// Creates the folder if it is missing, and checks that it can be written.
    static Result<std::shared_ptr<Catalog>> open(const std::filesystem::path& folder,
                                                 std::size_t max_rooms);
    FolderCatalog(std::filesystem::path folder, std::size_t max_rooms)
        : folder_(std::move(folder)), max_rooms_(max_rooms) {}

    Result<std::vector<std::string>> room_names() override;
    Result<std::unique_ptr<Store>> acquire(const std::string& name, bool create) override;
    Result<std::unique_ptr<StagedRoom>> stage(const std::string& name,
                                              std::uint64_t source_id) override;
    Result<> check_writable() override;

private:
    class StagedFile;

    std::filesystem::path path_of(const std::string& name) const;
    Result<> check_has_space();
    Result<> check_may_add(const std::string& name);

    std::filesystem::path folder_;
    std::size_t max_rooms_;
    /// Held from counting the rooms until the new one exists.
    std::mutex creating_;
};

}  // namespace hanji::server
