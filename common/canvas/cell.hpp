#pragma once

#include <cstdint>
#include <utility>

#include "common/canvas/colour.hpp"
#include "common/canvas/glyph.hpp"

namespace hanji {

struct Style {
    enum Attribute : std::uint8_t {
        bold = 1,
        dim = 2,
        italic = 4,
        underline = 8,
        blink = 16,
        reverse = 32,
        strike = 64,
    };
    static constexpr std::uint8_t all_attributes = 127;

    Colour foreground;
    Colour background;
    std::uint8_t attributes = 0;

    constexpr bool has(Attribute attribute) const { return (attributes & attribute) != 0; }
    constexpr Style with(Attribute attribute) const {
        return {foreground, background, static_cast<std::uint8_t>(attributes | attribute)};
    }
    friend constexpr bool operator==(const Style&, const Style&) = default;
};

/// What one place of a canvas holds: a narrow glyph, or one half of a wide one.
class Cell {
public:
    /// A space in the default colours.
    Cell() = default;

    /// For a wide glyph, this is its left half.
    explicit Cell(Glyph glyph, Style style = {}) : glyph_(std::move(glyph)), style_(style) {
        // Spaces that look the same are the same, or a flood fill would stop at invisible edges.
        constexpr int shows_ink = Style::underline | Style::reverse | Style::strike;
        if (glyph_.is(' ') && (style.attributes & shows_ink) == 0) {
            style_ = {.background = style.background};
        }
    }

    /// A place of a layer where nothing is drawn. By itself it looks like a space.
    static Cell empty() {
        Cell cell;
        cell.part_ = Part::empty;
        return cell;
    }

    const Glyph& glyph() const { return glyph_; }
    const Style& style() const { return style_; }
    bool is_left_half() const { return glyph_.is_wide() && !is_right_half(); }
    bool is_right_half() const { return part_ == Part::right_half; }
    bool is_empty() const { return part_ == Part::empty; }

    Cell left_half() const { return Cell(glyph_, style_); }
    Cell right_half() const {
        Cell half = *this;
        half.part_ = Part::right_half;
        return half;
    }

    /// The same half of the same glyph in another style.
    Cell restyled(Style style) const {
        Cell cell(glyph_, style);
        if (!is_empty() || cell.style_ == Style{}) cell.part_ = part_;
        return cell;
    }

    /// With its two colours swapped on the screen.
    Cell inverted() const {
        Style style = style_;
        style.attributes ^= Style::reverse;
        return restyled(style);
    }

    friend bool operator==(const Cell&, const Cell&) = default;

private:
    enum class Part : std::uint8_t { first, right_half, empty };

    [[no_unique_address]] Glyph glyph_;  // Lends its padding to the other members.
    Style style_;
    Part part_ = Part::first;
};

struct CellHash {
    std::size_t operator()(const Cell& cell) const {
        const Style& style = cell.style();
        const std::uint64_t colours =
            std::uint64_t{style.foreground.code()} << 32 | style.background.code();
        const std::uint64_t glyph = cell.glyph().is_one_code_point()
                                        ? cell.glyph().first()
                                        : std::hash<std::string>{}(cell.glyph().text());
        constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
        return (colours * golden_ratio) ^ (glyph << 8) ^ style.attributes;
    }
};

}  // namespace hanji
