#pragma once

#include "client/net/network.hpp"

namespace stampede::client {

struct ProbeReport {
    wire::ServerInfo info;
    Fingerprint key{};
    std::chrono::milliseconds ping{};
};

/// A report, or one sentence that says why there is none.
using ProbeOutcome = std::variant<ProbeReport, std::string>;

/// Asks a server how full it is, without joining or pinning. `done` runs inside a later call on the network.
void probe(Network& network, const ServerAddress& server, std::function<void(ProbeOutcome)> done);

} // namespace stampede::client
