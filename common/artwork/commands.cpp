#include "common/artwork/commands.hpp"

#include <set>

#include <xxhash.h>

#include "common/artwork/overlaying.hpp"
#include "common/artwork/structure_commands.hpp"
#include "common/drawing/replace.hpp"
#include "common/drawing/table.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

/// The main plane, and every other that may have content.
std::set<PlaneId> planes_of(const Artwork& artwork) {
    std::set<PlaneId> ids{main_plane};
    for (const auto& [id, plane] : artwork.stored_planes()) ids.insert(id);
    return ids;
}

/// Those of planes_of() that `before` has and `after` lacks.
std::set<PlaneId> planes_that_go(const Artwork& before, const Structure& after) {
    std::set<PlaneId> ids = planes_of(before);
    std::erase_if(ids, [&](PlaneId id) { return after.has(id) || !before.structure().has(id); });
    return ids;
}

Result<ArtworkChange> set_property(const Command& command) {
    const std::size_t first = command.verb == Verb::credit ? 0 : credit_count;
    const Field field = property_table()[first + command.numbers[0]].field;
    HANJI_ASSIGN(std::string value, property_value(field, command.text));
    return ArtworkChange{{{{field}, std::move(value)}}};
}

/// A new canvas has one layer and one frame again, and keeps its credits.
Result<ArtworkChange> start_afresh(const Artwork& artwork, const Command& command) {
    HANJI_ASSIGN(Edit edit, edit_of(artwork.plane(main_plane), command));
    ArtworkChange change = restructuring(artwork, Structure{});
    std::erase_if(change.edits, [](const PlaneEdit& it) { return it.plane == main_plane; });
    add_edit(change, main_plane, std::move(edit));
    return change;
}

Result<ArtworkChange> draw_on_every_plane(const Artwork& artwork, const Command& command) {
    ArtworkChange change;
    for (const PlaneId id : planes_of(artwork)) {
        HANJI_ASSIGN(Edit edit, edit_of(artwork.plane(id), command));
        add_edit(change, id, std::move(edit));
    }
    return change;
}

Result<ArtworkChange> draw_on_one_plane(const Artwork& artwork, const Command& command) {
    HANJI_ASSIGN(const PlaneId id, plane_for(artwork.structure(), command.destination));
    HANJI_ASSIGN(Edit edit, edit_of(artwork.plane(id), command));
    ArtworkChange change;
    if (id != main_plane && edit.rearrangement) {
        // The main plane's history decides the size of all.
        const Size at_least = std::exchange(edit.rearrangement->at_least, {});
        if (at_least != Size{}) {
            add_edit(change, main_plane,
                     {{.size = edit.diff.size},
                      std::make_shared<Rearrangement>(Rearrangement{.at_least = at_least})});
        }
        if (edit.rearrangement->stages.empty()) edit.rearrangement.reset();
    }
    add_edit(change, id, std::move(edit));
    return change;
}

Result<ArtworkChange> draw(const Artwork& artwork, const Command& command) {
    const Verb verb = command.verb;
    if (verb == Verb::new_canvas || verb == Verb::new_letter_canvas)
        return start_afresh(artwork, command);
    HANJI_ASSIGN(ArtworkChange change, draws_on_one_plane(verb)
                                           ? draw_on_one_plane(artwork, command)
                                           : draw_on_every_plane(artwork, command));
    HANJI_TRY(artwork.structure().check(change.size_after(artwork.size())));
    return change;
}

}  // namespace

Command layer_command(LayerAction action, std::string_view name) {
    return make_command(Verb::layer, {}, name).with(action);
}

Command frame_command(FrameAction action) {
    return make_command(Verb::frame).with(action);
}

Command property_command(Field field, std::string_view text) {
    const auto table = property_table();
    const std::size_t index = std::ranges::find(table, field, &PropertySpec::field) - table.begin();
    return index < credit_count ? make_command(Verb::credit, {}, text).with(index)
                                : make_command(Verb::look, {}, text).with(index - credit_count);
}

bool adds_layer_or_frame(const Command& command) {
    if (command.verb == Verb::layer) return command.choice<LayerAction>(0) == LayerAction::add;
    return command.verb == Verb::frame && command.choice<FrameAction>(0) <= FrameAction::copy;
}

bool draws_on_one_plane(Verb verb) {
    constexpr std::array for_all = {Verb::new_canvas, Verb::new_letter_canvas, Verb::resize,
                                    Verb::insert, Verb::remove};
    const CommandSpec* spec = find_command(verb);
    return spec != nullptr && spec->draws() && std::ranges::count(for_all, verb) == 0;
}

