#pragma once

#include <compare>
#include <cstdint>

namespace stampede::sim {

/// A length, or a speed per tick, in fixed point: every machine computes the same bits.
class Pixels {
public:
    /// The raw value of one pixel.
    static constexpr std::int32_t scale = 256;

    constexpr Pixels() = default;
    constexpr explicit Pixels(int whole) : m_raw(whole * scale) {}

    [[nodiscard]] static constexpr Pixels fromRaw(std::int64_t raw) {
        Pixels pixels;
        pixels.m_raw = static_cast<std::int32_t>(raw);
        return pixels;
    }

    [[nodiscard]] constexpr std::int32_t raw() const { return m_raw; }
    /// Rounds down.
    [[nodiscard]] constexpr int whole() const { return m_raw >> 8; }

    constexpr Pixels& operator+=(Pixels other) { return *this = *this + other; }
    constexpr Pixels& operator-=(Pixels other) { return *this = *this - other; }
    friend constexpr Pixels operator+(Pixels left, Pixels right) { return fromRaw(left.m_raw + right.m_raw); }
    friend constexpr Pixels operator-(Pixels left, Pixels right) { return fromRaw(left.m_raw - right.m_raw); }
    friend constexpr Pixels operator-(Pixels pixels) { return fromRaw(-pixels.m_raw); }
    friend constexpr Pixels operator*(Pixels pixels, int by) { return fromRaw(std::int64_t{pixels.m_raw} * by); }
    friend constexpr Pixels operator/(Pixels pixels, int by) { return fromRaw(pixels.m_raw / by); }
    /// How many whole times `part` fits.
    friend constexpr int operator/(Pixels pixels, Pixels part) { return pixels.m_raw / part.m_raw; }
    friend constexpr Pixels abs(Pixels pixels) { return pixels.m_raw < 0 ? -pixels : pixels; }
    friend constexpr std::strong_ordering operator<=>(Pixels, Pixels) = default;

private:
    std::int32_t m_raw = 0;
};

inline namespace literals {

consteval Pixels operator""_px(unsigned long long whole) {
    return Pixels{static_cast<int>(whole)};
}

} // namespace literals

/// Every window shows this much of the world.
inline constexpr Pixels viewWidth = 960_px;
inline constexpr Pixels viewHeight = 540_px;

} // namespace stampede::sim
