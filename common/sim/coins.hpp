#pragma once

#include "common/sim/geometry.hpp"
#include "common/sim/random.hpp"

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
    bool collect(std::span<const Coin> coins, const Box& reach, Point move) {
        const int before = count;
        for (std::size_t i = next; i < coins.size() && coins[i].left() < reach.right + move.x; ++i) {
            const Coin& coin = coins[i];
            if (coin.centre.x + coinRadius <= reach.left) {
                ++next;
            } else if (!has(coin) && sweepHits({reach}, move, Shape::circle(coin.centre, coinRadius))) {
                take(coin);
            }
        }
        return count > before;
    }

    [[nodiscard]] constexpr std::uint64_t hash() const { return hashOf(count, next, recent, lastPlace); }

    friend bool operator==(const Purse&, const Purse&) = default;

private:
    constexpr void take(const Coin& coin) {
        const int place = coin.centre.x / coinSpacing;
        if (place > lastPlace) {
            recent = place - lastPlace < 64 ? recent << (place - lastPlace) : 0;
            lastPlace = place;
        }
        recent |= std::uint64_t{1} << (lastPlace - place);
        ++count;
    }
};

} // namespace stampede::sim
