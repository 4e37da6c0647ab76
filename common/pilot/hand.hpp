#pragma once

#include "common/pilot/pilot.hpp"
#include "common/sim/difficulty.hpp"
#include "common/sim/random.hpp"

#include <algorithm>

namespace stampede::pilot {

/// A pilot's habits and mistakes. Each decision has dice of its own, so none depends on what was asked before.
class Hand {
public:
    Hand(Seed course, int skill, std::uint64_t playSeed)
        : m_skill(std::clamp(skill, 0, maxSkill)), m_seed(sim::hashOf(course, playSeed)) {}

    /// For the decision that belongs to this tick.
    [[nodiscard]] sim::Random diceAt(Ticks tick) const { return sim::Random(sim::hashOf(m_seed, tick.count())); }
    /// For what stays the same all through a run.
    [[nodiscard]] sim::Random habits() const { return sim::Random(m_seed); }

    /// Whether it goes for the better of two safe choices.
    [[nodiscard]] bool bothers(sim::Random& dice) const { return dice.chance(m_skill * m_skill, maxSkill * maxSkill); }

    /// Whether it gets a move badly wrong: never at maxSkill, and more often as the pace rises.
    [[nodiscard]] bool slips(sim::Random& dice, Ticks tick, int proneness) const {
        const int clumsiness = (maxSkill - m_skill) * (maxSkill - m_skill);
        return dice.chance(clumsiness * proneness * sim::taper(2, 24, tick), 10'000'000);
    }

private:
    int m_skill;
    std::uint64_t m_seed;
};

// Each takes a course of its own mode.
[[nodiscard]] std::unique_ptr<Pilot> makeRunPilot(const sim::Course& course, Hand hand);
[[nodiscard]] std::unique_ptr<Pilot> makeGlidePilot(const sim::Course& course, Hand hand);
[[nodiscard]] std::unique_ptr<Pilot> makeBricksPilot(const sim::Course& course, Hand hand);

} // namespace stampede::pilot
