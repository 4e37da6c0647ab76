#include "common/pilot/pilot.hpp"
#include "common/sim/random.hpp"
#include "tests/fairness/players.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace stampede::pilot {
namespace {

using namespace std::chrono_literals;
using test::pilotedRun;

template <typename Value>
Value medianOf(std::vector<Value> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

class EveryPilot : public testing::TestWithParam<const sim::Mode*> {
protected:
    std::unique_ptr<sim::Course> course = GetParam()->makeCourse(Seed{7});
};

TEST_P(EveryPilot, ScoresMoreWithSkillAndLastsOneToThreeMinutesAt70) {
    Score lesser = 0;
    for (const int skill : {10, 40, 70, 100}) {
        std::vector<Score> scores;
        std::vector<Ticks> lengths;
        for (std::uint64_t seed = 0; seed < 200; ++seed) {
            const sim::Progress end = pilotedRun(*GetParam()->makeCourse(Seed{seed}), skill, seed).end;
            ASSERT_TRUE(skill < maxSkill || end.outcome == sim::Outcome::Finished) << "seed " << seed;
            scores.push_back(end.score);
            lengths.push_back(end.tick);
        }
        std::cout << "skill " << skill << ": median " << medianOf(scores) << " points, " << medianOf(lengths) / 1s
                  << " s\n";
        EXPECT_GT(medianOf(scores), lesser);
        EXPECT_TRUE(skill != 70 || (medianOf(lengths) >= 1min && medianOf(lengths) <= 3min));
        lesser = medianOf(scores);
    }
}

TEST_P(EveryPilot, PressesTheSameButtonsForTheSameCourseSkillAndPlaySeed) {
    EXPECT_EQ(pilotedRun(*course, 70, 5).inputs, pilotedRun(*GetParam()->makeCourse(Seed{7}), 70, 5).inputs);
}

TEST_P(EveryPilot, TreatsASkillOutOfRangeAsTheNearest) {
    EXPECT_EQ(pilotedRun(*course, 1000, 5).inputs, pilotedRun(*course, maxSkill, 5).inputs);
    EXPECT_EQ(pilotedRun(*course, -1000, 5).inputs, pilotedRun(*course, 0, 5).inputs);
}

TEST_P(EveryPilot, MovesUnlikeTheRestOfItsHerdEvenAtFullSkill) {
    constexpr int ticks = 1800;
    for (std::uint64_t playSeed = 1; playSeed <= 8; ++playSeed) {
        const std::array racers{course->makeRacer(), course->makeRacer()};
        const std::array pilots{makePilot(*course, maxSkill, playSeed), makePilot(*course, maxSkill, playSeed + 1)};
        int apart = 0;
        for (int tick = 0; tick < ticks; ++tick) {
            racers[0]->step(pilots[0]->decide(*racers[0]));
            racers[1]->step(pilots[1]->decide(*racers[1]));
            apart += racers[0]->pose() == racers[1]->pose() ? 0 : 1;
        }
        EXPECT_GT(apart, ticks / 4) << playSeed;
    }
}

TEST_P(EveryPilot, FinishesFromAStartThatItDidNotPlay) {
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        EXPECT_EQ(pilotedRun(*course, maxSkill, seed, test::mashing(seed, Ticks{110})).end.outcome,
                  sim::Outcome::Finished)
            << seed;
    }
}

TEST_P(EveryPilot, FinishesThoughItsRacerIsSwappedForOneFromAnotherTick) {
    const sim::InputLog inputs = pilotedRun(*course, maxSkill, 1).inputs;
    sim::Random dice(1);
    for (int round = 0; round < 10; ++round) {
        const auto pilot = makePilot(*course, maxSkill, 1);
        auto racer = course->makeRacer();
        for (int correction = 0; correction < 5; ++correction) {
            racer = course->makeRacer();
            sim::play(*racer, inputs, Ticks{dice.between(0, 3000)});
            for (int tick = 0; tick < 50; ++tick) {
                racer->step(pilot->decide(*racer));
            }
        }
        while (!racer->progress().ended()) {
            racer->step(pilot->decide(*racer));
        }
        EXPECT_EQ(racer->progress().outcome, sim::Outcome::Finished) << round;
    }
}

TEST_P(EveryPilot, AnswersForAnyRacerEvenOneThatHasCrashed) {
    for (std::uint64_t seed = 0; seed < 50; ++seed) {
        const auto racer = course->makeRacer();
        const auto pilot = makePilot(*course, 50, seed);
        const sim::InputLog inputs = test::mashing(seed, 30s);
        for (Ticks tick{}; tick < inputs.length(); ++tick) {
            ASSERT_LT(pilot->decide(*racer).bits(), 1 << buttonBits);
            racer->step(inputs.at(tick));
        }
    }
}

INSTANTIATE_TEST_SUITE_P(, EveryPilot, testing::ValuesIn(sim::modes().begin(), sim::modes().end()),
                         [](const auto& each) { return std::string(each.param->name); });

} // namespace
} // namespace stampede::pilot
