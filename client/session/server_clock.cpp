#include "client/session/server_clock.hpp"

#include <algorithm>

namespace stampede::client {
namespace {

using std::chrono::microseconds;

constexpr std::size_t samplesKept = 8;
constexpr std::size_t samplesForPing = 3;
constexpr int slewDivisor = 100;
/// No drift explains this much: one of the clocks stood still, as it does while a laptop sleeps.
constexpr std::chrono::milliseconds leap{400};

microseconds sinceOrigin(Time time) {
    return std::chrono::floor<microseconds>(time.time_since_epoch());
}

} // namespace

void ServerClock::addSample(Time sent, Time received, wire::ServerTime answered) {
    const microseconds roundTrip = sinceOrigin(received) - sinceOrigin(sent);
    const Sample sample{roundTrip, answered - sinceOrigin(sent) - roundTrip / 2};
    if (!known()) {
        m_offset = sample.offset;
        m_updated = received;
    } else if (std::chrono::abs(sample.offset - best().offset) > (roundTrip + best().roundTrip) / 2 + leap) {
        m_samples.clear();
    }
    m_samples.push_back(sample);
    if (m_samples.size() > samplesKept) {
        m_samples.pop_front();
    }
}

/// The quickest exchange waited least in queues, so it was the most even.
const ServerClock::Sample& ServerClock::best() const {
    return *std::ranges::min_element(m_samples, {}, &Sample::roundTrip);
}

void ServerClock::update(Time now, bool raceIsOn) {
    if (!known()) {
        return;
    }
    const microseconds error = best().offset - m_offset;
    const microseconds slew = std::max(sinceOrigin(now) - sinceOrigin(m_updated), microseconds{}) / slewDivisor;
    m_offset += raceIsOn && error < leap ? std::clamp(error, -slew, slew) : error;
    m_updated = now;
}

wire::ServerTime ServerClock::at(Time now) const {
    return sinceOrigin(now) + m_offset;
}

microseconds ServerClock::roundTrip() const {
    const auto recent = static_cast<std::ptrdiff_t>(std::min(m_samples.size(), samplesForPing));
    return std::ranges::min_element(m_samples.end() - recent, m_samples.end(), {}, &Sample::roundTrip)->roundTrip;
}

} // namespace stampede::client
