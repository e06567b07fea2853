#pragma once

#include "server/sequencer/copy.hpp"
#include "server/store/catalog.hpp"

namespace hanji::server {

/// Makes a new room of a log that a client sends. Its calls wait for the store.
class Upload {
public:
    Upload(Catalog& catalog, std::string name, std::size_t max_bytes)
        : catalog_(catalog), name_(std::move(name)), max_bytes_(max_bytes) {}

    /// Carries out one of the client's packets. Returns the id of its request, if it is one. After
    /// an error, the upload is of no more use.
    Result<std::optional<std::uint64_t>> take(std::string_view packet);
    bool is_published() const { return is_published_; }

private:
    Result<> add(const SealedBatch& batch);

    Catalog& catalog_;
    std::string name_;
    std::size_t max_bytes_;
    std::unique_ptr<StagedRoom> staged_;
    std::optional<RoomCopy> copy_;
    /// Where the sender's log has got to.
    Position position_;
    bool is_published_ = false;
};

}  // namespace hanji::server
