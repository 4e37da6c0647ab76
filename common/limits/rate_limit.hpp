#pragma once

#include <chrono>
#include <string>
#include <unordered_map>

namespace stampede {

/// How often something may happen: `burst` times at once, and then once every `interval`.
struct Rate {
    int burst = 1;
    std::chrono::microseconds interval{};
};

/// A token bucket. Times are from any origin on a steady clock.
class RateLimit {
public:
    explicit RateLimit(Rate rate) : m_rate(rate) {}

    /// Counts one event, unless that would exceed the rate.
    [[nodiscard]] bool take(std::chrono::microseconds now);
    [[nodiscard]] bool exhausted(std::chrono::microseconds now) const;
    [[nodiscard]] bool full(std::chrono::microseconds now) const { return m_fullAt <= now; }

private:
    Rate m_rate;
    std::chrono::microseconds m_fullAt{};
};

/// One RateLimit per key, such as an address. It forgets a key once its bucket is full again.
class RateLimits {
public:
    explicit RateLimits(Rate rate) : m_rate(rate) {}

    [[nodiscard]] bool take(const std::string& key, std::chrono::microseconds now);
    [[nodiscard]] bool exhausted(const std::string& key, std::chrono::microseconds now) const;

private:
    Rate m_rate;
    std::unordered_map<std::string, RateLimit> m_limits;
    std::size_t m_sweepAt = 0;
};

/// The steady clock's reading, for these limits.
[[nodiscard]] std::chrono::microseconds steadyNow();

} // namespace stampede
