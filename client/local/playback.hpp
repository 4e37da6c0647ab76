#pragma once

#include "client/local/runner.hpp"

namespace stampede::client {

/// A replay as its viewer plays it.
class Playback {
public:
    explicit Playback(replay::Replay replay) : m_ghost(std::move(replay)) {}

    /// Lets `elapsed` of real time pass. It pauses at the end.
    void advance(std::chrono::nanoseconds elapsed);
    /// Call it once per frame: it hands over the cues.
    [[nodiscard]] const RaceView& view();

    /// At the end, it starts again.
    void togglePause();
    void setSpeed(double speed) { m_speed = speed; }
    /// Stops at either end of the run, and makes no sound.
    void seek(Ticks tick);
    /// Pauses, and moves by whole ticks.
    void step(Ticks by);

    [[nodiscard]] bool paused() const { return m_paused; }
    [[nodiscard]] Ticks tick() const { return m_ghost.racer().progress().tick; }
    [[nodiscard]] Ticks length() const { return replay().inputs.length(); }
    [[nodiscard]] const replay::Replay& replay() const { return m_ghost.replay(); }

private:
    Ghost m_ghost;
    double m_clock = 0;
    double m_speed = 1;
    bool m_paused = false;
    sim::Cues m_cues;
    RaceView m_view;
};

} // namespace stampede::client
