#include "common/sim/bricks/racer.hpp"

#include <gtest/gtest.h>

#include <set>

namespace stampede::sim::bricks {
namespace {

constexpr Cell target{5, 3};

/// A ball in play, and one brick at `target`.
State rally(Point centre, Point velocity, int hitPoints = 2) {
    State state{.hitPoints = hitPoints, .ball = {centre, velocity}, .serveIn = {}};
    state.wall.set(target, hitPoints);
    return state;
}

constexpr Point belowTarget{target.box().centre().x, target.box().bottom + 8_px};
constexpr Point lost{20_px, field.bottom + 4_px};

class Bricks : public testing::Test {
protected:
    /// Plays one tick from `state`, and leaves the result there.
    Cues step(State& state, Buttons held = {}) const {
        Racer racer(course, state);
        const Cues cues = racer.step(held);
        state = racer.state();
        return cues;
    }

    Course course{Seed{1}};
};

TEST_F(Bricks, EveryWallHasTheSameTotalAndMostDiffer) {
    std::set<Detail> walls;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        const Wall wall = Course(Seed{seed}).wall();
        std::array<int, 3> cells{};
        for (int i = 0; i < columns * rows; ++i) {
            ++cells[wall.at({i % columns, i / columns})];
        }
        ASSERT_EQ(cells[1] + 2 * cells[2], wallHitPoints);
        ASSERT_EQ(wall.bricksLeft(), cells[1] + cells[2]);
        ASSERT_GT(std::ranges::min(cells), 0) << seed;
        walls.insert(wall.detail());
    }
    EXPECT_GT(walls.size(), 250U);
}

TEST_F(Bricks, TheBallRidesThePaddleAndLaunchesAfterASecond) {
    Racer racer(course);
    for (int tick = 1; tick < 60; ++tick) {
        ASSERT_TRUE(racer.step(Button::Right).empty());
        ASSERT_TRUE(stanceOf(racer.pose().stance).serving);
        ASSERT_EQ(racer.pose().axes[ballXAxis], racer.pose().axes[paddleAxis]);
    }
    EXPECT_EQ(racer.step({}), Cue::Bounce);
    EXPECT_FALSE(stanceOf(racer.pose().stance).serving);
    EXPECT_LT(racer.state().ball.velocity.y, 0_px);
    EXPECT_EQ(paddleAt(racer.state().paddleX).right, field.right);
}

TEST_F(Bricks, ThePaddleStartsGentlyAndStopsAtOnce) {
    State state;
    const Pixels start = state.paddleX;
    for (const int moved : {3, 9, 18, 27}) {
        step(state, Button::Left);
        EXPECT_EQ(start - state.paddleX, Pixels{moved});
    }
    step(state);
    step(state, Button::Right);
    EXPECT_EQ(start - state.paddleX, 24_px);
}

TEST_F(Bricks, ThePaddlesFourZonesSetTheAngle) {
    for (const auto& [offset, dx] :
         {std::pair{-53, -4}, {-25, -4}, {-24, -2}, {-1, -2}, {0, 2}, {23, 2}, {24, 4}, {53, 4}}) {
        State state = rally({field.centre().x + Pixels{offset}, paddleTop - 8_px}, {0_px, 8_px});
        EXPECT_EQ(step(state), Cue::Bounce);
        EXPECT_EQ(state.ball.velocity, (Point{Pixels{dx}, -ballRise.start})) << offset;
    }
}

TEST_F(Bricks, TheBallIsFasterLaterInARun) {
    Ball ball;
    rebound(ball, ball.centre.x, timeLimit);
    EXPECT_EQ(ball.velocity.y, -8_px);
}

TEST_F(Bricks, AHitTakesOnePointScoresTenAndTurnsTheBall) {
    State state = rally(belowTarget, {2_px, -5_px});
    EXPECT_EQ(step(state), Cue::Crack);
    EXPECT_EQ(state.wall.at(target), 1);
    EXPECT_EQ(state.progress.score, 10);
    EXPECT_EQ(state.ball.velocity, (Point{2_px, 5_px}));
}

TEST_F(Bricks, TheSideOfABrickTurnsTheBallSideways) {
    State state = rally({target.box().left - 7_px, target.box().centre().y}, {4_px, -5_px});
    EXPECT_EQ(step(state), Cue::Crack);
    EXPECT_EQ(state.ball.velocity, (Point{-4_px, -5_px}));
}

TEST_F(Bricks, OnlyASideWallChangesTheBallsColour) {
    State state = rally({300_px, 8_px}, {2_px, -5_px});
    EXPECT_EQ(step(state), Cue::Bounce);
    EXPECT_EQ(state.ball.colour, 0);
    for (const int colour : {1, 2, 3, 0}) {
        const bool left = colour % 2 == 0;
        state.ball.centre = {left ? 7_px : field.right - 7_px, 300_px};
        state.ball.velocity.x = left ? -4_px : 4_px;
        EXPECT_EQ(step(state), Cue::Bounce);
        EXPECT_EQ(stanceOf(Racer(course, state).pose().stance).colour, colour);
    }
}

TEST_F(Bricks, ALostBallCostsALifeAndIsServedAgain) {
    State state = rally(lost, {2_px, 5_px});
    EXPECT_EQ(step(state), Cue::LifeLost);
    EXPECT_EQ(stanceOf(Racer(course, state).pose().stance).lives, 2);
    EXPECT_EQ(state.serveIn, serveTicks);
    EXPECT_FALSE(state.progress.ended());
}

TEST_F(Bricks, LosingTheLastBallEndsTheRun) {
    State state = rally(lost, {2_px, 5_px});
    state.lives = 1;
    EXPECT_EQ(step(state), Cues(Cue::LifeLost) | Cue::Crash);
    EXPECT_EQ(state.progress.outcome, Outcome::Crashed);
}

TEST_F(Bricks, ClearingTheWallWinsABonusForLivesAndTime) {
    State state = rally(belowTarget, {2_px, -5_px}, 1);
    state.lives = 2;
    state.progress.tick = timeLimit - Ticks{601};
    EXPECT_EQ(step(state), Cues(Cue::Break) | Cue::Finish);
    EXPECT_EQ(state.progress.score, 10 + 200 + 60);
    EXPECT_EQ(state.progress.outcome, Outcome::Finished);
}

TEST_F(Bricks, ThreeMinutesEndTheRunWithNoBonus) {
    State state = rally({300_px, 300_px}, {2_px, -5_px});
    state.progress.tick = std::chrono::minutes{3} - Ticks{1};
    step(state);
    EXPECT_EQ(state.progress, (Progress{std::chrono::minutes{3}, 0, Outcome::Finished}));
}

TEST_F(Bricks, RivalsSeeTheWallAndNoBytesMakeAnImpossibleOne) {
    EXPECT_EQ(Wall(Racer(course).detail()), course.wall());
    Detail hostile{};
    hostile.fill(0xFF);
    EXPECT_EQ(Wall(hostile).at(target), 2);
}

} // namespace
} // namespace stampede::sim::bricks
