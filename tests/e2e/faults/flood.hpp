#pragma once

#include <atomic>
#include <cstdint>
#include <thread>
#include <vector>

namespace stampede::test {

/// Four kinds of abuse at once, against a server on this machine's loopback address, for as long as it lives.
class Flood {
public:
    static constexpr int datagramsPerSecond = 50'000;
    static constexpr int stalledSockets = 2000;

    Flood(std::uint16_t gamePort, std::uint16_t webPort);

    /// What it has got done so far.
    std::atomic<int> datagrams = 0;
    std::atomic<int> stalls = 0;
    std::atomic<int> handshakes = 0;
    std::atomic<int> webRequests = 0;

private:
    void sendJunk(const std::stop_token& stop);
    void stall(const std::stop_token& stop);
    void shakeHands(const std::stop_token& stop);
    void browse(const std::stop_token& stop);

    std::uint16_t m_gamePort;
    std::uint16_t m_webPort;
    std::vector<std::jthread> m_threads;
};

} // namespace stampede::test
