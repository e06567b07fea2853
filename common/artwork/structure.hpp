#pragma once

#include <chrono>

#include "common/artwork/settings.hpp"
#include "common/base/result.hpp"
#include "common/canvas/geometry.hpp"

namespace hanji {

/// These stay the same while layers and frames are renamed and reordered. A new room's are 0.
using LayerId = std::uint32_t;
using FrameId = std::uint32_t;

/// A plane is the cells of one layer in one frame.
struct PlaneId {
    LayerId layer = 0;
    FrameId frame = 0;

    friend auto operator<=>(PlaneId, PlaneId) = default;
};

/// The plane that every room starts with.
inline constexpr PlaneId main_plane;

struct Layer {
    static constexpr std::size_t max_name_bytes = 64;

    LayerId id = 0;
    std::string name = "base";
    bool is_hidden = false;
    bool is_locked = false;
    /// It is only there to be traced: editors dim it, and exports leave it out.
    bool is_reference = false;

    bool is_exported() const { return !is_hidden && !is_reference; }
    Result<> check_unlocked() const;
    friend bool operator==(const Layer&, const Layer&) = default;
};

struct Frame {
    static constexpr std::chrono::milliseconds usual_duration{100};
    static constexpr std::chrono::milliseconds max_duration = std::chrono::minutes(10);

    FrameId id = 0;
    std::chrono::milliseconds duration = usual_duration;

    friend bool operator==(const Frame&, const Frame&) = default;
};

/// The layers and frames that a picture has.
struct Structure {
    static constexpr std::size_t max_layers = 64;
    static constexpr std::size_t max_planes = 4096;

    /// From the bottom up.
    std::vector<Layer> layers{Layer{}};
    std::vector<Frame> frames{Frame{}};

    /// Null if there is none.
    const Layer* layer(LayerId id) const;
    const Frame* frame(FrameId id) const;
    bool has(PlaneId id) const { return layer(id.layer) != nullptr && frame(id.frame) != nullptr; }
    /// Its place in `layers` or `frames`, where it must be.
    std::size_t index_of(const Layer& one) const { return &one - layers.data(); }
    std::size_t index_of(const Frame& one) const { return &one - frames.data(); }

    /// Fails if it has gone.
    Result<const Layer*> layer_with(LayerId id) const;
    /// In any letter case. The error says which there are.
    Result<const Layer*> layer_named(std::string_view name) const;
    /// From 1.
    Result<const Frame*> frame_numbered(int number) const;
    /// Where a command that names no layer draws: the top one that is exported and unlocked.
    Result<const Layer*> default_layer() const;

    /// Succeeds if there is a layer and a frame, and all planes together are within the limits.
    Result<> check(Size size) const;

    friend bool operator==(const Structure&, const Structure&) = default;
};

Result<> check_layer_name(std::string_view name);

/// Whether the setting makes a layer or a frame part of the picture.
bool is_addition(const Setting& setting);
/// Whether it is a setting of the plane's layer, or of its frame.
bool is_of_layer(SettingKey key, PlaneId plane);
bool is_of_frame(SettingKey key, PlaneId plane);

/// It may come out with no layer or no frame; see Structure::check().
Structure structure_of(const SettingValues& values);
/// Changes as few values as it can, so that undoing it disturbs nobody else's changes.
void store(const Structure& structure, SettingValues& values);

}  // namespace hanji
