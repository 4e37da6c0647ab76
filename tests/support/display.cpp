#include "tests/support/display.hpp"

#include <csignal>

namespace stampede::test {

Display::Display(int width, int height)
    : m_server({"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0",
                std::to_string(width) + "x" + std::to_string(height) + "x24"}) {
    const std::optional<std::string> number = m_server.readLine();
    if (!number) {
        throw std::runtime_error("Xvfb did not start:\n" + m_server.errors());
    }
    m_name = ":" + *number;
}

Display::~Display() {
    // Given the chance, it removes its socket.
    m_server.signal(SIGTERM);
    static_cast<void>(m_server.wait());
}

} // namespace stampede::test
