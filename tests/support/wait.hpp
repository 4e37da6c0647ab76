#pragma once

#include <chrono>
#include <thread>

namespace stampede::test {

using Timeout = std::chrono::milliseconds;

/// Long enough for a busy machine. Only a failing test waits it out.
inline constexpr Timeout patience = std::chrono::seconds(60);

/// Asks until the condition holds, less often as time passes. False if the time runs out first.
template <typename Condition>
[[nodiscard]] bool waitUntil(Condition condition, Timeout timeout = patience) {
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    for (Timeout pause{1}; !condition(); pause = std::min(2 * pause, Timeout{50})) {
        if (std::chrono::steady_clock::now() >= deadline) {
            return false;
        }
        std::this_thread::sleep_for(pause);
    }
    return true;
}

} // namespace stampede::test
