#pragma once

#include "common/log/archive.hpp"

namespace hanji::server {

struct Reverted {
    Canvas canvas;
    /// These take the cells back that were moved. They restore nothing.
    std::vector<Stage> stages;
};

/// What `present`, the canvas after entry `last`, would be, had `name` done nothing after entry
/// `after`: neither drawn, nor undone or redone anybody's step. It reads the whole log.
Result<Reverted> without_work_of(Archive& archive, const std::string& name, Seq after, Seq last,
                                 const Canvas& present);

}  // namespace hanji::server
