#pragma once

#include <filesystem>
#include <memory>

namespace stampede::test {

/// Copies a whole X display, quickly enough to film it.
class Camera {
public:
    explicit Camera(const std::string& display);
    ~Camera();

    /// Writes a PPM file.
    void shoot(const std::filesystem::path& file) const;

private:
    struct Connection;
    std::unique_ptr<Connection> m_connection;
};

} // namespace stampede::test
