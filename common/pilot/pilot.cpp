#include "common/pilot/pilot.hpp"

#include "common/pilot/hand.hpp"
#include "common/sim/bricks/course.hpp"
#include "common/sim/glide/course.hpp"
#include "common/sim/run/course.hpp"

namespace stampede::pilot {

std::unique_ptr<Pilot> makePilot(const sim::Course& course, int skill, std::uint64_t playSeed) {
    constexpr std::array makers{
        std::pair{&sim::run::mode, &makeRunPilot},
        std::pair{&sim::glide::mode, &makeGlidePilot},
        std::pair{&sim::bricks::mode, &makeBricksPilot},
    };
    for (const auto& [mode, make] : makers) {
        if (mode == &course.mode()) {
            return make(course, Hand(course.seed(), skill, playSeed));
        }
    }
    throw sim::UnknownMode(course.mode().name);
}

} // namespace stampede::pilot
