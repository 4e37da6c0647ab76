#include "tests/netsim/expect_fair.hpp"

#include <cmath>

namespace stampede::netsim {
namespace {

/// What one viewer saw of one rival, frame by frame, against where the rival truly was.
class Watcher {
public:
    explicit Watcher(const replay::Replay& truth) {
        const auto course = truth.mode->makeCourse(truth.seed);
        const auto racer = course->makeRacer();
        for (m_poses.push_back(racer->pose()); !racer->progress().ended(); m_poses.push_back(racer->pose())) {
            sim::play(*racer, truth.inputs, racer->progress().tick + Ticks{1});
        }
    }

    void see(const client::Figure& figure, double clock) {
        const auto tick = static_cast<std::size_t>(figure.tick);
        double error = 0;
        for (std::size_t axis = 0; axis < sim::poseAxes; ++axis) {
            const double truth = std::lerp(m_poses.at(tick).axes[axis], m_poses.at(tick + 1).axes[axis],
                                           figure.tick - static_cast<double>(tick));
            error = std::max(error, std::abs(figure.axes[axis] - truth));
        }
        ++frames;
        accurate += error <= 4 ? 1 : 0;
        recent += clock - figure.tick <= 24 ? 1 : 0;
        frozen += figure.tick == m_lastTick ? 1 : 0;
        backwards += figure.tick < m_lastTick ? 1 : 0;
        m_lastTick = figure.tick;
    }

    double frames = 0;
    double accurate = 0;
    double recent = 0;
    double frozen = 0;
    double backwards = 0;

private:
    std::vector<sim::Pose> m_poses;
    double m_lastTick = -1;
};

TEST(Rivals, OnAPoorLinkARivalIsDrawnTrulySmoothlyAndNotFarBehind) {
    const LinkModel poor{.roundTrip = 200ms, .loss = 0.1};
    double accurate = 1;
    double recent = 1;
    double frozen = 0;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        const std::string mode(sim::modes()[seed % sim::modes().size()]->name);
        World world(seed);
        Peer& viewer = world.add(privateRoom(2, Seed{seed}, mode), {.name = "Viewer", .link = poor});
        Peer& rival = world.add(privateRoom(2, Seed{seed}, mode), {.name = "Rival", .link = poor, .playSeed = 2});
        const replay::Replay truth = playOffline(rival.options, mode, Seed{seed});
        Watcher seen(truth);
        ASSERT_TRUE(world.runToTick(viewer, 30));
        viewer.onView = [&](const client::RaceView& view) { seen.see(view.figures.at(1 - *view.own), view.clock); };
        ASSERT_TRUE(world.runToTick(viewer, std::min(truth.inputs.length(), Ticks{2min}).count()));

        accurate = std::min(accurate, seen.accurate / seen.frames);
        recent = std::min(recent, seen.recent / seen.frames);
        frozen = std::max(frozen, seen.frozen / seen.frames);
        ASSERT_GE(accurate, 0.9);
        // After three datagrams in a row are lost there is no newer pose to draw, and rivals are never extrapolated.
        ASSERT_GE(recent, 0.99);
        ASSERT_LT(frozen, 0.01);
        ASSERT_EQ(seen.backwards, 0);
    }
    std::cout << "Share of frames in the worst race: " << accurate << " within 4 px, " << recent << " within 24 ticks, "
              << frozen << " frozen\n";
}

/// A viewer, and the figure of the other racer as last drawn.
class TwoRacers : public testing::Test {
protected:
    void SetUp() override {
        viewer.onView = [this](const client::RaceView& view) {
            own = view.figures.at(*view.own);
            seen = view.figures.at(1 - *view.own);
        };
        ASSERT_TRUE(world.runToTick(viewer, 30));
    }

    World world;
    Peer& viewer = world.add(privateRoom(2), {.name = "Viewer"});
    Peer& rival = world.add(privateRoom(2), {.name = "Rival"});
    client::Figure own;
    client::Figure seen;
};

TEST_F(TwoRacers, ARivalWhoseNewsStopsFadesWhereItWasAndComesBack) {
    EXPECT_EQ(seen.name, "Rival");
    EXPECT_EQ(seen.presence, 1);
    rival.blackOut(1800ms);
    world.runFor(1700ms);
    EXPECT_LE(seen.tick, 32);
    EXPECT_EQ(seen.presence, 0);
    world.runFor(1s);
    EXPECT_EQ(seen.presence, 1);
    EXPECT_LT(*viewer.clock() - seen.tick, 15);
}

TEST_F(TwoRacers, ARivalWhoCrashesStaysWhereItCrashed) {
    rival.options.giveUp = {};
    ASSERT_TRUE(world.runUntil([&] { return rival.hasResult(); }));
    world.runFor(3s);
    EXPECT_TRUE(seen.ended);
    EXPECT_EQ(seen.presence, 1);
    EXPECT_EQ(seen.tick, rival.results().front().result.ticks.count());
    EXPECT_EQ(seen.score, rival.results().front().result.score);
    EXPECT_EQ(seen.place, 2);
}

TEST_F(TwoRacers, StandingsCompareRacersAtTheSameTickWhateverTheirPing) {
    rival.options.link.roundTrip = 900ms;
    for (int second = 0; second < 30; ++second) {
        world.runFor(1s);
        EXPECT_EQ(seen.score, own.score);
        EXPECT_EQ(seen.place, 1);
        EXPECT_EQ(own.place, 1);
    }
    EXPECT_GT(own.score, 100);
}

TEST(OwnRacer, AnswersAKeyInTheVeryNextFrame) {
    World world;
    Peer& peer = world.add(privateRoom(1), {.link = {.roundTrip = 500ms}});
    const replay::Replay truth = playOffline(peer.options, "run", Seed{7});
    const auto holds = truth.inputs.holdsFrom(Ticks{});
    const auto jump = std::ranges::find_if(holds, [](const auto& hold) { return hold.buttons.has(Button::Up); });
    const Ticks pressedOn = std::prev(jump)->end;

    std::optional<bool> moved;
    std::optional<client::Figure> before;
    peer.onView = [&](const client::RaceView& view) {
        if (view.ownRacer->progress().tick <= pressedOn) {
            before = view.figures.at(0);
        } else if (!moved) {
            moved = view.figures.at(0).axes != before->axes;
        }
    };
    ASSERT_TRUE(world.runUntil([&] { return moved.has_value(); }));
    EXPECT_TRUE(*moved);
}

} // namespace
} // namespace stampede::netsim
