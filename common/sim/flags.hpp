#pragma once

#include <type_traits>

namespace stampede {

/// A set of the values of an enum, which name bit positions.
template <typename Flag>
class Flags {
public:
    using Bits = std::underlying_type_t<Flag>;

    constexpr Flags() = default;
    // NOLINTNEXTLINE(google-explicit-constructor): one flag is a set of one
    constexpr Flags(Flag flag) : m_bits(static_cast<Bits>(1U << static_cast<Bits>(flag))) {}

    [[nodiscard]] static constexpr Flags fromBits(Bits bits) {
        Flags flags;
        flags.m_bits = bits;
        return flags;
    }

    [[nodiscard]] constexpr Bits bits() const { return m_bits; }
    [[nodiscard]] constexpr bool empty() const { return m_bits == 0; }
    [[nodiscard]] constexpr bool has(Flag flag) const { return (m_bits & Flags(flag).m_bits) != 0; }
    [[nodiscard]] constexpr Flags without(Flags other) const {
        return fromBits(static_cast<Bits>(m_bits & ~other.m_bits));
    }

    constexpr Flags& operator|=(Flags other) {
        m_bits = static_cast<Bits>(m_bits | other.m_bits);
        return *this;
    }
    friend constexpr Flags operator|(Flags left, Flags right) { return left |= right; }
    friend constexpr bool operator==(Flags, Flags) = default;

private:
    Bits m_bits = 0;
};

} // namespace stampede
