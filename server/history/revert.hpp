#pragma once

#include "common/log/archive.hpp"

namespace hanji::server {

struct RevertedPlane {
    Canvas canvas;
    /// These take the cells back that were moved. They restore nothing.
    std::vector<Stage> stages;
};

struct Reverted {
    /// The main plane, and any other that has been written to.
    std::map<PlaneId, RevertedPlane> planes;
    /// The settings that come out differently.
    std::vector<Setting> settings;
    /// The settings with which the work that is left out has added layers and frames.
    SettingValues additions;
};

/// What `present`, the picture after entry `last`, would be, had `name` done nothing after entry
/// `after`: neither drawn, nor undone or redone anybody's step. It reads the whole log.
Result<Reverted> without_work_of(Archive& archive, const std::string& name, Seq after, Seq last,
                                 const Artwork& present);

}  // namespace hanji::server
