#pragma once

#include <filesystem>
#include <string>

namespace stampede::test {

/// A new, empty folder that is deleted with all that it holds.
class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }
    [[nodiscard]] std::filesystem::path operator/(const std::filesystem::path& name) const { return m_path / name; }

private:
    std::filesystem::path m_path;
};

/// The whole of a file. Throws if it cannot be read.
[[nodiscard]] std::string contentOf(const std::filesystem::path& file);

[[nodiscard]] std::filesystem::path sourceFolder();
[[nodiscard]] std::filesystem::path buildFolder();
/// The path of "stampede", "stampede-server" or "stampede-bot". Name it under NEEDS in the test's CMakeLists.txt.
[[nodiscard]] std::string program(const std::string& name);

} // namespace stampede::test
