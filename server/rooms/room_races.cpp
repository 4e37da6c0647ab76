// The half of Room that starts, runs and ends its races.

#include "common/wire/codec.hpp"
#include "server/rooms/house_bots.hpp"
#include "server/rooms/room.hpp"

#include <algorithm>
#include <utility>

namespace stampede::rooms {
namespace {

constexpr std::chrono::seconds countdown{3};
constexpr std::chrono::seconds retryCountdown{1};
/// How long those who are ready wait for those who are not.
constexpr std::chrono::seconds longestWait{20};

} // namespace

void Room::considerStart() {
    const bool due = m_deadline && m_venue.now.steady >= *m_deadline;
    if (m_statusConsidered == m_statusVersion && !due) {
        return;
    }
    m_statusConsidered = m_statusVersion;

    std::size_t ready = 0;
    std::size_t present = 0;
    for (const Player* member : m_members) {
        const wire::Activity activity = activityOf(*member);
        ready += activity == wire::Activity::Ready ? 1 : 0;
        present += !member->spectator && activity != wire::Activity::Away ? 1 : 0;
    }

    if (Race* race = newestRace(); ready > 0 && race != nullptr && race->takesEntries()) {
        enterReady(*race);
    } else if (mayStart(ready, present)) {
        const std::optional<RacePlan> plan = planRace();
        if (!plan) {
            // What it waits for does not announce itself, so look again on the next tick.
            m_statusConsidered = 0;
            return;
        }
        if (m_settings.cupRaces > 0 && m_cup.racesRun() == m_settings.cupRaces) {
            m_cup = {};
            noteInfo();
        }
        m_hasRaced = true;
        m_heats.push_back({.race = std::make_unique<Race>(m_venue, *plan), .countsForCup = m_settings.cupRaces > 0});
        enterReady(*m_heats.back().race);
    }
}

bool Room::mayStart(std::size_t ready, std::size_t present) {
    const bool blocked = ready == 0 || (m_settings.cupRaces > 0 && newestRace() != nullptr) ||
                         (m_settings.waitForEveryone && ready < present) ||
                         (!m_hasRaced && ready < m_settings.waitForRacers);
    if (blocked) {
        m_deadline.reset();
        return false;
    }
    m_deadline = m_deadline.value_or(m_venue.now.steady + longestWait);
    return ready == present || m_venue.now.steady >= *m_deadline;
}

std::optional<RacePlan> Room::planRace() {
    const bool closed = !m_venue.closed.empty();
    if (!std::exchange(m_toldClosed, closed) && closed) {
        const wire::Frame notice = wire::encode(wire::Notice{wire::NoticeKind::Announcement, m_venue.closed});
        for (const Player* member : m_members) {
            m_venue.outbox.send(member->id(), notice);
        }
    }
    if (closed) {
        return std::nullopt;
    }

    RacePlan plan{.mode = &sim::findMode(m_settings.mode)};
    plan.countdown = m_hasRaced && m_members.size() == 1 ? retryCountdown : countdown;
    std::optional<Seed> seed = m_settings.seed;
    if (m_kind == wire::RoomKind::Daily) {
        const Day day = std::chrono::floor<std::chrono::days>(m_venue.now.wall + plan.countdown);
        seed = m_venue.dailySeeds.find(*plan.mode, day, m_venue.now.steady);
        plan.ranking = Ranking::Daily;
    } else if (seed) {
        plan.ranking = Ranking::ChosenSeed;
    } else {
        seed = Seed{m_venue.outbox.random() % seedLimit};
    }
    if (!seed) {
        return std::nullopt;
    }
    plan.seed = *seed;
    return plan;
}

/// People keep their seats and come before house bots, so a late entrant takes a bot's seat or a new one.
void Room::enterReady(Race& race) {
    std::vector<Entry> entries = race.entries();
    std::erase_if(entries, [](const Entry& entry) { return !entry.player; });
    for (Player* member : m_members) {
        if (activityOf(*member) == wire::Activity::Ready) {
            member->race = &race;
            member->seat = static_cast<wire::Seat>(entries.size());
            member->lastRace = race.id();
            member->ready = false;
            entries.push_back(member->entry);
        }
    }
    if (m_settings.houseBots) {
        addHouseBots(entries, m_cast);
    }
    race.seat(std::move(entries));

    for (Player* member : m_members) {
        if (member->race == &race || member->race == nullptr || member->race->over()) {
            watch(*member, &race, member->race == &race ? member->seat : std::nullopt);
        }
    }
    m_deadline.reset();
    noteActivity();
}

void Room::runHeat(Heat& heat) {
    Race& race = *heat.race;
    race.advance();
    if (std::exchange(heat.endedRunsSeen, race.endedRuns()) != race.endedRuns()) {
        noteActivity();
    }
    if (race.over() && !std::exchange(heat.endAnnounced, true)) {
        announceEnd(heat);
    }

    if (race.takeRollCall()) {
        summonSilentRacers(race);
    }

    wire::DatagramBuffer buffer;
    if (const std::optional<ByteView> herd = race.takeSnapshot(buffer)) {
        for (const Player* member : m_members) {
            if (member->race == &race) {
                const auto acknowledgement =
                    member->seat ? std::optional(race.run(*member->seat).acknowledgement()) : std::nullopt;
                m_venue.outbox.send(member->id(), wire::Snapshot{acknowledgement, *herd});
            }
        }
    }
}

void Room::prefetchForTick(Prefetch prefetch) const {
    if (!prefetch.follow(this) || !prefetch.follow(std::span(m_heats), std::span(m_members)) || m_heats.empty()) {
        return;
    }
    for (const Heat& heat : m_heats) {
        heat.race->prefetchForAdvance(prefetch);
    }
    if (const Race* race = m_heats.back().race.get(); prefetch.follow(race) && race->snapshotDue()) {
        for (const Player* member : m_members) {
            if (Prefetch further = prefetch; further.follow(&member->seat, &member->entry.player)) {
                m_venue.outbox.prefetchForSend(member->id(), further);
            }
        }
    }
}

void Room::summonSilentRacers(const Race& race) {
    for (const Player* member : m_members) {
        if (member->race == &race && activityOf(*member) == wire::Activity::Racing &&
            !race.run(*member->seat).heardFrom()) {
            m_venue.outbox.send(member->id(), race.summons(*member->seat, member->lastJoin.ticket));
        }
    }
}

void Room::announceEnd(Heat& heat) {
    const wire::RaceOver standings = heat.race->finalStandings();
    const wire::Frame frame = wire::encode(standings);
    for (Player* member : m_members) {
        if (member->race == heat.race.get()) {
            member->lastRaceOver = frame;
            m_venue.outbox.send(member->id(), frame);
        }
    }
    if (heat.countsForCup) {
        m_cup.add(heat.race->entries(), standings);
        noteInfo();
    }
}

void Room::dropFinishedHeats() {
    const auto finished = [](const Heat& heat) { return heat.endAnnounced && heat.race->finished(); };
    if (std::ranges::none_of(m_heats, finished)) {
        return;
    }
    for (Player* member : m_members) {
        if (member->race != nullptr && member->race->finished()) {
            watch(*member, newestRace(), std::nullopt);
        }
    }
    std::erase_if(m_heats, finished);
}

void Room::stopRaces() {
    for (Heat& heat : m_heats) {
        heat.race->stop();
    }
}

} // namespace stampede::rooms
