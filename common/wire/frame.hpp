#pragma once

#include "common/bytes/bytes.hpp"

#include <memory>

namespace stampede::wire {

inline constexpr std::size_t frameLengthBytes = 4;
inline constexpr std::size_t maxClientFrameBytes = 2048;
inline constexpr std::size_t maxServerFrameBytes = std::size_t{128} * 1024;

/// An encoded control message, which any number of connections can share.
using Frame = std::shared_ptr<const Bytes>;

[[nodiscard]] inline ByteView bodyOf(const Frame& frame) {
    return ByteView(*frame).subspan(frameLengthBytes);
}

[[nodiscard]] inline std::uint32_t readU32(ByteView bytes) {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < sizeof value; ++i) {
        value |= std::uint32_t{bytes[i]} << (8 * i);
    }
    return value;
}

inline void writeU32(std::span<std::uint8_t> bytes, std::uint32_t value) {
    for (std::size_t i = 0; i < sizeof value; ++i) {
        bytes[i] = static_cast<std::uint8_t>(value >> (8 * i));
    }
}

} // namespace stampede::wire
