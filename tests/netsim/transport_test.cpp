#include "tests/netsim/expect_fair.hpp"

namespace stampede::netsim {
namespace {

using client::Transport;

/// One racer on a 100 ms link, five seconds into a run of about forty.
class MidRace : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_TRUE(world.runToTick(peer, 300));
        ASSERT_EQ(peer.session.link().transport, Transport::Udp);
    }

    [[nodiscard]] bool movesTo(Transport transport, Duration within) {
        return world.runUntil([&] { return peer.session.link().transport == transport; }, within);
    }

    [[nodiscard]] double snapshotsInASecond() {
        const std::uint64_t before = peer.session.snapshotsReceived();
        world.runFor(1s);
        return static_cast<double>(peer.session.snapshotsReceived() - before);
    }

    void finishFairly() {
        ASSERT_TRUE(world.runUntilAllHaveResults());
        expectFairRun(world, peer);
    }

    World world;
    Peer& peer = world.add(privateRoom(1), {.link = {.roundTrip = 100ms}, .giveUp = 40s});
};

TEST_F(MidRace, WhenUdpStopsInEitherDirectionTheRaceMovesToTlsAndBack) {
    for (const auto& [up, down] : {std::pair{false, false}, std::pair{false, true}, std::pair{true, false}}) {
        peer.options.link.udpUp = up;
        peer.options.link.udpDown = down;
        EXPECT_TRUE(movesTo(Transport::Tls, 1500ms));
        world.runFor(500ms);
        EXPECT_NEAR(snapshotsInASecond(), 20, 1);

        peer.options.link.udpUp = peer.options.link.udpDown = true;
        EXPECT_TRUE(movesTo(Transport::Udp, 500ms));
        world.runFor(2s);
    }
    finishFairly();
    EXPECT_EQ(peer.results().front().transport, Transport::Udp);
}

TEST_F(MidRace, SnapshotsFollowANewSourceAddressWithoutLeavingUdp) {
    peer.rebind();
    EXPECT_FALSE(movesTo(Transport::Tls, 400ms));
    EXPECT_NEAR(snapshotsInASecond(), 20, 1);
    finishFairly();
}

TEST_F(MidRace, ARunGoesOnOverUdpWhileTheConnectionIsDown) {
    const wire::PlayerId visit = peer.session.player();
    peer.cut(false);
    world.runFor(10s);
    EXPECT_NEAR(snapshotsInASecond(), 20, 1);
    peer.connect();
    finishFairly();
    EXPECT_EQ(peer.session.player(), visit);
    EXPECT_EQ(peer.all<wire::RaceStart>().size(), 1U);
}

TEST_F(MidRace, ARunOnTheTunnelSurvivesAReconnection) {
    peer.options.link.udpUp = peer.options.link.udpDown = false;
    ASSERT_TRUE(movesTo(Transport::Tls, 2s));
    peer.cut();
    finishFairly();
    EXPECT_EQ(peer.results().front().transport, Transport::Tls);
}

TEST_F(MidRace, DatagramKeysStopWorkingFifteenSecondsAfterTheConnection) {
    peer.cut(false);
    world.runFor(14s);
    EXPECT_EQ(world.datagramsRejected, 0U);
    world.runFor(2s);
    EXPECT_GT(world.datagramsRejected, 0U);
    EXPECT_EQ(snapshotsInASecond(), 0);
}

TEST_F(MidRace, AKickEndsTheKeysAtOnceAndKeepsTheScore) {
    world.gateway.end(peer.session.player(), wire::Refusal{wire::RefusalKind::Removed, "Out."});
    world.runFor(200ms);
    ASSERT_TRUE(peer.refusal);
    EXPECT_EQ(peer.refusal->text, "Out.");
    EXPECT_GT(world.datagramsRejected, 0U);
    EXPECT_GT(world.storedRun("Ada").replay.score, 0);
}

TEST_F(MidRace, APlayerWhoNeverReturnsKeepsTheScoreReached) {
    world.runFor(10s);
    Score reached = 0;
    peer.onView = [&](const client::RaceView& view) { reached = view.ownRacer->progress().score; };
    world.runFor(50ms);
    peer.freeze(1h);
    peer.cut(false);
    world.runFor(62s);

    ASSERT_EQ(world.stored.size(), 1U);
    EXPECT_GE(world.stored[0].replay.score, reached);
    EXPECT_NO_THROW(replay::verify(world.stored[0].replay));
    EXPECT_EQ(world.gateway.players(), 0U);
}

