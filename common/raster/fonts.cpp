#include "common/raster/fonts.hpp"

#include <map>

#include <fontconfig/fontconfig.h>
#include <freetype/freetype.h>
#include <freetype/ftsynth.h>
#include <hb-ft.h>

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

constexpr int load_flags = FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT;

/// The code points that a font must have for it. Joiners and selectors only guide the shaping.
std::u32string visible_codes(const Glyph& glyph) {
    constexpr std::u32string_view joiners = U"\u200C\u200D";
    const std::string text = composed(glyph.text());
    std::u32string codes;
    for (std::string_view rest = text; const auto code = take_code_point(rest);) {
        const bool is_selector = *code >= 0xFE00 && *code <= 0xFE0F;
        if (!is_selector && joiners.find(*code) == std::u32string_view::npos) codes += *code;
    }
    return codes;
}

/// The outlines that a face draws a text with, in subpixels. A vowel sign may come before its
/// letter, or the two may be one outline.
struct Shaped {
    /// Each outline's index in the face, and its place.
    std::vector<std::pair<FT_UInt, Point>> outlines;
    int advance = 0;
};

Shaped shape(FT_Face face, const std::string& text, double size) {
    if (FT_Set_Char_Size(face, 0, std::lround(size * subpixels), 72, 72) != 0) return {};
    const Owned<hb_font_t, hb_font_destroy> font(hb_ft_font_create_referenced(face));
    hb_ft_font_set_load_flags(font.get(), load_flags);
    const Owned<hb_buffer_t, hb_buffer_destroy> buffer(hb_buffer_create());
    hb_buffer_add_utf8(buffer.get(), text.c_str(), -1, 0, -1);
    hb_buffer_guess_segment_properties(buffer.get());
    hb_shape(font.get(), buffer.get(), nullptr, 0);

    unsigned count = 0;
    const hb_glyph_info_t* outlines = hb_buffer_get_glyph_infos(buffer.get(), &count);
    const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), &count);
    Shaped shaped;
    for (unsigned index = 0; index < count; ++index) {
        shaped.outlines.emplace_back(
            outlines[index].codepoint,
            Point{shaped.advance + places[index].x_offset, -places[index].y_offset});
        shaped.advance += places[index].x_advance;
    }
    return shaped;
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

    /// The first face with outlines for all of the code points, or null.
    FT_Face face_with(const std::u32string& codes) {
        for (int rank = 0; sorted_ && rank < sorted_->nfont; ++rank) {
            FcCharSet* characters = nullptr;
            FcPatternGetCharSet(sorted_->fonts[rank], FC_CHARSET, 0, &characters);
            const auto has = [&](char32_t code) { return FcCharSetHasChar(characters, code) != 0; };
            if (characters == nullptr || !std::ranges::all_of(codes, has)) continue;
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
    // A letter that a vowel sign has made wide keeps the size of its neighbours.
    const bool is_square = grapheme_width(to_utf8(cell.glyph().first())) == 2;
    const double size = scale_ * (is_square ? wide_size : narrow_size);
    const int room = cells.size().width;
    const std::u32string codes = visible_codes(cell.glyph());
    FT_Face face = library_->face_with(codes);
    const bool is_whole = face != nullptr;
    // The letter alone says more than an empty box.
    if (!is_whole) face = library_->face_with(codes.substr(0, 1));
    if (face == nullptr) return false;
    const std::string text = is_whole ? cell.glyph().text() : to_utf8(codes.front());
    Shaped shaped = shape(face, text, size);
    if (shaped.advance > (room + 1) * subpixels)
        shaped = shape(face, text, size * room * subpixels / shaped.advance);

    const Point origin{(room - shaped.advance / subpixels) / 2, baseline * scale_};
    FT_GlyphSlot slot = face->glyph;
    for (const auto& [index, offset] : shaped.outlines) {
        if (FT_Load_Glyph(face, index, load_flags) != 0) return false;
        if (cell.style().has(Style::bold)) FT_GlyphSlot_Embolden(slot);
        if (cell.style().has(Style::italic)) FT_GlyphSlot_Oblique(slot);
        if (FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) != 0) return false;
        stamp(slot->bitmap,
              origin + Point{offset.x / subpixels + slot->bitmap_left,
                             offset.y / subpixels - slot->bitmap_top},
              cells);
    }
    return is_whole && !shaped.outlines.empty();
}

}  // namespace hanji
