#pragma once

#include <string>

#include <fmt/format.h>

#include "common/formats/gzip.hpp"

// Parts of files, written from the formats' specifications and not by the writers under test.
namespace hanji {

/// A record whose file size and line count are wrong.
inline std::string sauce(char data, char file_type, char columns, char flags = 0, char comments = 0,
                         std::string font = {}) {
    using namespace std::string_literals;
    font.resize(22, '\0');
    return fmt::format("SAUCE00{:35}{:20}{:20}19960101", "Title", "Me", "Us") + "\1\0\0\0"s + data +
           file_type + columns + "\0\x63\0\0\0\0\0"s + comments + flags + font;
}

/// Its font, if it has one, is one pixel high.
inline std::string xbin_header(char width, char height, char flags) {
    return std::string("XBIN\x1A") + width + '\0' + height + '\0' + '\1' + flags;
}

/// A movie of two cells, at four frames a second.
inline std::string dur(int version, const char* colours, const char* frames) {
    return gzip(fmt::format(R"({{"DurMovie":{{"formatVersion":{},"colorFormat":"{}","framerate":4,)"
                            R"("sizeX":2,"sizeY":1,"frames":[{}]}}}})",
                            version, colours, frames));
}

}  // namespace hanji
