#include "common/raster/fonts.hpp"

#include <map>

#include <fontconfig/fontconfig.h>
#include <freetype/freetype.h>
#include <freetype/ftsynth.h>

#include "common/base/owned.hpp"
#include "common/raster/shapes.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

/// At scale 1. Monospace fonts are 0.6 of their size wide, and CJK fonts are square.
constexpr double narrow_size = cell_pixels.width / 0.6;
constexpr double wide_size = 15;
constexpr int baseline = 12;
/// FreeType counts in 64ths of a pixel.
constexpr int subpixels = 64;

bool is_variation_selector(char32_t code) {
    return code >= 0xFE00 && code <= 0xFE0F;
}

/// Null if the face cannot draw it. A glyph wider than `room` pixels is made smaller.
FT_GlyphSlot load(FT_Face face, char32_t code, double size, int room) {
    const auto load_at = [&](double pixels) {
        return FT_Set_Char_Size(face, 0, std::lround(pixels * subpixels), 72, 72) == 0 &&
               FT_Load_Char(face, code, FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) == 0;
    };
    if (!load_at(size)) return nullptr;
    const double advance = static_cast<double>(face->glyph->advance.x) / subpixels;
    return advance <= room + 1 || load_at(size * room / advance) ? face->glyph : nullptr;
}

void stamp(const FT_Bitmap& bitmap, Point origin, Coverage& cells) {
    const Size size{static_cast<int>(bitmap.width), static_cast<int>(bitmap.rows)};
    for_each_point(Rect::at(origin, size) & cells.bounds(), [&](Point place) {
        const Point from = place - origin;
        cells[place] = std::max(cells[place], bitmap.buffer[from.y * bitmap.pitch + from.x]);
    });
}

}  // namespace

class Fonts::Library {
public:
    Library() : config_(FcInitLoadConfigAndFonts()) {
        FT_Library freetype = nullptr;
        if (!config_ || FT_Init_FreeType(&freetype) != 0) return;
        freetype_.reset(freetype);
        const Owned<FcPattern, FcPatternDestroy> wanted(
            FcNameParse(reinterpret_cast<const FcChar8*>("monospace")));
        FcConfigSubstitute(config_.get(), wanted.get(), FcMatchPattern);
        FcDefaultSubstitute(wanted.get());
        FcResult result{};
        sorted_.reset(FcFontSort(config_.get(), wanted.get(), FcFalse, nullptr, &result));
    }

    /// The first face with an outline for `code`, or null.
    FT_Face face_with(char32_t code) {
        for (int rank = 0; sorted_ && rank < sorted_->nfont; ++rank) {
            FcCharSet* characters = nullptr;
            FcPatternGetCharSet(sorted_->fonts[rank], FC_CHARSET, 0, &characters);
            if (characters == nullptr || FcCharSetHasChar(characters, code) == FcFalse) continue;
            FT_Face face = open(rank);
            if (face != nullptr && FT_IS_SCALABLE(face) && !FT_HAS_COLOR(face)) return face;
        }
        return nullptr;
    }

private:
    FT_Face open(int rank) {
        const auto [slot, is_new] = faces_.try_emplace(rank);
        FcChar8* file = nullptr;
        int index = 0;
        FcPatternGetString(sorted_->fonts[rank], FC_FILE, 0, &file);
        FcPatternGetInteger(sorted_->fonts[rank], FC_INDEX, 0, &index);
        if (FT_Face face = nullptr;
            is_new &&
            FT_New_Face(freetype_.get(), reinterpret_cast<char*>(file), index, &face) == 0) {
            slot->second.reset(face);
        }
        return slot->second.get();
    }

    Owned<FcConfig, FcConfigDestroy> config_;
    Owned<FcFontSet, FcFontSetDestroy> sorted_;
    Owned<FT_LibraryRec_, FT_Done_FreeType> freetype_;
    std::map<int, Owned<FT_FaceRec, FT_Done_Face>> faces_;
};

Fonts::Fonts(int scale) : scale_(scale) {}
Fonts::~Fonts() = default;

bool Fonts::draw(const Cell& cell, Coverage& cells) {
    if (!library_) library_ = std::make_unique<Library>();
    const double size = scale_ * (cell.glyph().is_wide() ? wide_size : narrow_size);
    const int room = cells.size().width;
    const std::string text = composed(cell.glyph().text());
    bool is_mark = false;
    for (std::string_view rest = text; !rest.empty(); is_mark = true) {
        const char32_t code = take_code_point(rest).value_or(replacement_character);
        if (is_variation_selector(code)) continue;
        // Joined emoji and flags would take a shaping engine.
        if (is_mark && grapheme_width(to_utf8(code)) > 0) return false;
        FT_Face face = library_->face_with(code);
        FT_GlyphSlot slot = face != nullptr ? load(face, code, size, room) : nullptr;
        if (slot == nullptr) return false;

        const int advance = static_cast<int>(slot->advance.x / subpixels);
        if (cell.style().has(Style::bold)) FT_GlyphSlot_Embolden(slot);
        if (cell.style().has(Style::italic)) FT_GlyphSlot_Oblique(slot);
        if (FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) != 0) return false;
        const int left = is_mark ? (room - static_cast<int>(slot->bitmap.width)) / 2
                                 : (room - advance) / 2 + slot->bitmap_left;
        stamp(slot->bitmap, {left, baseline * scale_ - slot->bitmap_top}, cells);
    }
    return true;
}

}  // namespace hanji
