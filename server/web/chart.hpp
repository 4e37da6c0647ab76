#pragma once

#include "common/records/records.hpp"

#include <span>

namespace stampede::web {

/// Where a chart of scores puts things, in percent of its width and height from the top left, so that it can be any
/// size and keep its text and dots the same.
struct Chart {
    struct Level {
        Score score = 0;
        double y = 0;
    };

    struct Dot {
        const RunSummary* run = nullptr;
        double x = 0;
        double y = 0;
        /// It counts for the all-time board, and beats every earlier run here that does.
        bool best = false;
    };

    /// Round scores, from 0 up.
    std::vector<Level> levels;
    /// Oldest first and evenly spaced: on a true time axis, an evening's runs would be one clump.
    std::vector<Dot> dots;
};

/// Charts the runs of one mode among these, which are newest first.
[[nodiscard]] Chart chartOf(std::span<const RunSummary> runs, std::string_view mode);

} // namespace stampede::web
