#pragma once

#include <cstdint>

namespace stampede::rooms {

/// Asks the processor to bring an object into its cache, and does not wait for it.
template <typename T>
void prefetch(const T* object) {
    constexpr std::size_t cacheLine = 64;
    // One line more, since the object need not start on one, and a derived object is longer.
    for (std::size_t offset = 0; offset < sizeof(T) + cacheLine; offset += cacheLine) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): pointer arithmetic may not leave the object
        __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(object) + offset));
    }
}

} // namespace stampede::rooms
