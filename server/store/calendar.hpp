#pragma once

#include "common/records/records.hpp"

#include <fmt/chrono.h>

namespace stampede::store {

[[nodiscard]] inline WallTime wallNow() {
    return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
}

[[nodiscard]] inline Day dayOf(WallTime time) {
    return std::chrono::floor<std::chrono::days>(time);
}

/// For fmt, which would show a time point in the local zone.
[[nodiscard]] inline std::tm inUtc(WallTime time) {
    return fmt::gmtime(std::time_t{std::chrono::floor<std::chrono::seconds>(time).time_since_epoch().count()});
}

} // namespace stampede::store
