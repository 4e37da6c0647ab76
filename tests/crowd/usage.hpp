#pragma once

#include "tests/support/server_process.hpp"

#include <sys/resource.h>

namespace stampede::test {

/// What a process holds and has used, as Linux counts it.
struct Usage {
    double residentMegabytes = 0;
    double peakMegabytes = 0;
    std::size_t descriptors = 0;
    std::chrono::milliseconds cpu{};
};

[[nodiscard]] Usage usageOf(const Process& process);

/// Sets both the soft and the hard limit of a running process.
void limit(const Process& process, decltype(RLIMIT_NOFILE) resource, rlim_t most);

/// One line's value from a server's metrics. Throws if there is none.
[[nodiscard]] double metric(std::uint16_t metricsPort, const std::string& name);

} // namespace stampede::test
