#pragma once

// What differs between operating systems. Failures throw std::runtime_error with the path and the cause.

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace stampede::platform {

/// Where this user's programs keep their data: each of ours has a folder below it.
[[nodiscard]] std::filesystem::path userDataFolder();

/// Refuses a file of more than `maxBytes` without reading it all.
[[nodiscard]] std::string readFile(const std::filesystem::path& file, std::size_t maxBytes);

enum class Readers : std::uint8_t { Anyone, OwnerOnly };

/// Replaces the file in one durable step: after a crash it holds the old content or the new.
void writeFile(const std::filesystem::path& file, std::string_view content, Readers readers = Readers::Anyone);

/// Fit for keys and ids.
void fillRandom(std::span<std::uint8_t> bytes);

/// Raises this process's soft limit on open files to its hard limit.
void raiseDescriptorLimit();
/// Whether a descriptor that was just opened is one of the last few that this process may have.
[[nodiscard]] bool isAmongLastDescriptors(int descriptor);

/// Hands the system back what the allocator holds unused. After a peak it would keep that for good.
void releaseFreeMemory();

} // namespace stampede::platform
