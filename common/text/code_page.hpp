#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace hanji {

/// Stand for bytes 0 and 32 where a picture's font draws something for them.
inline constexpr char32_t visible_null = U'␀';
inline constexpr char32_t visible_space = U'␠';

/// The characters of a text mode. Every byte has a narrow one of its own, even a control byte, so
/// nothing is lost on the way to Unicode and back. Only byte 0 is another space.
class CodePage {
public:
    static constexpr int ibm_pc = 437;
    static constexpr int latin1 = 819;

    static const CodePage& cp437();
    /// By IBM's number. Nothing if ICU lacks it. A byte that it leaves undefined is U+F000 plus
    /// that byte, in the area for private use.
    static std::optional<CodePage> numbered(int number);

    int number() const { return number_; }
    /// Such as "CP437".
    std::string name() const;

    char32_t operator[](std::uint8_t byte) const { return characters_[byte]; }
    std::optional<std::uint8_t> byte_of(char32_t character) const;

    /// For a font that differs. `character` must be no other byte's.
    void assign(std::uint8_t byte, char32_t character) { characters_[byte] = character; }
    /// Chooses the byte that a space is written as.
    void set_blank(std::uint8_t byte) { blank_ = byte; }

private:
    CodePage();

    int number_ = ibm_pc;
    std::u32string characters_;
    std::uint8_t blank_ = ' ';
};

}  // namespace hanji
