#pragma once

#include "common/replay/replay.hpp"

namespace stampede::client {

/// A player's most recent runs, as replay files in one folder. The files are numbered, not dated, so that their
/// order survives a change of the clock. Other files in the folder are left alone.
class ReplayShelf {
public:
    static constexpr std::size_t capacity = 50;

    explicit ReplayShelf(std::filesystem::path folder) : m_folder(std::move(folder)) {}

    /// Removes the oldest when it is full. Throws std::runtime_error with the path and the cause.
    void add(const replay::Replay& replay) const;
    /// Newest first.
    [[nodiscard]] std::vector<std::filesystem::path> files() const;

private:
    std::filesystem::path m_folder;
};

} // namespace stampede::client
