#include "tests/fairness/course_proof.hpp"

#include "common/sim/glide/racer.hpp"
#include "common/sim/glide/steering.hpp"
#include "common/sim/run/racer.hpp"

#include <fmt/format.h>

namespace stampede::test {
namespace {

using namespace sim;

constexpr int widestWindow = windowAt(Ticks{});

/// How every move of one play is timed, in ticks into each window.
struct Trial {
    int press = 0;
    /// Moves take these in turn, because in Glide a release sets where the next move starts from.
    std::array<int, 2> releases{};
    bool skipsOptional = false;
};

bool atRest(const run::State& state) {
    return state.body == run::Body{};
}

bool atRest(const glide::State& state) {
    return state.velocity == Point{} && state.position.x == glide::home.x;
}

Buttons buttonsFor(const run::Move& move, const run::State& state, const Trial& trial, int release) {
    return move.optional && trial.skipsOptional ? Buttons{} : move.heldAt(state.progress.tick, trial.press, release);
}

Buttons buttonsFor(const glide::Move& move, const glide::State& state, const Trial& trial, int release) {
    if (state.progress.tick < move.from + Ticks{trial.press}) {
        return {};
    }
    return glide::steer(state.position, state.velocity, {glide::home.x, move.aim(release)});
}

template <typename OwnRacer>
std::string flawInTrial(OwnRacer racer, const Trial& trial) {
    const auto& state = racer.state();
    const auto line = racer.course().line();
    const auto playUntil = [&](std::size_t nextMove, auto buttons) {
        const Ticks end = nextMove < line.size() ? line[nextMove].from : maxRunTicks;
        while (state.progress.tick < end && !state.progress.ended()) {
            racer.step(buttons());
        }
        return state.progress.outcome != Outcome::Crashed && state.progress.tick == end && atRest(state);
    };

    bool sound = playUntil(0, [] { return Buttons{}; });
    // Windows only narrow, so a press that is too late for one is too late for all the rest.
    for (std::size_t i = 0; sound && i < line.size() && trial.press < windowAt(line[i].from); ++i) {
        const int release = std::min(trial.releases[i % 2], windowAt(line[i].from) - 1);
        sound = playUntil(i + 1, [&] { return buttonsFor(line[i], state, trial, release); });
    }
    if (sound) {
        return {};
    }
    return fmt::format("seed {}: {} on tick {}, with presses +{} and releases +{} and +{}",
                       static_cast<std::uint64_t>(racer.course().seed()),
                       state.progress.ended() ? "crashed" : "not at rest", state.progress.tick.count(), trial.press,
                       trial.releases[0], trial.releases[1]);
}

std::vector<Trial> trialsFor(Releases releases) {
    const int stride = releases == Releases::Every ? 1 : widestWindow - 1;
    std::vector<Trial> trials;
    for (int press = 0; press < widestWindow; ++press) {
        for (int first = 0; first < widestWindow; first += stride) {
            for (int second = 0; second < widestWindow; second += stride) {
                trials.push_back({press, {first, second}});
            }
        }
    }
    return trials;
}

template <typename OwnRacer>
std::string firstFlaw(const OwnRacer& start, const std::vector<Trial>& trials) {
    for (const Trial& trial : trials) {
        if (std::string flaw = flawInTrial(start, trial); !flaw.empty()) {
            return flaw;
        }
    }
    return {};
}

} // namespace

std::string flawIn(const run::Course& course, Releases releases) {
    std::vector<Trial> trials = trialsFor(releases);
    // Run has a single rest state, so the release of the move before makes no difference.
    std::erase_if(trials, [](const Trial& trial) { return trial.releases[0] != trial.releases[1]; });
    trials.push_back({.skipsOptional = true});
    return firstFlaw(run::Racer(course), trials);
}

std::string flawIn(const glide::Course& course, Releases releases) {
    return firstFlaw(glide::Racer(course), trialsFor(releases));
}

} // namespace stampede::test
