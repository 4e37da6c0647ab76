#pragma once

#include "client/session/own_run.hpp"
#include "client/session/rival_track.hpp"

namespace stampede::client {

/// The race that the client runs in or watches: what snapshots say of it, and what a frame should show.
class LiveRace {
public:
    /// Throws sim::UnknownMode.
    explicit LiveRace(const wire::RaceStart& start);

    /// The same race, announced again: after a late entrant, or a reconnection.
    void setEntrants(const wire::RaceStart& start);
    /// False if it is malformed, of another race, or older than one already seen.
    [[nodiscard]] bool onHerd(ByteView bytes, double clock);
    void onOver(const wire::RaceOver& over);

    [[nodiscard]] wire::RaceId id() const { return m_start.race; }
    [[nodiscard]] const std::shared_ptr<const sim::Course>& course() const { return m_course; }
    [[nodiscard]] bool over() const { return m_over; }
    /// In ticks.
    [[nodiscard]] double clockAt(wire::ServerTime now) const;
    /// `own` is the local racer's run in this race, or null.
    [[nodiscard]] const RaceView& view(double clock, OwnRun* own);

private:
    void takeStandings();

    wire::RaceStart m_start;
    std::shared_ptr<const sim::Course> m_course;
    /// By seat, as are the view's figures.
    std::vector<RivalTrack> m_tracks;
    wire::Herd m_herd;
    std::optional<Ticks> m_newestHerd;
    /// Standings are shown a whole round at a time, since two rounds do not compare.
    std::vector<wire::Standing> m_round;
    int m_roundNumber = 0;
    bool m_over = false;
    /// Rivals are followed from the first view on, which a bot never asks for.
    bool m_shown = false;
    RaceView m_view;
};

} // namespace stampede::client
