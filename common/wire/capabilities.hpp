#pragma once

#include <array>
#include <cstdint>

namespace hanji {

/// What a program understands beyond the first release. The numbers are those of proto/wire.proto.
enum class Capability : std::uint8_t {
    error_kinds = 1,
    heartbeat,
    diagrams,
    studio,
    node,
    upload,
    dots,
};

/// What this program lists in every Hello and Welcome.
inline constexpr std::array own_capabilities = {
    static_cast<int>(Capability::error_kinds), static_cast<int>(Capability::heartbeat),
    static_cast<int>(Capability::diagrams), static_cast<int>(Capability::studio),
    static_cast<int>(Capability::dots)};

/// What the other side has listed.
class Capabilities {
public:
    Capabilities() = default;
    /// Skips the numbers that are out of range.
    template <class Numbers>
    explicit Capabilities(const Numbers& listed) {
        for (const int number : listed) {
            if (number > 0 && number < 64) bits_ |= std::uint64_t{1} << number;
        }
    }

    bool has(Capability capability) const {
        return (bits_ >> static_cast<int>(capability) & 1) != 0;
    }

private:
    std::uint64_t bits_ = 0;
};

}  // namespace hanji
