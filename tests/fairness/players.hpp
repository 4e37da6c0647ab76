#pragma once

#include "common/sim/input_log.hpp"
#include "common/sim/mode.hpp"

namespace stampede::test {

struct PlayedRun {
    sim::InputLog inputs;
    sim::Progress end;
};

/// Plays `opening`, then lets a pilot play on to the end.
[[nodiscard]] PlayedRun pilotedRun(const sim::Course& course, int skill, std::uint64_t playSeed,
                                   const sim::InputLog& opening = {});

/// Any buttons, each held for 1 to 20 ticks.
[[nodiscard]] sim::InputLog mashing(std::uint64_t seed, Ticks length);

/// How the run ends for a player who holds each of two sets of buttons in turn, for ever.
[[nodiscard]] sim::Progress rhythmRun(const sim::Course& course, Buttons first, int firstTicks, Buttons second,
                                      int secondTicks);

} // namespace stampede::test
