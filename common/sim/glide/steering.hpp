#pragma once

#include "common/sim/buttons.hpp"
#include "common/sim/glide/rules.hpp"

namespace stampede::sim::glide {

/// The velocity along one axis a tick later, with `wanted` as its goal.
[[nodiscard]] constexpr Pixels accelerate(Pixels velocity, Pixels wanted) {
    return std::clamp(wanted, velocity - acceleration, velocity + acceleration);
}

/// steer() stops this near its target. One more tick of a press can add twice as much.
inline constexpr Pixels steeringError = 5_px;

/// The buttons that bring a racer to rest at `target`, with a single press on each axis.
[[nodiscard]] constexpr Buttons steer(Point position, Point velocity, Point target) {
    const auto along = [](Pixels remaining, Pixels speed, Button back, Button forward) -> Buttons {
        while (speed != 0_px) {
            speed = accelerate(speed, 0_px);
            remaining -= speed;
        }
        if (abs(remaining) <= steeringError) {
            return {};
        }
        return remaining < 0_px ? back : forward;
    };
    return along(target.x - position.x, velocity.x, Button::Left, Button::Right) |
           along(target.y - position.y, velocity.y, Button::Up, Button::Down);
}

} // namespace stampede::sim::glide
