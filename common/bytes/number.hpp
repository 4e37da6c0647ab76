#pragma once

#include <fmt/core.h>

#include <charconv>
#include <limits>
#include <stdexcept>

namespace stampede {

/// A decimal number as someone typed it: 010 is ten, and -1 never wraps around. Throws std::invalid_argument.
template <typename T>
[[nodiscard]] T parseNumber(std::string_view text, T least, T most = std::numeric_limits<T>::max()) {
    T value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool inRange = value >= least && value <= most;
    if (error != std::errc() || end != text.data() + text.size() || !inRange) {
        throw std::invalid_argument(fmt::format("{:?} is not a {} from {} to {}.", text,
                                                std::is_integral_v<T> ? "whole number" : "number", least, most));
    }
    return value;
}

} // namespace stampede