TEST_F(MidRace, AResultThatCameDuringAnOutageIsDeliveredOnceAfterIt) {
    peer.blackOut(25s);
    ASSERT_TRUE(world.runUntilAllHaveResults());
    peer.cut();
    world.runFor(5s);
    ASSERT_EQ(peer.results().size(), 1U);
    EXPECT_EQ(peer.results().front().result.run, world.storedRun("Ada").id);
    EXPECT_TRUE(peer.results().front().inputs == world.storedRun("Ada").replay.inputs);
    EXPECT_EQ(peer.session.room()->info.code, "HERD");
}

TEST_F(MidRace, AClientThatTheServerHasForgottenReturnsToTheSameRoom) {
    const wire::PlayerId visit = peer.session.player();
    peer.cut(false);
    peer.blackOut(5min);
    world.runFor(5min);
    ASSERT_EQ(world.gateway.lobby().rooms(), 0U);
    peer.connect();
    world.runFor(2s);

    EXPECT_NE(peer.session.player(), visit);
    ASSERT_TRUE(peer.session.room());
    EXPECT_EQ(peer.session.room()->info.code, "HERD");
    EXPECT_EQ(peer.session.room()->info.settings.seed, Seed{7});
    EXPECT_EQ(peer.all<wire::Notice>().size(), 1U);
}

TEST_F(MidRace, RetiringKeepsExactlyTheScoreOnScreen) {
    world.runFor(7s);
    peer.session.retire();
    ASSERT_TRUE(world.runUntil([&] { return peer.hasResult(); }, 1s));
    EXPECT_GT(peer.results().front().result.score, 0);
    EXPECT_EQ(peer.results().front().result.score, peer.results().front().predictedScore);
}

TEST_F(MidRace, TheHudShowsPingAndLoss) {
    EXPECT_NEAR(static_cast<double>(peer.session.link().ping.value().count()), 115, 20);
    EXPECT_EQ(peer.session.link().loss, 0);
    peer.options.link.loss = 0.2;
    double sum = 0;
    for (int second = 0; second < 30; ++second) {
        world.runFor(1s);
        sum += peer.session.link().loss;
        EXPECT_FALSE(peer.session.link().unfair);
    }
    EXPECT_NEAR(sum / 30, 0.2, 0.05);
}

TEST_F(MidRace, ACorrectionRepeatsNoCue) {
    int crashes = 0;
    int jumps = 0;
    peer.onView = [&](const client::RaceView& view) {
        crashes += view.cues.has(sim::Cue::Crash) ? 1 : 0;
        jumps += view.cues.has(sim::Cue::Jump) ? 1 : 0;
    };
    peer.blackOut(8s);
    world.runFor(8s);
    const int jumpsBefore = jumps;
    peer.options.giveUp = {};
    ASSERT_TRUE(world.runUntilAllHaveResults());
    world.runFor(1s);
    EXPECT_GT(peer.results().front().result.forcedTicks.count(), 0);
    EXPECT_GT(peer.results().front().predictedScore, peer.results().front().result.score);
    EXPECT_EQ(crashes, 1);
    EXPECT_EQ(jumps, jumpsBefore);
}

TEST(Transport, WithUdpBlockedFromTheStartTheTunnelCarriesTheRace) {
    World world;
    Peer& peer =
        world.add(privateRoom(1),
                  {.link = {.roundTrip = 300ms, .jitter = 50ms, .udpUp = false, .udpDown = false}, .giveUp = 30s});
    ASSERT_TRUE(world.runUntilAllHaveResults());
    expectFairRun(world, peer);
    EXPECT_EQ(peer.results().front().transport, Transport::Tls);
}

TEST(Transport, ARacerStartsOnTimeEvenIfTheConnectionCannotSaySo) {
    World world;
    Peer& ada = world.add(privateRoom(2), {.name = "Ada", .giveUp = 15s});
    world.runFor(2s);
    world.add(privateRoom(2), {.name = "Bo", .giveUp = 15s});
    ASSERT_TRUE(world.runUntil([&] { return world.gateway.lobby().venue().racesUnderWay == 1; }));
    ada.cut(false);
    world.runFor(10s);
    ada.connect();

    std::string rival;
    ada.onView = [&](const client::RaceView& view) { rival = view.figures.at(1).name; };
    ASSERT_TRUE(world.runUntilAllHaveResults());
    expectFairRun(world, ada);
    EXPECT_EQ(rival, "Bo");
}

TEST(Transport, ACutAtAnyMomentOfJoiningLeadsToExactlyOneRace) {
    for (Duration when = 200ms; when < 4s; when += 70ms) {
        SCOPED_TRACE(std::to_string(when.count()) + " us");
        World world;
        Peer& peer = world.add(quickPlay(), {.link = {.roundTrip = 100ms}, .giveUp = {}});
        world.runFor(when + 10ms);
        peer.cut();
        world.runFor(30s);
        EXPECT_EQ(world.stored.size(), 1U);
        expectFairRun(world, peer);
    }
}

} // namespace
} // namespace stampede::netsim
