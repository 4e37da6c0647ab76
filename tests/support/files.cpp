#include "tests/support/files.hpp"

#include "common/platform/platform.hpp"

#include <cstdlib>
#include <limits>

namespace stampede::test {

namespace fs = std::filesystem;

TempFolder::TempFolder() {
    std::string name = fs::temp_directory_path() / "stampede-XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) {
        throw std::system_error(errno, std::generic_category(), "mkdtemp");
    }
    m_path = name;
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    fs::remove_all(m_path, ignored);
}

std::string contentOf(const fs::path& file) {
    return platform::readFile(file, std::numeric_limits<std::size_t>::max());
}

fs::path sourceFolder() {
    return STAMPEDE_SOURCE_FOLDER;
}

fs::path buildFolder() {
    return STAMPEDE_BUILD_FOLDER;
}

std::string program(const std::string& name) {
    return buildFolder() / "bin" / name;
}

} // namespace stampede::test
