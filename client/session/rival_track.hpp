#pragma once

#include "client/view/race_view.hpp"
#include "common/wire/herd.hpp"

namespace stampede::client {

/// Where one rival has been. It is drawn between known poses, just far enough behind the clock that the next pose has
/// nearly always arrived, and is never extrapolated. Times are in ticks of the race's clock.
class RivalTrack {
public:
    explicit RivalTrack(const sim::Pose& start) : m_samples{{{Ticks{}, start}}} {}

    void add(const wire::Sighting& sighting, double clock);
    /// The race is over, and this rival's run lasted that long.
    void setEnd(Ticks end) { m_end = end; }
    void draw(Figure& figure, double clock);

private:
    struct Sample {
        Ticks tick{};
        sim::Pose pose;
    };

    [[nodiscard]] const Sample& sample(std::size_t age) const { return m_samples[(m_newest - age) % m_samples.size()]; }
    void learnDelay(Ticks tick, double clock);
    void advance(double clock);

    /// A ring, in order of tick.
    std::array<Sample, 16> m_samples;
    std::size_t m_newest = 0;
    std::size_t m_count = 1;
    std::optional<Ticks> m_end;
    /// The run is over, and no snapshot will say where.
    bool m_gone = false;

    double m_heardAt = 0;
    /// How old a pose usually is when it arrives.
    std::optional<double> m_usualAge;
    double m_delay = 0;
    double m_drawnTick = 0;
    double m_drawnAt = 0;
};

} // namespace stampede::client
