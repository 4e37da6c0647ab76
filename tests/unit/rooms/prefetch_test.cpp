#include "server/rooms/prefetch.hpp"

#include <gtest/gtest.h>

#include <numeric>
#include <vector>

namespace stampede::rooms {
namespace {

TEST(Prefetching, ActsOnEveryItemInOrderAfterWalksThatEachGoOneLevelFurther) {
    for (std::size_t count = 0; count < 20; ++count) {
        std::vector<int> items(count);
        std::iota(items.begin(), items.end(), 0);
        std::vector<std::vector<int>> levelsPassed(count);
        std::vector<int> actedOn;
        const auto walk = [&](const int& item, Prefetch prefetch) {
            int& passed = levelsPassed[item].emplace_back();
            while (prefetch.follow(&item, std::span(items))) {
                ++passed;
            }
        };
        forEachPrefetched(std::span(items), 3, walk, [&](int item) {
            EXPECT_EQ(levelsPassed[item], (std::vector{0, 1, 2}));
            actedOn.push_back(item);
        });
        EXPECT_EQ(actedOn, items);
    }
}

} // namespace
} // namespace stampede::rooms
