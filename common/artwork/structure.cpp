#include "common/artwork/structure.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_set>

#include <fmt/ranges.h>

#include "common/canvas/canvas.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

constexpr std::string_view added = "added";
constexpr std::string_view removed = "removed";

/// A room has its first layer and frame without any setting.
std::string_view state_of_present(std::uint32_t id) {
    return id == 0 ? "" : added;
}

/// Layers and frames are each kept as a list of ids. Every id has a rank, and a list is sorted by
/// those, so that moving one is a single write.
struct ListFields {
    Field state;
    Field rank;
    Field last;

    bool has(Field field) const { return field >= state && field <= last; }
};
constexpr ListFields layer_list{Field::layer_state, Field::layer_rank, Field::layer_reference};
constexpr ListFields frame_list{Field::frame_state, Field::frame_rank, Field::frame_time};

using Ids = std::vector<std::uint32_t>;

std::int64_t rank_of(const SettingValues& values, ListFields list, std::uint32_t id) {
    constexpr std::int64_t most = std::int64_t{1} << 60;
    return std::clamp(to_number<std::int64_t>(value_of(values, {list.rank, id})).value_or(0), -most,
                      most);
}

Ids ids_of(const SettingValues& values, ListFields list) {
    Ids ids;
    if (value_of(values, {list.state}) != removed) ids.push_back(0);
    for (auto at = values.upper_bound({list.state});
         at != values.end() && at->first.field == list.state; ++at) {
        if (at->second == added) ids.push_back(at->first.id);
    }
    std::vector<std::pair<std::int64_t, std::uint32_t>> ranked;
    for (const std::uint32_t id : ids) ranked.emplace_back(rank_of(values, list, id), id);
    std::ranges::sort(ranked);
    std::ranges::copy(ranked | std::views::values, ids.begin());
    return ids;
}

/// The place in `wanted` of the only id that is new or has moved, if the rest keep their order.
std::optional<std::size_t> only_newcomer(Ids old, Ids wanted) {
    const auto [first_old, first] = std::ranges::mismatch(old, wanted);
    if (first == wanted.end()) return std::nullopt;
    // Either the first that differs has come forward, or the one that stood there has gone back.
    for (const std::uint32_t id : {*first, first_old != old.end() ? *first_old : *first}) {
        const auto others = std::views::filter([id](std::uint32_t other) { return other != id; });
        if (std::ranges::equal(old | others, wanted | others))
            return std::ranges::find(wanted, id) - wanted.begin();
    }
    return std::nullopt;
}

void store_order(const Ids& old, const Ids& wanted, ListFields list, SettingValues& values) {
    constexpr std::int64_t gap = std::int64_t{1} << 32;
    const auto rank_at = [&](std::size_t index) { return rank_of(values, list, wanted[index]); };
    const auto set = [&](std::size_t index, std::int64_t rank) {
        apply({{list.rank, wanted[index]}, rank == 0 ? "" : std::to_string(rank)}, values);
    };
    if (old == wanted) return;
    if (const auto index = only_newcomer(old, wanted); index && wanted.size() > 1) {
        const std::int64_t low = *index > 0 ? rank_at(*index - 1) : rank_at(1) - 2 * gap;
        const std::int64_t high = *index + 1 < wanted.size() ? rank_at(*index + 1) : low + 2 * gap;
        if (high - low > 1) return set(*index, low + (high - low) / 2);
    }
    for (std::size_t index = 0; index < wanted.size(); ++index)
        set(index, static_cast<std::int64_t>(index) * gap);
}

/// Erases every setting of the id, so that removed layers and frames do not pile up in a room.
void remove(std::uint32_t id, ListFields list, SettingValues& values) {
    for (Field field = list.state; list.has(field); field = Field(static_cast<int>(field) + 1))
        values.erase({field, id});
    if (id == 0) values[{list.state}] = removed;
}

template <class Items>
void store_list(const Items& items, ListFields list, SettingValues& values) {
    Ids wanted;
    for (const auto& item : items) wanted.push_back(item.id);
    const std::unordered_set staying(wanted.begin(), wanted.end());
    Ids old = ids_of(values, list);
    std::erase_if(old, [&](std::uint32_t id) {
        if (!staying.contains(id)) remove(id, list, values);
        return !staying.contains(id);
    });
    for (const std::uint32_t id : wanted)
        apply({{list.state, id}, std::string(state_of_present(id))}, values);
    store_order(old, wanted, list, values);
}

}  // namespace

Result<> Layer::check_unlocked() const {
    if (is_locked) return fail("the layer {} is locked", name);
    return {};
}

const Layer* Structure::layer(LayerId id) const {
    const auto found = std::ranges::find(layers, id, &Layer::id);
    return found != layers.end() ? &*found : nullptr;
}

