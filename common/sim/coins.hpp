#pragma once

#include "common/sim/geometry.hpp"

#include <span>

namespace stampede::sim {

inline constexpr Pixels coinRadius = 10_px;
/// No two coins of a course are closer in x, so a coin's x names it.
inline constexpr Pixels coinSpacing = 32_px;

struct Coin {
    Point centre;

    [[nodiscard]] constexpr Pixels left() const { return centre.x - coinRadius; }
};

/// The coins that one racer has taken.
struct Purse {
    int count = 0;
    /// The first coin that is not yet behind the racer.
    std::uint32_t next = 0;
    /// Bit n is the place n coin spacings before `lastPlace`.
    std::uint64_t recent = 0;
    int lastPlace = 0;

    /// Remembers more than a view's width back.
    [[nodiscard]] constexpr bool has(const Coin& coin) const {
        const int age = lastPlace - coin.centre.x / coinSpacing;
        return age >= 0 && age < 64 && ((recent >> age) & 1U) != 0;
    }

    /// Takes the coins that `reach` touches during a move that never leads left. True if there were any.
    bool collect(std::span<const Coin> coins, const Box& reach, Point move);

    friend bool operator==(const Purse&, const Purse&) = default;
};

} // namespace stampede::sim
