#pragma once

#include "common/sim/coins.hpp"
#include "common/sim/mode.hpp"

#include <algorithm>
#include <vector>

namespace stampede::sim {

inline constexpr Pixels widestObstacle = 256_px;

/// What lies along a scrolling course, each list from left to right, and the line of moves that clears it.
template <typename Obstacle, typename Move>
struct Layout {
    std::vector<Obstacle> obstacles;
    std::vector<Coin> coins;
    std::vector<Move> line;
};

/// A course that scrolls. A thing's x on the screen is its x in the world less the distance scrolled.
template <typename Obstacle, typename Move>
class Track : public Course {
public:
    Track(Seed seed, Layout<Obstacle, Move> layout) : m_seed(seed), m_layout(std::move(layout)) {}

    [[nodiscard]] Seed seed() const final { return m_seed; }
    [[nodiscard]] std::span<const Obstacle> obstacles() const { return m_layout.obstacles; }
    [[nodiscard]] std::span<const Coin> coins() const { return m_layout.coins; }
    [[nodiscard]] std::span<const Move> line() const { return m_layout.line; }

    /// All that shows once `distance` has scrolled by, and a little on either side.
    [[nodiscard]] std::span<const Obstacle> obstaclesInView(Pixels distance) const {
        return inView(obstacles(), distance);
    }
    [[nodiscard]] std::span<const Coin> coinsInView(Pixels distance) const { return inView(coins(), distance); }

    /// Whether a racer whose art makes this move `hits` any obstacle beside it. Counts those that it leaves behind.
    template <typename Test>
    [[nodiscard]] bool meet(std::uint32_t& passed, const Box& art, Point move, Test hits) const {
        const std::span<const Obstacle> all = obstacles();
        for (std::size_t i = passed; i < all.size() && all[i].left() < art.right + move.x; ++i) {
            if (hits(all[i])) {
                return true;
            }
            if (i == passed && all[i].right() <= art.left + move.x) {
                ++passed;
            }
        }
        return false;
    }

private:
    template <typename Thing>
    static std::span<const Thing> inView(std::span<const Thing> things, Pixels distance) {
        return {std::ranges::lower_bound(things, distance - widestObstacle, {}, &Thing::left),
                std::ranges::lower_bound(things, distance + viewWidth + widestObstacle, {}, &Thing::left)};
    }

    Seed m_seed;
    Layout<Obstacle, Move> m_layout;
};

} // namespace stampede::sim
