#pragma once

#include "common/sim/bricks/racer.hpp"
#include "common/sim/input_log.hpp"

#include <string>

namespace stampede::test {

/// What is impossible about a step from one state to the next, or nothing.
[[nodiscard]] std::string_view flawInStep(const sim::bricks::State& before, const sim::bricks::State& after);

/// Plays the inputs and watches the ball on every tick. Returns what went wrong first, or nothing.
[[nodiscard]] std::string flawInRally(const sim::bricks::Course& course, const sim::InputLog& inputs);

} // namespace stampede::test
