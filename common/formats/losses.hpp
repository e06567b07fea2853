#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/canvas/geometry.hpp"

namespace hanji {

/// What did not survive reading or writing a picture. Losses of one kind share a message.
class Losses {
public:
    void add(std::string_view what);
    /// `sample` is printable text, such as the glyph that was there.
    void add(std::string_view what, Point where, std::string_view sample = {});
    /// Records a guess about how to read the file, such as its encoding. It is not a loss.
    void remark(std::string_view what);
    /// For a picture cut from a larger one: later places are named as in the larger.
    void set_origin(Point origin) { origin_ = origin; }

    std::vector<std::string> messages() const;
    Losses without_remarks() const;

private:
    struct Kind {
        std::string what;
        std::int64_t cells = 0;
        std::vector<Point> named;
        std::string places;
        bool is_remark = false;
    };

    Kind& kind(std::string_view what);

    std::vector<Kind> kinds_;
    Point origin_;
};

}  // namespace hanji
