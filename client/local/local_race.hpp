#pragma once

#include "client/local/runner.hpp"

namespace stampede::client {

struct LocalRaceSetup {
    const sim::Mode* mode = nullptr;
    Seed seed{};
    std::string name;
    Look look;
    /// Below 1, everything happens more slowly.
    double speed = 1;
    std::optional<replay::Replay> ghost;
};

/// Practice, alone or against a ghost. No server sees it.
class LocalRace {
public:
    static constexpr Ticks countdown{60};

    explicit LocalRace(LocalRaceSetup setup);

    /// Lets `elapsed` of real time pass. To pause, do not call it.
    void advance(std::chrono::nanoseconds elapsed, const Steering& steering);
    /// Call it once per frame: it hands over the cues.
    [[nodiscard]] const RaceView& view();

    [[nodiscard]] bool started() const { return clock() > 0; }
    [[nodiscard]] const sim::Racer& racer() const { return m_runner.racer(); }
    /// The run so far.
    [[nodiscard]] replay::Replay replay() const;

private:
    [[nodiscard]] double clock() const;

    LocalRaceSetup m_setup;
    std::unique_ptr<sim::Course> m_course;
    Runner m_runner;
    std::vector<Ghost> m_ghosts;
    sim::InputLog m_inputs;
    /// Summed in whole nanoseconds, so that the frame rate cannot round it.
    std::chrono::nanoseconds m_elapsed{};
    sim::Cues m_cues;
    RaceView m_view;
};

[[nodiscard]] Seed randomSeed();
/// Throws std::invalid_argument with a sentence for the player.
[[nodiscard]] Seed parseSeed(std::string_view typed);

} // namespace stampede::client
