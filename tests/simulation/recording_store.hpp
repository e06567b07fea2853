#pragma once

#include "server/store/memory_store.hpp"
#include "tests/support/must.hpp"

namespace hanji {

/// A store that can give a copy of itself as it was after any commit, as a backup would be.
class RecordingStore : public server::MemoryStore {
public:
    using MemoryStore::MemoryStore;

    Result<> append(const server::Commit& commit) override {
        return MemoryStore::append(commit).map([&] { commits_.push_back(commit); });
    }

    std::size_t commit_count() const { return commits_.size(); }
    std::unique_ptr<RecordingStore> copy_after(std::size_t commits, std::uint64_t room_id) const {
        auto copy = std::make_unique<RecordingStore>(room_id);
        for (std::size_t index = 0; index < commits; ++index)
            must(copy->append(commits_.at(index)));
        return copy;
    }

private:
    std::vector<server::Commit> commits_;
};

}  // namespace hanji
