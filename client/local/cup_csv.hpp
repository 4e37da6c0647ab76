#pragma once

#include "common/wire/messages.hpp"

#include <filesystem>

namespace stampede::client {

/// The points table, with a column for each race. No name can act as a formula.
[[nodiscard]] std::string toCsv(const wire::Cup& cup);

/// Writes it as the first of cup-1.csv, cup-2.csv and so on that is free, and returns that file.
/// Throws std::runtime_error with the path and the cause.
std::filesystem::path saveCup(const wire::Cup& cup, const std::filesystem::path& folder);

} // namespace stampede::client