const Frame* Structure::frame(FrameId id) const {
    const auto found = std::ranges::find(frames, id, &Frame::id);
    return found != frames.end() ? &*found : nullptr;
}

Result<const Layer*> Structure::layer_with(LayerId id) const {
    if (const Layer* found = layer(id)) return found;
    return fail("the layer has been removed");
}

Result<const Layer*> Structure::layer_named(std::string_view name) const {
    for (const Layer& one : std::views::reverse(layers)) {
        if (folded(one.name) == folded(name)) return &one;
    }
    return fail("there is no layer {}; there {} {}", quoted_excerpt(name),
                layers.size() == 1 ? "is only" : "are",
                fmt::join(layers | std::views::transform(&Layer::name), ", "));
}

Result<const Frame*> Structure::frame_numbered(int number) const {
    if (number >= 1 && number <= std::ssize(frames)) return &frames[number - 1];
    return fail("there is no frame {}; the last is {}", number, frames.size());
}

Result<const Layer*> Structure::default_layer() const {
    for (const Layer& one : std::views::reverse(layers)) {
        if (one.is_exported() && !one.is_locked) return &one;
    }
    return fail("every layer is hidden, locked or a reference; show or unlock one");
}

Result<> Structure::check(Size size) const {
    if (layers.empty()) return fail("a picture needs at least one layer");
    if (frames.empty()) return fail("a picture needs at least one frame");
    if (layers.size() > max_layers) return fail("a picture has at most {} layers", max_layers);
    const std::size_t planes = layers.size() * frames.size();
    if (planes > max_planes) {
        return fail("{} layers in {} frames are too many: multiplied, they are at most {}",
                    layers.size(), frames.size(), max_planes);
    }
    // Memory goes by whole tiles, however little of them a narrow picture uses.
    const auto cells = tiles_of(Rect::of(size)).area() * whole_tile.area();
    if (planes > 1 && std::cmp_greater(planes * cells, max_canvas_cells)) {
        return fail(
            "{} layers in {} frames of {}x{} are too large: together they have at most {} cells, "
            "with each side counted up to a multiple of {}",
            layers.size(), frames.size(), size.width, size.height, max_canvas_cells, tile_side);
    }
    return {};
}

Result<> check_layer_name(std::string_view name) {
    if (trimmed(name).empty()) return fail("a layer needs a name");
    if (name.size() > Layer::max_name_bytes)
        return fail("a layer's name has at most {} bytes", Layer::max_name_bytes);
    if (!is_printable(name)) return fail("a layer's name cannot have control characters");
    return {};
}

bool is_addition(const Setting& setting) {
    const auto [field, id] = setting.key;
    return (field == layer_list.state || field == frame_list.state) &&
           setting.value == state_of_present(id);
}

bool is_of_layer(SettingKey key, PlaneId plane) {
    return layer_list.has(key.field) && key.id == plane.layer;
}

bool is_of_frame(SettingKey key, PlaneId plane) {
    return frame_list.has(key.field) && key.id == plane.frame;
}

Structure structure_of(const SettingValues& values) {
    Structure structure{{}, {}};
    for (const LayerId id : ids_of(values, layer_list)) {
        const std::string& name = value_of(values, {Field::layer_name, id});
        structure.layers.push_back({id, check_layer_name(name) ? name : Layer{}.name,
                                    values.contains({Field::layer_hidden, id}),
                                    values.contains({Field::layer_locked, id}),
                                    values.contains({Field::layer_reference, id})});
    }
    for (const FrameId id : ids_of(values, frame_list)) {
        using std::chrono::milliseconds;
        const auto time = to_number<int>(value_of(values, {Field::frame_time, id}));
        structure.frames.push_back(
            {id, time ? std::clamp(milliseconds(*time), milliseconds(1), Frame::max_duration)
                      : Frame::usual_duration});
    }
    return structure;
}

void store(const Structure& structure, SettingValues& values) {
    store_list(structure.layers, layer_list, values);
    store_list(structure.frames, frame_list, values);
    for (const Layer& layer : structure.layers) {
        const auto set = [&](Field field, const std::string& value, bool is_set) {
            apply({{field, layer.id}, is_set ? value : ""}, values);
        };
        set(Field::layer_name, layer.name, layer.name != Layer{}.name);
        set(Field::layer_hidden, "yes", layer.is_hidden);
        set(Field::layer_locked, "yes", layer.is_locked);
        set(Field::layer_reference, "yes", layer.is_reference);
    }
    for (const auto& [id, duration] : structure.frames) {
        const bool is_usual = duration == Frame::usual_duration;
        apply({{Field::frame_time, id}, is_usual ? "" : std::to_string(duration.count())}, values);
    }
}

}  // namespace hanji
