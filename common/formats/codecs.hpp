#pragma once

#include "common/formats/picture.hpp"

// The readers and writers that the table of formats names. Each format has a file of its own.
namespace hanji {

using PictureReader = Result<Original>(std::string_view bytes, const ReadSettings&, Losses&);
using PictureWriter = Result<std::string>(const Picture&, const WriteSettings&, Losses&);
using Recogniser = bool(std::string_view bytes);

PictureReader read_ans, read_bin, read_xbin, read_rexpaint, read_durdraw, read_png, read_mermaid,
    read_dot, read_pcboard, read_avatar, read_tundra, read_artworx, read_ice_draw;

PictureWriter write_txt, write_markdown, write_ansi, write_ans, write_bin, write_xbin,
    write_rexpaint, write_durdraw, write_html, write_svg, write_png, write_bmp, write_gif,
    write_mermaid, write_dot;

Recogniser is_bin, is_xbin, is_rexpaint, is_durdraw, is_png, is_pcboard, is_avatar, is_tundra,
    is_artworx, is_ice_draw;

}  // namespace hanji
