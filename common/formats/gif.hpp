#pragma once

#include <chrono>

#include "common/formats/images.hpp"

struct GifFileType;

namespace hanji {

/// Makes an animation that loops. Each frame holds only the part that has changed.
class GifWriter {
public:
    /// The properties give the font and the colours.
    GifWriter(const Properties& properties, const WriteSettings& settings, Losses& losses);
    GifWriter(const GifWriter&) = delete;
    GifWriter& operator=(const GifWriter&) = delete;
    ~GifWriter();

    /// All canvases must have the size and the blank of the first.
    Result<> add_frame(const Canvas& canvas, std::chrono::milliseconds length);
    /// There must be a frame.
    Result<std::string> finish() &&;

private:
    Result<> start(Size pixels);
    Result<> write_held_frame();

    Renderer renderer_;
    Losses& losses_;
    std::string bytes_;
    GifFileType* file_ = nullptr;
    /// The newest frame is held back, so that an identical next frame can just extend its duration.
    std::optional<Canvas> held_;
    Rect held_change_;
    std::chrono::milliseconds held_length_{};
};

}  // namespace hanji
