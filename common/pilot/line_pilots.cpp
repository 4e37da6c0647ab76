// The pilots of Run and Glide play the line that their course was built around. They remember nothing between ticks,
// so a racer that was corrected is simply flown on from where it is.

#include "common/pilot/hand.hpp"
#include "common/sim/glide/racer.hpp"
#include "common/sim/glide/steering.hpp"
#include "common/sim/run/racer.hpp"

namespace stampede::pilot {
namespace {

using namespace sim;

/// The moves whose windows have opened by `tick`.
template <typename Move>
std::span<const Move> begunBy(std::span<const Move> line, Ticks tick) {
    return {line.begin(), std::ranges::upper_bound(line, tick, {}, &Move::from)};
}

/// How one move is played, in ticks from the start of each window.
struct Timing {
    int press = 0;
    int release = 0;
    bool keen = false;
};

/// Anywhere in the windows, or `lateness` to twice that too late after a slip.
Timing timingOf(const Hand& hand, Ticks from, int proneness, int lateness) {
    Random dice = hand.diceAt(from);
    const int last = windowAt(from) - 1;
    Timing timing{.press = dice.between(0, last), .release = dice.between(0, last), .keen = hand.bothers(dice)};
    if (hand.slips(dice, from, proneness)) {
        timing.press = last + dice.between(lateness, 2 * lateness);
    }
    return timing;
}

class RunPilot final : public Pilot {
public:
    RunPilot(const run::Course& course, Hand hand) : m_line(course.line()), m_hand(hand) {}

    Buttons decide(const Racer& racer) override {
        const run::State& state = static_cast<const run::Racer&>(racer).state();
        const Ticks tick = state.progress.tick;
        const auto begun = begunBy(m_line, tick);
        if (!begun.empty()) {
            const run::Move& move = begun.back();
            const Timing timing = timingOf(m_hand, move.from, 10, 7);
            const Ticks press = move.from + Ticks{timing.press};
            const Ticks end = press + std::max(longestJump, Ticks{move.hold + timing.release});
            if (tick >= press && tick < end && (timing.keen || !move.optional)) {
                return move.heldAt(tick, timing.press, timing.release);
            }
        }
        // Between moves the line is on the ground, and a dive is the quickest way back to it.
        return state.body.height > 0_px ? Button::Down : Buttons{};
    }

private:
    static constexpr Ticks longestJump{2 * (run::takeOffSpeed / run::gravity) + 1};

    std::span<const run::Move> m_line;
    Hand m_hand;
};

class GlidePilot final : public Pilot {
public:
    GlidePilot(const glide::Course& course, Hand hand) : m_line(course.line()), m_hand(hand) {
        Random habits = hand.habits();
        const int spread = (glide::herdSpread - glide::steeringError).whole();
        m_start = glide::home + Point{Pixels{habits.between(-spread, spread)}, 0_px};
    }

    Buttons decide(const Racer& racer) override {
        const glide::State& state = static_cast<const glide::Racer&>(racer).state();
        // A racer ahead of home meets everything that much sooner.
        const Ticks lead{(state.position.x - glide::home.x) / glide::scroll.speedAt(state.progress.tick)};
        return glide::steer(state.position, state.velocity, {m_start.x, aimAt(state.progress.tick + lead)});
    }

private:
    [[nodiscard]] Pixels aimAt(Ticks tick) const {
        for (auto begun = begunBy(m_line, tick); !begun.empty(); begun = begun.first(begun.size() - 1)) {
            const glide::Move& move = begun.back();
            const Timing timing = timingOf(m_hand, move.from, 14, 22);
            if (tick >= move.from + Ticks{timing.press}) {
                return move.aim(timing.release);
            }
        }
        return m_start.y;
    }

    std::span<const glide::Move> m_line;
    Hand m_hand;
    Point m_start;
};

} // namespace

std::unique_ptr<Pilot> makeRunPilot(const Course& course, Hand hand) {
    return std::make_unique<RunPilot>(static_cast<const run::Course&>(course), hand);
}

std::unique_ptr<Pilot> makeGlidePilot(const Course& course, Hand hand) {
    return std::make_unique<GlidePilot>(static_cast<const glide::Course&>(course), hand);
}

} // namespace stampede::pilot
