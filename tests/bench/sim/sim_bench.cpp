// The CPU time of each mode's step, course, pilot, replay check, seek and snapshot, on one core.

#include "client/local/playback.hpp"
#include "common/pilot/pilot.hpp"
#include "common/replay/replay.hpp"
#include "common/wire/herd.hpp"
#include "common/wire/seal.hpp"
#include "tests/fairness/players.hpp"

#include <fmt/format.h>

#include <ctime>

namespace stampede {
namespace {

/// Enough different courses that neither the caches nor the branch predictor learn one.
constexpr std::size_t courseCount = 32;

/// CPU seconds per unit of work. `work` is given a course's index, and returns how many units it did.
template <typename Work>
double secondsEach(Work work) {
    const std::clock_t start = std::clock();
    double units = 0;
    while (std::clock() - start < CLOCKS_PER_SEC / 2) {
        for (std::size_t i = 0; i < courseCount; ++i) {
            units += work(i);
        }
    }
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / units;
}

void measure(const sim::Mode& mode) {
    std::vector<std::unique_ptr<sim::Course>> courses;
    std::vector<replay::Replay> runs;
    std::vector<Bytes> files;
    for (std::size_t i = 0; i < courseCount; ++i) {
        courses.push_back(mode.makeCourse(Seed{i}));
        const test::PlayedRun run = test::pilotedRun(*courses.back(), pilot::maxSkill, i);
        runs.push_back({&mode, Seed{i}, "Bench", {}, run.end.score, run.inputs});
        files.push_back(replay::encode(runs.back()));
    }

    const double step = secondsEach([&](std::size_t i) {
        sim::play(*courses[i]->makeRacer(), runs[i].inputs);
        return runs[i].inputs.length().count();
    });
    const double piloted =
        secondsEach([&](std::size_t i) { return test::pilotedRun(*courses[i], pilot::maxSkill, i).end.tick.count(); });
    std::uint64_t freshSeed = courseCount;
    const double course = secondsEach([&](std::size_t) { return mode.makeCourse(Seed{freshSeed++}) ? 1 : 0; });
    const double verify = secondsEach([&](std::size_t i) {
        replay::verify(replay::decode(files[i]));
        return 1;
    });
    std::vector<client::Playback> viewers(runs.begin(), runs.end());
    // Going back near the end is the worst case, since the run is played again from its start.
    const double seek = secondsEach([&](std::size_t i) {
        viewers[i].seek(viewers[i].length());
        viewers[i].seek(viewers[i].length() - Ticks{1});
        return 1;
    });
    fmt::print("{:<8}{:>22.1f}{:>22.0f}{:>18.1f}{:>26.2f}{:>18.2f}\n", mode.name, 1e-6 / step, piloted * 1e9,
               course * 1e6, verify * 1e3, seek * 1e3);
}

/// One snapshot as the server makes it: the herd once, and then an acknowledgement and a seal for each racer.
void measureSnapshot(const sim::Mode& mode, std::size_t count) {
    const auto course = mode.makeCourse(Seed{count});
    std::vector<std::unique_ptr<sim::Racer>> racers;
    for (std::size_t seat = 0; seat < count; ++seat) {
        // Links of up to half a second leave racers this far apart.
        sim::play(*racers.emplace_back(course->makeRacer()), test::pilotedRun(*course, pilot::maxSkill, seat).inputs,
                  Ticks{1200 - seat * 30 / count});
    }
    wire::Herd herd{1, Ticks{1200}, std::vector<wire::Sighting>(count), std::vector<wire::Standing>(count)};
    wire::Seal seal = wire::Seal::forServer({});
    std::array<wire::DatagramBuffer, 3> buffers{};
    std::size_t bytes = 0;
    const double seconds = secondsEach([&](std::size_t) {
        for (std::size_t seat = 0; seat < count; ++seat) {
            herd.sightings[seat] = {.tick = racers[seat]->progress().tick, .pose = racers[seat]->pose()};
        }
        const ByteView shared = wire::encode(herd, mode.layout, buffers[0]);
        for (const wire::Sighting& sighting : herd.sightings) {
            const wire::Snapshot snapshot{wire::Acknowledgement{sighting.tick, {}}, shared};
            bytes = seal.seal(wire::encode(snapshot, buffers[1]), buffers[2]).size();
        }
        return 1;
    });
    constexpr std::size_t ipAndUdpHeaders = 28;
    fmt::print("{:<8}{:>8}{:>34.1f}{:>18}\n", mode.name, count, seconds * 1e6, bytes + ipAndUdpHeaders);
}

} // namespace
} // namespace stampede

int main() {
    constexpr std::string_view row = "{:<8}{:>22}{:>22}{:>18}{:>26}{:>18}\n";
    fmt::print(row, "mode", "million steps/s", "pilot + step, ns", "makeCourse, us", "verify a full run, ms",
               "seek back, ms");
    fmt::print(row, "target", "over 10, aim 30", "", "under 200", "under 50", "under a frame");
    for (const stampede::sim::Mode* mode : stampede::sim::modes()) {
        stampede::measure(*mode);
    }
    fmt::print("\n{:<8}{:>8}{:>34}{:>18}\n", "mode", "racers", "a snapshot sealed for all, us", "wire bytes each");
    for (const stampede::sim::Mode* mode : stampede::sim::modes()) {
        stampede::measureSnapshot(*mode, stampede::wire::quickPlaySeats);
        stampede::measureSnapshot(*mode, stampede::wire::maxRacers);
    }
}
