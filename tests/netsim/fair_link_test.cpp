#include "tests/netsim/expect_fair.hpp"

namespace stampede::netsim {
namespace {

/// One in four links is the worst that the promise covers, and the rest are anywhere up to that.
PeerOptions anyUsablePeer(Dice& dice, std::string name) {
    const bool worst = dice.chance(0.25);
    const auto share = [&] { return worst ? 1.0 : dice.share(); };
    return {.name = std::move(name),
            .link = {.roundTrip = std::chrono::floor<Duration>(500ms * share()),
                     .jitter = std::chrono::floor<Duration>(100ms * share()),
                     .loss = 0.2 * share(),
                     .bursts = dice.chance(0.5),
                     .duplication = 0.05 * dice.share(),
                     .corruption = worst ? 0 : 0.01 * dice.share()},
            .drift = (dice.chance(0.5) ? 0.001 : -0.001) * share(),
            .skill = 40 + static_cast<int>(dice.bits() % 50),
            .playSeed = dice.bits(),
            .giveUp = 90s};
}

void raceFairly(std::uint64_t firstSeed, std::uint64_t races, Duration outage) {
    for (std::uint64_t seed = firstSeed; seed < firstSeed + races && !testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        World world(seed);
        const std::string mode(sim::modes()[seed % sim::modes().size()]->name);
        for (const char* name : {"Ada", "Bo"}) {
            Peer& peer = world.add(privateRoom(2, std::nullopt, mode), anyUsablePeer(world.dice, name));
            // Anywhere from the countdown to well into the run.
            peer.options.link.outageFrom = 2s + world.dice.upTo(20s);
            peer.options.link.outageUntil = peer.options.link.outageFrom + outage;
        }
        ASSERT_TRUE(world.runUntilAllHaveResults());
        for (const Peer& peer : world.peers()) {
            expectFairRun(world, peer);
        }
    }
}

TEST(FairLink, AnyUsableLinkGivesTheOfflineScore) {
    raceFairly(0, 30, 0s);
}

TEST(FairLink, AShortOutageChangesNothing) {
    raceFairly(100, 30, 600ms);
}

TEST(SlowFairLink, AThousandRacesOnUsableLinksGiveTheOfflineScore) {
    raceFairly(1000, 1000, 0s);
}

TEST(SlowFairLink, AThousandRacesWithAShortOutageGiveTheOfflineScore) {
    raceFairly(2000, 1000, 600ms);
}

TEST(FairLink, TheClocksStayTogetherOverTenMinutesOfDrift) {
    for (const double drift : {0.001, -0.001}) {
        World world;
        Peer& peer = world.add(privateRoom(1), {.link = {.roundTrip = 100ms}, .drift = drift});
        ASSERT_TRUE(world.runToTick(peer, 35'000));
        const Ticks serverClock = world.gateway.lobby().overview().rooms.at(0).races.at(0).clock;
        EXPECT_NEAR(*peer.clock(), serverClock.count(), 3);
        ASSERT_TRUE(world.runUntilAllHaveResults());
        expectFairRun(world, peer);
    }
}

class EachMode : public testing::TestWithParam<const sim::Mode*> {
protected:
    [[nodiscard]] static wire::Join room(int racers) {
        return privateRoom(racers, Seed{7}, std::string(GetParam()->name));
    }
};

TEST_P(EachMode, AfterAFiveSecondOutageBothEndsAgreeWithinASecond) {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        World world(seed);
        Peer& peer =
            world.add(room(1), {.link = {.roundTrip = 200ms, .jitter = 20ms}, .playSeed = seed, .giveUp = 30s});
        ASSERT_TRUE(world.runToTick(peer, 10.0 + 60.0 * static_cast<double>(seed)));
        peer.blackOut(5s);
        world.runFor(4s);
        EXPECT_TRUE(peer.session.link().unfair);
        world.runFor(2s);

        std::vector<std::pair<Ticks, std::uint64_t>> states;
        peer.onView = [&](const client::RaceView& view) {
            if (view.ownRacer != nullptr) {
                states.emplace_back(view.ownRacer->progress().tick, view.ownRacer->hash());
            }
        };
        ASSERT_TRUE(world.runUntilAllHaveResults());
        world.runFor(50ms);

        const replay::Replay& stored = world.storedRun("Ada").replay;
        EXPECT_NO_THROW(replay::verify(replay::decode(replay::encode(stored))));
        EXPECT_GT(peer.results().front().result.forcedTicks.count(), 0);
        EXPECT_TRUE(peer.results().front().inputs == stored.inputs);
        const auto course = stored.mode->makeCourse(stored.seed);
        const auto server = course->makeRacer();
        ASSERT_FALSE(states.empty());
        for (const auto& [tick, hash] : states) {
            sim::play(*server, stored.inputs, tick);
            ASSERT_EQ(hash, server->hash()) << "tick " << tick.count();
        }
    }
}

TEST_P(EachMode, TheSameInputsGiveTheSameRunAtAnyFrameRate) {
    const std::vector<std::vector<Duration>> frameTimes{
        {33'333us}, {16'667us}, {6'944us}, {4'167us}, {3ms, 41ms, 9ms, 17ms, 70ms}};
    World world;
    for (const auto& frames : frameTimes) {
        world.add(room(5), {.name = std::to_string(frames.front().count()), .frames = frames, .giveUp = 20s});
    }
    std::vector<Duration> endedAt;
    ASSERT_TRUE(world.runUntil([&] {
        endedAt.resize(world.stored.size(), world.timeline.now());
        return endedAt.size() == frameTimes.size();
    }));
    EXPECT_LT(endedAt.back() - endedAt.front(), 100ms);
    ASSERT_TRUE(world.runUntilAllHaveResults());
    for (const Peer& peer : world.peers()) {
        expectFairRun(world, peer);
    }
}

TEST_P(EachMode, AHundredRacersFitInOneDatagram) {
    World world;
    for (std::uint64_t racer = 0; racer < wire::maxRacers; ++racer) {
        world.add(room(100), {.name = std::to_string(racer),
                              .link = {.roundTrip = 5ms * racer},
                              .skill = 50,
                              .playSeed = racer,
                              .giveUp = 5s});
    }
    ASSERT_TRUE(world.runUntilAllHaveResults());
    for (const Peer& peer : world.peers()) {
        expectFairRun(world, peer);
        EXPECT_LT(peer.largestDatagram, wire::maxDatagramBytes);
    }
}

INSTANTIATE_TEST_SUITE_P(FairLink, EachMode, testing::ValuesIn(sim::modes().begin(), sim::modes().end()),
                         [](const auto& mode) { return std::string(mode.param->name); });

TEST(FairLink, RunSnapshotsKeepToTheirBudgetOnTheWire) {
    constexpr std::size_t ipAndUdpHeaders = 28;
    for (const auto& [racers, budget] : {std::pair{16, 110U}, std::pair{100, 325U}}) {
        World world;
        for (int racer = 0; racer < racers; ++racer) {
            world.add(privateRoom(racers), {.link = {.roundTrip = 500ms * racer / racers}});
        }
        ASSERT_TRUE(world.runToTick(world.peers().front(), 600));
        EXPECT_LE(world.peers().front().largestDatagram + ipAndUdpHeaders, budget);
        EXPECT_NEAR(static_cast<double>(world.peers().front().session.snapshotsReceived()), 200, 2);
    }
}

TEST(Timing, AClientThatStallsCatchesUpAndAgreesWithTheServer) {
    World world;
    Peer& peer = world.add(privateRoom(1), {.link = {.roundTrip = 80ms}, .giveUp = 30s});
    for (const double tick : {200, 700, 1300}) {
        ASSERT_TRUE(world.runToTick(peer, tick));
        peer.freeze(400ms);
    }
    ASSERT_TRUE(world.runUntilAllHaveResults());
    expectFairRun(world, peer);
}

TEST(Timing, AClientWhoseClockStoodStillIsBackInStepWithinSeconds) {
    World world;
    Peer& peer = world.add(privateRoom(1, Seed{7}, "bricks"));
    ASSERT_TRUE(world.runToTick(peer, 30));
    peer.sleep(1500ms);
    world.runFor(5s);
    EXPECT_NEAR(*peer.clock(), world.gateway.lobby().overview().rooms.at(0).races.at(0).clock.count(), 3);
}

TEST(Timing, NobodyLosesAPointToTheServersOwnStall) {
    for (const Duration stall : {5s, 20s}) {
        World world;
        world.add(privateRoom(2), {.name = "Ada", .link = {.roundTrip = 300ms, .loss = 0.1}, .giveUp = 40s});
        world.add(privateRoom(2), {.name = "Bo", .link = {.udpUp = false, .udpDown = false}, .giveUp = 40s});
        ASSERT_TRUE(world.runToTick(world.peers().front(), 300));
        world.stall(stall);
        ASSERT_TRUE(world.runUntilAllHaveResults());
        for (const Peer& peer : world.peers()) {
            expectFairRun(world, peer);
        }
    }
}

TEST(Timing, AnHoursJumpOfTheCalendarChangesNothing) {
    for (const auto jump : {1h, -1h}) {
        World world;
        Peer& peer = world.add(privateRoom(1), {.giveUp = 20s});
        ASSERT_TRUE(world.runToTick(peer, 300));
        const WallTime began = world.calendar + 3s;
        world.calendar += jump;
        ASSERT_TRUE(world.runUntilAllHaveResults());
        expectFairRun(world, peer);
        EXPECT_LT(std::chrono::abs(world.stored.at(0).startedAt - began), 1s);
    }
}

TEST(Timing, ARunAcrossMidnightCountsForTheDayItBegan) {
    World world;
    const Day day = std::chrono::floor<std::chrono::days>(world.calendar);
    world.calendar = day + 24h - 8s;
    Peer& peer = world.add({.kind = wire::RoomKind::Daily, .settings = {.mode = "run"}}, {.giveUp = 20s});
    ASSERT_TRUE(world.runUntilAllHaveResults());
    peer.session.setReady(true);
    ASSERT_TRUE(world.runUntil([&] { return world.stored.size() == 2; }));

    EXPECT_EQ(world.stored[0].ranking, Ranking::Daily);
    EXPECT_EQ(std::chrono::floor<std::chrono::days>(world.stored[0].startedAt), day);
    EXPECT_EQ(std::chrono::floor<std::chrono::days>(world.stored[1].startedAt), day + std::chrono::days{1});
    EXPECT_NE(world.stored[0].replay.seed, world.stored[1].replay.seed);
}

} // namespace
} // namespace stampede::netsim
