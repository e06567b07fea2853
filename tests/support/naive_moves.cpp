#include "tests/support/naive_moves.hpp"

#include <algorithm>

#include "common/text/unicode.hpp"

namespace hanji {
namespace {

std::map<Point, char32_t> picture_of(const Canvas& canvas) {
    std::map<Point, char32_t> picture;
    for_each_point(canvas.bounds(), [&](Point place) {
        if (const char32_t glyph = canvas.at(place).glyph().first(); glyph != ' ')
            picture[place] = glyph;
    });
    return picture;
}

std::ptrdiff_t count_of(const std::map<Point, char32_t>& picture, char32_t glyph) {
    return std::ranges::count_if(picture, [&](const auto& cell) { return cell.second == glyph; });
}

}  // namespace

std::string NaiveMoves::glyph_number(std::size_t number) {
    // Latin letters with accents: narrow, and none is a line or a mirror image of another.
    constexpr char32_t first = 0x100;
    constexpr std::size_t count = 330;
    return to_utf8(first + static_cast<char32_t>(number % count));
}

NaiveMoves::Picture NaiveMoves::picture() const {
    Picture shown;
    for (const auto& [place, stack] : stacks_) {
        for (const Write& write : stack) {
            if (!is_undone_.contains(write.step) || !is_undone_.at(write.step))
                shown[place] = write.glyph;
        }
    }
    std::erase_if(shown, [](const auto& cell) { return cell.second == ' '; });
    return shown;
}

void NaiveMoves::write(const Diff& diff, Seq step) {
    if (diff.bounds().empty()) return;
    constexpr char32_t untouched = '?';
    Canvas cells({diff.bounds().right, diff.bounds().bottom}, Cell(Glyph(untouched)));
    cells.apply(Diff{.fills = diff.fills, .stencils = diff.stencils});
    for_each_point(cells.bounds(), [&](Point place) {
        if (const char32_t glyph = cells.at(place).glyph().first(); glyph != untouched)
            stacks_[place].push_back({step, glyph});
    });
}

template <class Place>
void NaiveMoves::carry(Rect area, Place place_of) {
    Stacks before = stacks_;
    for_each_point(area, [&](Point place) { stacks_.erase(place); });
    for_each_point(area, [&](Point place) {
        if (const Point to = place_of(place); Rect::of(size_).contains(to))
            stacks_[to] = before[place];
    });
}

void NaiveMoves::run(const Entry& entry) {
    const Command& command = entry.command;
    const Rect canvas = Rect::of(size_);
    beneath_[{entry.seq}] = stacks_;
    if (command.verb == Verb::move) {
        const Point by = command.point(4) - command.area().origin();
        carry(command.area() & canvas, [&](Point place) { return place + by; });
    } else if (command.verb == Verb::flip) {
        const Rect area = command.area() & canvas;
        carry(area, [&](Point at) { return Point{area.left + area.right - 1 - at.x, at.y}; });
    } else if (command.verb == Verb::insert || command.verb == Verb::remove) {
        const bool is_row = command.choice<Line>(0) == Line::row;
        const int by = command.verb == Verb::insert ? 1 : -1;
        (is_row ? size_.height : size_.width) += by;
        carry(canvas, [&](Point place) {
            int& line = is_row ? place.y : place.x;
            if (line == command.numbers[1] && by < 0) return Point{-1, -1};
            if (line >= command.numbers[1]) line += by;
            return place;
        });
    } else {
        const char32_t glyph = Glyph::parse(command.text).value().first();
        const Rect area = command.verb == Verb::put ? Rect::at(command.point()) : command.area();
        for_each_point(area & canvas,
                       [&](Point at) { stacks_[at].push_back({entry.step, glyph}); });
        origins_[glyph] = {entry.author, entry.seq, entry.step};
    }
}

void NaiveMoves::go_along_with(const Entry& entry) {
    StageId id{entry.seq};
    for (const Stage& stage : entry.rearrangement->stages) {
        Stacks& beneath = beneath_[id] = stacks_;
        const auto take = [&](const std::vector<Carry>& carries, Stacks& source) {
            for (const Carry& carry : carries)
                for_each_point(carry.from,
                               [&](Point at) { stacks_[carry.image(at)] = source[at]; });
        };
        take(stage.carries, beneath);
        take(stage.restored, beneath_[stage.reverses]);
        write(stage.writes, 0);
        ++id.index;
    }
}

std::string NaiveMoves::harm_done(const Entry& entry, const Picture& before, Seq read_up_to) const {
    const Picture after = picture();
    const bool is_revert = entry.command.verb == Verb::revert;
    Seq since = entry.seq;
    for (const Stage& stage :
         entry.rearrangement ? entry.rearrangement->stages : std::vector<Stage>())
        since = std::min(since, stage.reverses.seq);
    for (const auto& [glyph, origin] : origins_) {
        if (is_revert && origin.author == entry.command.text) {
            // An earlier revert may have redrawn it under another name.
            if (!has_reverted_ && read_up_to + 1 == entry.seq && count_of(after, glyph) > 0)
                return "a revert finds that person's work wherever it has gone";
        } else if (!is_revert && origin.seq > since && origin.step != entry.step &&
                   origin.seq > last_of_step_.at(entry.step) &&
                   count_of(after, glyph) < count_of(before, glyph)) {
            return "no undo or redo covers later work";
        }
    }
    return {};
}

std::string NaiveMoves::check(const Entry& entry, const Canvas& real, Seq read_up_to) {
    const Picture before = picture();
    std::string harm;
    if (entry.effect == Effect::note) {
        if (last_of_step_.at(entry.passed_step) + 1 == entry.seq &&
            before_step_.contains(entry.passed_step))
            return "the newest step can always be undone";
    } else if (entry.effect == Effect::undo || entry.effect == Effect::redo) {
        is_undone_[entry.step] = entry.effect == Effect::undo;
        if (entry.rearrangement) go_along_with(entry);
        harm = harm_done(entry, before, read_up_to);
        const auto earlier = before_step_.find(entry.step);
        if (last_of_step_.at(entry.step) + 1 == entry.seq && earlier != before_step_.end() &&
            earlier->second != picture())
            return "undoing the newest step gives the picture from before it";
        if (earlier != before_step_.end()) earlier->second = before;
    } else if (entry.command.verb == Verb::revert) {
        if (entry.rearrangement) go_along_with(entry);
        write(entry.rearrangement ? entry.rearrangement->writes : entry.diff, entry.step);
        harm = harm_done(entry, before, read_up_to);
        before_step_.clear();
        has_reverted_ = true;
    } else if (entry.effect == Effect::write) {
        run(entry);
        if (size_ != real.size()) return "a command gives the size that the model has";
    }
    if (entry.effect == Effect::write) before_step_.erase(entry.step);
    if (entry.step == entry.seq && entry.command.verb != Verb::revert)
        before_step_[entry.step] = before;
    last_of_step_[entry.step] = entry.seq;
    size_ = real.size();
    return picture() == picture_of(real) ? harm : "each cell shows its newest live write";
}

}  // namespace hanji
