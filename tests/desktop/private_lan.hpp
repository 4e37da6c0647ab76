#pragma once

#include "common/platform/descriptor.hpp"

#include <array>
#include <cstdint>

namespace stampede::test {

/// Two network namespaces that are joined by a cable, and to nothing else. The calling thread is in one of them from
/// now on, as is each socket that it opens and each process that it starts.
class PrivateLan {
public:
    enum class Computer : std::uint8_t { First, Second };

    static constexpr const char* firstAddress = "10.74.60.1";

    /// Throws if the system allows no namespaces, so that nothing is ever sent on a real network.
    PrivateLan();

    void moveTo(Computer computer) const;

private:
    std::array<platform::Descriptor, 2> m_namespaces;
};

} // namespace stampede::test
