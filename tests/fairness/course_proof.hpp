#pragma once

#include "common/sim/glide/course.hpp"
#include "common/sim/run/course.hpp"

#include <string>

namespace stampede::test {

/// Presses are always tried on every tick of their windows.
enum class Releases : std::uint8_t { FirstAndLast, Every };

/// Plays the course's line to the finish through the real step, once for each timing. The racer must be back at rest
/// before each move, so moves are independent, and timings that hold for each alone hold in any mix.
/// Returns what went wrong first, or nothing.
[[nodiscard]] std::string flawIn(const sim::run::Course& course, Releases releases);
[[nodiscard]] std::string flawIn(const sim::glide::Course& course, Releases releases);

} // namespace stampede::test
