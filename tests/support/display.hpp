#pragma once

#include "tests/support/process.hpp"

namespace stampede::test {

/// An X server with no screen, on a display number that is free.
class Display {
public:
    explicit Display(int width = 1280, int height = 720);
    ~Display();

    /// Such as ":3".
    [[nodiscard]] const std::string& name() const { return m_name; }
    /// "DISPLAY=:3", for a child's environment.
    [[nodiscard]] std::string variable() const { return "DISPLAY=" + m_name; }

private:
    Process m_server;
    std::string m_name;
};

} // namespace stampede::test
