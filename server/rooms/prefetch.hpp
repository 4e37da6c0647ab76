#pragma once

// A racer's state leaves the cache between ticks, and it is several pointers away. Waiting for each in turn would cost
// more than all the work, so a loop fetches for later items, one pointer at a time, while it works on the present one.
// None of this changes any result.

#include <cstdint>
#include <span>
#include <type_traits>

namespace stampede::rooms {

/// One walk along an item's pointers. It passes what earlier walks have fetched, and fetches the next level.
class Prefetch {
public:
    explicit Prefetch(int levelsFetched) : m_levelsFetched(levelsFetched) {}

    /// Takes one level: pointers and spans. True if it has been fetched, so that the walk may read it and go on.
    bool follow(const auto&... level) {
        if (m_levelsFetched == 0) {
            (fetch(level), ...);
        }
        return m_levelsFetched-- > 0;
    }

private:
    static constexpr std::uintptr_t cacheLine = 64;

    template <typename T>
    static void fetch(const T* object) {
        // How long the derived object is can only be guessed.
        fetchBytes(reinterpret_cast<std::uintptr_t>(object), std::is_abstract_v<T> ? 2 * cacheLine : sizeof(T));
    }

    template <typename T>
    static void fetch(std::span<T> objects) {
        fetchBytes(reinterpret_cast<std::uintptr_t>(objects.data()), objects.size_bytes());
    }

    static void fetchBytes(std::uintptr_t address, std::size_t size) {
        for (std::uintptr_t line = address - address % cacheLine; line < address + size; line += cacheLine) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr): pointer arithmetic may not leave the object
            __builtin_prefetch(reinterpret_cast<const void*>(line));
        }
        // g++ drops a call to a function whose only effect is a prefetch.
        __asm__ volatile("");
    }

    int m_levelsFetched;
};

/// Calls `act` on each item in order. Before that, `walk` has been given the item once for each of the levels.
template <typename Item>
void forEachPrefetched(std::span<Item> items, int levels, const auto& walk, const auto& act) {
    // About as many items are worked on as one fetch takes.
    constexpr std::ptrdiff_t itemsPerLevel = 2;
    for (std::ptrdiff_t present = -levels * itemsPerLevel; present < std::ssize(items); ++present) {
        for (int level = 0; level < levels; ++level) {
            if (const auto later = present + (levels - level) * itemsPerLevel;
                later >= 0 && later < std::ssize(items)) {
                walk(items[later], Prefetch(level));
            }
        }
        if (present >= 0) {
            act(items[present]);
        }
    }
}

} // namespace stampede::rooms
