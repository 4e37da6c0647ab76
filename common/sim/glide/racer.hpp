#pragma once

#include "common/sim/glide/course.hpp"
#include "common/sim/racer_of.hpp"

namespace stampede::sim::glide {

/// Pose::axes hold the racer's centre on the screen. In the world, add the distance scrolled at its tick.
inline constexpr std::size_t xAxis = 0;
inline constexpr std::size_t yAxis = 1;

/// Pose::stance.
enum class Stance : std::uint8_t { Level, Climbing, Diving, Crashed };

[[nodiscard]] constexpr Stance stanceOf(std::uint8_t poseStance) {
    return static_cast<Stance>(poseStance);
}

struct State {
    Progress progress;
    /// Of its centre, on the screen.
    Point position = home;
    Point velocity;
    Purse purse;
    /// How many obstacles are behind the racer.
    std::uint32_t passed = 0;
    /// When it passed the latest of them, by their index modulo the size. No view holds more.
    std::array<std::uint16_t, 32> passedAt{};

    friend bool operator==(const State&, const State&) = default;
};

class Racer final : public RacerOf<Course, State> {
public:
    using RacerOf::RacerOf;

    Cues step(Buttons held) override;

    [[nodiscard]] Pose pose() const override;
    [[nodiscard]] Detail detail() const override { return {}; }
    [[nodiscard]] std::uint64_t hash() const override;
    [[nodiscard]] std::unique_ptr<sim::Racer> clone() const override { return std::make_unique<Racer>(*this); }
};

/// The tick from which to draw `obstacle` frozen, so that the rivals who are drawn a little in the past visibly
/// clear it: when `viewer` passed it, or maxRunTicks if it has yet to. With no viewer, when it passes home.
/// `obstacle` refers to one of the course's own that is in view.
[[nodiscard]] Ticks frozenFrom(const Obstacle& obstacle, const Racer* viewer);

} // namespace stampede::sim::glide
