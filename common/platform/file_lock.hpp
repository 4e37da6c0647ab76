#pragma once

#include "common/platform/descriptor.hpp"

#include <filesystem>
#include <optional>

namespace stampede::platform {

/// Keeps other holders out, in this process or another, until it is destroyed or its process ends in any way.
/// The file is created if it is missing. Failures throw std::runtime_error with the path and the cause.
class FileLock {
public:
    [[nodiscard]] static FileLock waitFor(const std::filesystem::path& file);
    /// Empty if someone else holds it.
    [[nodiscard]] static std::optional<FileLock> tryFor(const std::filesystem::path& file);

private:
    explicit FileLock(const std::filesystem::path& file);

    Descriptor m_file;
};

} // namespace stampede::platform
