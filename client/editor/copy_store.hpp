#pragma once

#include <optional>

#include "common/canvas/canvas.hpp"

namespace hanji::editor {

/// The block that one user last copied, in any of their editors. The system's clipboard carries
/// only its text.
class CopyStore {
public:
    CopyStore() = default;
    CopyStore(const CopyStore&) = delete;
    CopyStore& operator=(const CopyStore&) = delete;
    virtual ~CopyStore() = default;

    /// If it cannot keep the block, it still forgets the one before.
    virtual void save(const Canvas& block) = 0;
    virtual std::optional<Canvas> load() = 0;
};

}  // namespace hanji::editor
