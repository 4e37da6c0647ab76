#include "client/local/playback.hpp"

#include <algorithm>
#include <utility>

namespace stampede::client {

void Playback::advance(std::chrono::nanoseconds elapsed) {
    if (m_paused) {
        return;
    }
    m_clock += Moment(elapsed).count() * m_speed;
    if (m_clock >= length().count()) {
        m_clock = length().count();
        m_paused = true;
    }
    m_cues |= m_ghost.seek(m_clock);
}

const RaceView& Playback::view() {
    m_view.course = &m_ghost.racer().course();
    m_view.clock = m_clock;
    m_view.figures.assign(1, m_ghost.figure());
    m_view.figures.front().kind = FigureKind::Person;
    m_view.own = 0;
    m_view.ownRacer = &m_ghost.racer();
    m_view.cues = std::exchange(m_cues, {});
    return m_view;
}

void Playback::togglePause() {
    m_paused = !m_paused;
    if (!m_paused && tick() == length()) {
        seek(Ticks{});
    }
}

void Playback::seek(Ticks tick) {
    m_clock = std::clamp(tick, Ticks{}, length()).count();
    m_ghost.seek(m_clock);
}

void Playback::step(Ticks by) {
    m_paused = true;
    seek(tick() + by);
}

} // namespace stampede::client
