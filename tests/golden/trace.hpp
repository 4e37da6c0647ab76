#pragma once

#include "common/sim/input_log.hpp"
#include "common/sim/mode.hpp"
#include "common/sim/random.hpp"

#include <string>

namespace stampede::test {

/// One line that stands for the state, the pose and the cues of every tick of a run.
[[nodiscard]] inline std::string traceOf(const sim::Mode& mode, Seed seed, const sim::InputLog& inputs) {
    const auto course = mode.makeCourse(seed);
    const auto racer = course->makeRacer();
    std::uint64_t hash = 0;
    for (Ticks tick{}; tick < inputs.length(); ++tick) {
        const sim::Cues cues = racer->step(inputs.at(tick));
        const sim::Pose pose = racer->pose();
        hash = sim::hashOf(hash, racer->hash(), cues.bits(), pose.axes[0], pose.axes[1], pose.axes[2], pose.stance);
    }
    return std::to_string(hash) + "\n";
}

} // namespace stampede::test
