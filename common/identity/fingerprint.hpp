#pragma once

#include <array>
#include <cstdint>

namespace stampede {

/// The SHA-256 of a raw Ed25519 public key, written as hex. It identifies a player or a server.
using Fingerprint = std::array<std::uint8_t, 32>;

} // namespace stampede
