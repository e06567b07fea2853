#pragma once

#include "common/formats/formats.hpp"
#include "tests/support/checks.hpp"

namespace hanji {

/// A fixture that reads and writes pictures in memory, and gathers their warnings.
class Pictures {
public:
    /// `name` is the file's.
    Result<Picture> try_read(std::string_view bytes, const char* name,
                             const ReadSettings& settings = {});
    Canvas read(std::string_view bytes, const char* name, const ReadSettings& settings = {});
    std::string write(const Picture& picture, std::string_view format,
                      const WriteSettings& settings = {});
    /// Those since the last call, a line each.
    std::string warnings();

private:
    Losses losses_;
};

Picture described(const Canvas& canvas, const Properties& properties);

/// As "red on default", with the number of any attributes after it.
std::string style_at(const Canvas& canvas, Point place);

}  // namespace hanji
