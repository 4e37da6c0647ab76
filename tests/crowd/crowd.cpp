#include "tests/crowd/crowd.hpp"

#include <algorithm>

namespace stampede::test {

using Clock = std::chrono::steady_clock;

Racer::Racer(client::Network& network, std::uint16_t port, RacerOptions racerOptions)
    : options(std::move(racerOptions)),
      client(network, {.invite = {{"127.0.0.1", port}}, .identity = options.identity, .name = options.name}) {
    client.session().join(options.join);
}

void Racer::update(client::Time now) {
    client::Session& session = client.session();
    for (const client::Event& event : session.takeEvents()) {
        if (const auto* start = std::get_if<wire::RaceStart>(&event); start != nullptr && start->seat) {
            m_pilot.reset();
            m_tick = {};
            m_awaited = start->race;
        } else if (const auto* report = std::get_if<client::RunReport>(&event)) {
            results[report->result.race] = report->result;
            predictedScore = report->predictedScore;
            if (m_awaited == report->result.race) {
                m_awaited.reset();
                session.setReady(options.again);
            }
        }
    }
    client.update(now, [this](const sim::Racer& racer) { return steer(racer); });
    if (m_tick >= options.retireAt && session.racing()) {
        session.retire();
    }
}

void Racer::windDown() {
    options.again = false;
    client.session().setReady(false);
}

std::size_t Racer::count(wire::Storage storage) const {
    return std::ranges::count(results, storage, [](const auto& result) { return result.second.storage; });
}

Buttons Racer::steer(const sim::Racer& racer) {
    if (!m_pilot) {
        m_pilot = pilot::makePilot(racer.course(), options.skill, options.identity.fingerprint().front());
    }
    m_tick = racer.progress().tick + Ticks{1};
    return m_pilot->decide(racer);
}

void Crowd::step() {
    const auto next = Clock::now() + std::chrono::ceil<Clock::duration>(m_frame);
    m_network.poll(std::chrono::milliseconds{500});
    for (Racer& racer : racers) {
        racer.update(Clock::now());
    }
    std::this_thread::sleep_until(next);
}

void Crowd::runFor(Timeout duration) {
    (void)runUntil([] { return false; }, duration);
}

bool Crowd::runUntil(const std::function<bool()>& condition, Timeout timeout) {
    for (const auto deadline = Clock::now() + timeout; !condition(); step()) {
        if (Clock::now() > deadline) {
            return false;
        }
    }
    return true;
}

bool Crowd::runUntilAll(const std::function<bool(Racer&)>& condition, Timeout timeout) {
    return runUntil([&] { return std::ranges::all_of(racers, condition); }, timeout);
}

} // namespace stampede::test
