#include "tests/fairness/bricks_audit.hpp"

#include <fmt/format.h>

namespace stampede::test {
namespace {

using namespace sim;
using namespace sim::bricks;

/// To the top of the field and back at the lowest speed, and a serve.
constexpr Ticks longestLull = Ticks{field.height() * 2 / ballRise.start} + serveTicks;

std::string_view flawAmongBricks(const State& before, const State& after) {
    const Point move = after.ball.centre - before.ball.centre;
    const Box near = before.ball.box().shrunkBy(-ballRise.top);
    for (int i = 0; i < columns * rows; ++i) {
        const Cell cell{i % columns, i / columns};
        if (!near.overlaps(cell.box()) || before.wall.at(cell) == 0) {
            continue;
        }
        if (after.wall.at(cell) > 0 && after.ball.box().overlaps(cell.box())) {
            return "the ball is inside a brick";
        }
        if (sweepHits(Shape::circle(before.ball.centre, 0_px), move, {cell.box()})) {
            return "the ball went through a brick";
        }
    }
    return {};
}

} // namespace

std::string_view flawInStep(const State& before, const State& after) {
    const Box ball = after.ball.box();
    if (ball.left < field.left || ball.right > field.right || ball.top < field.top) {
        return "the ball left the field";
    }
    const Box paddle = paddleAt(after.paddleX);
    const bool beside = ball.right <= paddle.left || ball.left >= paddle.right;
    if (!beside && before.ball.box().top < paddle.bottom - ballRise.top && ball.bottom > paddle.top) {
        return "the ball went into the paddle";
    }
    if (before.ball.box().top > Cell{0, rows}.box().bottom) {
        return {};
    }
    if (abs(after.ball.centre.y - before.ball.centre.y) > ballRise.top) {
        return "the ball jumped";
    }
    return flawAmongBricks(before, after);
}

std::string flawInRally(const bricks::Course& course, const InputLog& inputs) {
    bricks::Racer racer(course);
    const State& state = racer.state();
    Ticks lastEvent{};
    while (!state.progress.ended()) {
        const State before = state;
        racer.step(inputs.at(state.progress.tick));
        if (state.hitPoints < before.hitPoints || state.ball.box().bottom >= paddleTop) {
            lastEvent = state.progress.tick;
        }
        const bool stuck = state.progress.tick - lastEvent > longestLull || state.progress.tick > timeLimit;
        if (const std::string_view flaw = stuck ? "the ball is in a loop" : flawInStep(before, state); !flaw.empty()) {
            return fmt::format("seed {}: {} on tick {}", static_cast<std::uint64_t>(course.seed()), flaw,
                               state.progress.tick.count());
        }
    }
    return {};
}

} // namespace stampede::test
