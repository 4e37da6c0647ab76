#include "tests/crowd/sockets.hpp"
#include "tests/crowd/usage.hpp"
#include "tests/e2e/faults/flood.hpp"
#include "tests/e2e/faults/isolation.hpp"

#include <gtest/gtest.h>

namespace stampede::test {
namespace {

using namespace std::chrono_literals;

constexpr int racers = 64;
constexpr int raceSeconds = 30;
constexpr rlim_t memoryCap = rlim_t{1} << 30U;
/// What a server may keep after a flood: caches that it has filled, and gaps in its heap.
constexpr double megabytesKept = 24;

TEST(SlowFlood, ForcesNoTickAndLeavesNoMemoryBehind) {
    isolate();
    const std::uint16_t metricsPort = freePort();
    // All of it comes from one address, which the usual limit would turn away long before the rest was tried.
    ServerProcess server(
        {"--max-per-address", "100000", "--udp-buffer", "212992", "--metrics-port", std::to_string(metricsPort)});
    limit(server.process(), RLIMIT_DATA, memoryCap);
    const BotProcess bots(server.address(), {"--racers", std::to_string(racers), "--room-size", "16", "--skill", "100",
                                             "--seconds", std::to_string(raceSeconds)});
    ASSERT_TRUE(bots.waitUntilRacing());
    const Usage before = usageOf(server.process());

    std::optional<Flood> flood(std::in_place, server.port(), server.httpPort());
    EXPECT_TRUE(waitUntil([&] { return flood->stalls >= Flood::stalledSockets; }));
    EXPECT_EQ(server.get("/healthz").status, 200);
    const BotReport report = bots.finish();
    std::cout << flood->datagrams << " junk datagrams, " << flood->stalls << " stalled connections, "
              << flood->handshakes << " handshakes, " << flood->webRequests << " web requests\n";
    EXPECT_GT(flood->datagrams, Flood::datagramsPerSecond * (raceSeconds - 2));
    EXPECT_GT(flood->handshakes, 100);
    EXPECT_GT(flood->webRequests, 1000);
    flood.reset();

    ASSERT_EQ(report.exitCode, 0) << report.errors;
    EXPECT_EQ(report.results.size(), racers);
    EXPECT_EQ(report.summary->forcedTicks, 0);
    EXPECT_EQ(report.summary->disconnects, 0);
    EXPECT_TRUE(waitUntil([&] {
        const Usage now = usageOf(server.process());
        return now.descriptors <= before.descriptors &&
               now.residentMegabytes <= before.residentMegabytes + megabytesKept;
    }));
    const Usage after = usageOf(server.process());
    std::cout << metric(metricsPort, "rejected_datagrams_total") << " datagrams rejected; " << before.residentMegabytes
              << " MB before, " << after.peakMegabytes << " at most, " << after.residentMegabytes << " after\n";
}

TEST(SlowFlood, OfSlowWebClientsLeavesTheWebsiteAnswering) {
    isolate();
    const ServerProcess server;
    const auto slow = stalledConnections(server.httpPort(), 3000, halfARequest);
    for (const char* path : {"/healthz", "/"}) {
        EXPECT_EQ(httpRequest(server.httpPort(), path, {"--max-time", "5"}).status, 200) << path;
    }
}

} // namespace
} // namespace stampede::test
