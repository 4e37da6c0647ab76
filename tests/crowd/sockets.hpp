#pragma once

// Bare sockets, which can only be aimed at this machine's loopback address.

#include "common/platform/descriptor.hpp"

#include <cstdint>
#include <string_view>
#include <vector>

namespace stampede::test {

/// The start of a TLS record and of a web request, neither of which ever ends.
inline constexpr std::string_view halfAHandshake = "\x16\x03\x01\x01\x01\x01";
inline constexpr std::string_view halfARequest = "GET / HTTP/1.1\r\nHost: localhost\r\nX-Slow: ";

/// A TCP connection that has said this much. It holds no descriptor if nothing listens.
[[nodiscard]] platform::Descriptor connectAndSay(std::uint16_t port, std::string_view words = {});
[[nodiscard]] std::vector<platform::Descriptor> stalledConnections(std::uint16_t port, std::size_t count,
                                                                   std::string_view words);
/// Discards what has arrived, and never waits.
[[nodiscard]] bool closedByPeer(const platform::Descriptor& socket);

[[nodiscard]] platform::Descriptor udpSocketTo(std::uint16_t port);

/// The sockets of this process's TCP connections to that port, for a test to mistreat behind their owners' backs.
[[nodiscard]] std::vector<int> connectionsTo(std::uint16_t port);

} // namespace stampede::test
