// The pilots of Run and Glide play the line that their course was built around. No decision depends on an earlier
// one, so a racer that was corrected is simply flown on from where it is.

#include "common/pilot/hand.hpp"
#include "common/sim/glide/racer.hpp"
#include "common/sim/glide/steering.hpp"
#include "common/sim/run/racer.hpp"

#include <utility>

namespace stampede::pilot {
namespace {

using namespace sim;

/// How one move is played, in ticks from the start of each window.
struct Timing {
    int press = 0;
    int release = 0;
    bool keen = false;
};

/// A course's line as one hand plays it. Most ticks ask about the same move as the one before, so it keeps its place.
template <typename Move>
class PlayedLine {
public:
    PlayedLine(std::span<const Move> moves, Hand hand, int proneness, int lateness)
        : m_moves(moves), m_hand(hand), m_proneness(proneness), m_lateness(lateness) {}

    /// The moves whose windows have opened by `tick`.
    std::span<const Move> begunBy(Ticks tick) {
        while (m_begun < m_moves.size() && m_moves[m_begun].from <= tick) {
            ++m_begun;
        }
        while (m_begun > 0 && m_moves[m_begun - 1].from > tick) {
            --m_begun;
        }
        return m_moves.first(m_begun);
    }

    /// Anywhere in the windows, or `lateness` to twice that too late after a slip.
    Timing timingOf(const Move& move) {
        if (std::exchange(m_timed, &move) != &move) {
            Random dice = m_hand.diceAt(move.from);
            const int last = windowAt(move.from) - 1;
            m_timing = {.press = dice.between(0, last), .release = dice.between(0, last), .keen = m_hand.bothers(dice)};
            if (m_hand.slips(dice, move.from, m_proneness)) {
                m_timing.press = last + dice.between(m_lateness, 2 * m_lateness);
            }
        }
        return m_timing;
    }

private:
    std::span<const Move> m_moves;
    Hand m_hand;
    int m_proneness;
    int m_lateness;
    std::size_t m_begun = 0;
    const Move* m_timed = nullptr;
    Timing m_timing;
};

class RunPilot final : public Pilot {
public:
    RunPilot(const run::Course& course, Hand hand) : m_line(course.line(), hand, 10, 7) {}

    Buttons decide(const Racer& racer) override {
        const run::State& state = static_cast<const run::Racer&>(racer).state();
        const Ticks tick = state.progress.tick;
        const auto begun = m_line.begunBy(tick);
        if (!begun.empty()) {
            const run::Move& move = begun.back();
            const Timing timing = m_line.timingOf(move);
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

    PlayedLine<run::Move> m_line;
};

class GlidePilot final : public Pilot {
public:
    GlidePilot(const glide::Course& course, Hand hand) : m_line(course.line(), hand, 14, 22) {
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
    [[nodiscard]] Pixels aimAt(Ticks tick) {
        for (auto begun = m_line.begunBy(tick); !begun.empty(); begun = begun.first(begun.size() - 1)) {
            const glide::Move& move = begun.back();
            const Timing timing = m_line.timingOf(move);
            if (tick >= move.from + Ticks{timing.press}) {
                return move.aim(timing.release);
            }
        }
        return m_start.y;
    }

    PlayedLine<glide::Move> m_line;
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