Result<const Frame*> frame_for(const Structure& structure, const Destination& destination) {
    if (!destination.frame) return &structure.frames.front();
    if (const Frame* frame = structure.frame(*destination.frame)) return frame;
    return fail("the frame has been removed");
}

Result<PlaneId> plane_for(const Structure& structure, const Destination& destination) {
    HANJI_ASSIGN(const Frame* frame, frame_for(structure, destination));
    HANJI_ASSIGN(const Layer* layer, destination.layer ? structure.layer_with(*destination.layer)
                                                       : structure.default_layer());
    HANJI_TRY(layer->check_unlocked());
    return PlaneId{layer->id, frame->id};
}

std::uint32_t unused_id(const Artwork& artwork, std::uint64_t seed) {
    for (;; ++seed) {
        const auto id = static_cast<std::uint32_t>(XXH3_64bits(&seed, sizeof seed));
        if (is_unused(artwork, id)) return id;
    }
}

std::string unused_layer_name(const Structure& structure, std::string_view wanted) {
    constexpr std::size_t room_for_number = 4;
    const std::string whole = printable(trimmed(wanted));
    std::string stem;
    for (std::string_view rest = whole; !rest.empty();) {
        const std::string_view next = take_grapheme(rest);
        if (stem.size() + next.size() + room_for_number > Layer::max_name_bytes) break;
        stem += next;
    }
    if (stem.empty()) stem = "layer";
    std::string name = check_layer_name(whole) ? whole : stem;
    for (int number = 2; structure.layer_named(name); ++number)
        name = fmt::format("{} {}", stem, number);
    return name;
}

Result<ArtworkChange> change_of(const Artwork& artwork, const Command& command) {
    if (!is_setting_command(command.verb)) return draw(artwork, command);
    HANJI_TRY(check_arguments(command));
    if (command.verb == Verb::layer) return change_layers(artwork, command);
    if (command.verb == Verb::frame) return change_frames(artwork, command);
    return set_property(command);
}

ArtworkChange replacement(const Artwork& now, const Artwork& wanted) {
    ArtworkChange change{difference(now.settings(), wanted.settings())};
    std::set<PlaneId> ids = planes_of(now);
    ids.merge(planes_of(wanted));
    for (const PlaneId id : ids)
        add_edit(change, id, {replace_canvas(now.plane(id), wanted.plane(id))});
    erase_planes_that_go(now, wanted.structure(), change);
    return change;
}

void erase_planes_that_go(const Artwork& before, const Structure& after, ArtworkChange& change) {
    std::erase_if(change.edits, [&](const PlaneEdit& edit) {
        return edit.plane != main_plane && !after.has(edit.plane);
    });
    for (const PlaneId id : planes_that_go(before, after)) {
        const Fill all{before.canvas().bounds(), before.plane(id).blank()};
        if (change.edit_of(id) == nullptr) {
            add_edit(change, id, {{.fills = {all}}});
        } else {
            // Of the planes that go, only the main one can still have an edit, which is the first.
            auto& fills = change.edits.front().diff.fills;
            fills.insert(fills.begin(), all);
        }
    }
}

SettingValues settings_after(const Artwork& before, const ArtworkChange& change) {
    SettingValues settings = before.settings();
    for (const Setting& setting : change.settings) apply(setting, settings);
    return settings;
}

Structure structure_after(const Artwork& before, const ArtworkChange& change) {
    return structure_of(settings_after(before, change));
}

std::vector<PlaneId> planes_lost(const Artwork& before, const Structure& after,
                                 const ArtworkChange& change) {
    std::vector<PlaneId> lost;
    for (const PlaneId id : planes_that_go(before, after)) {
        Canvas plane = before.plane(id);
        plane.resize(change.size_after(before.size()));
        if (const PlaneEdit* edit = change.edit_of(id)) plane.apply(edit->diff);
        if (!is_blank(plane)) lost.push_back(id);
    }
    return lost;
}

void add_edit(ArtworkChange& change, PlaneId plane, Edit edit) {
    if (plane != main_plane) {
        edit.diff.size.reset();
        edit.diff.blank.reset();
    }
    if (edit.diff.empty() && !edit.rearrangement) return;
    change.edits.insert(std::ranges::lower_bound(change.edits, plane, {}, &PlaneEdit::plane),
                        {plane, std::move(edit.diff), std::move(edit.rearrangement)});
}

}  // namespace hanji
