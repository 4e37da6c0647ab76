#pragma once

#include "tests/netsim/world.hpp"

#include <gtest/gtest.h>

namespace stampede::netsim {

/// The promise: no tick was forced, and the server stored just what the peer would have played offline.
inline void expectFairRun(const World& world, const Peer& peer) {
    ASSERT_EQ(peer.results().size(), 1U) << peer.options.name;
    const client::RunReport& report = peer.results().front();
    const replay::Replay offline = playOffline(peer.options, report.result.mode, report.result.seed);
    EXPECT_EQ(report.result.forcedTicks.count(), 0) << peer.options.name;
    EXPECT_EQ(report.result.score, offline.score) << peer.options.name;
    EXPECT_EQ(report.predictedScore, offline.score) << peer.options.name;
    EXPECT_TRUE(world.storedRun(peer.options.name).replay == offline) << peer.options.name;
}

} // namespace stampede::netsim
