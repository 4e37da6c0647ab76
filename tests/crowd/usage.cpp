#include "tests/crowd/usage.hpp"

#include <ctime>
#include <fstream>
#include <sstream>

namespace stampede::test {
namespace {

double numberAfter(const std::string& text, const std::string& lineStart) {
    const std::size_t found = text.find('\n' + lineStart);
    if (found == std::string::npos) {
        throw std::runtime_error("There is no " + lineStart + " in: " + text);
    }
    return std::stod(text.substr(found + 1 + lineStart.size()));
}

} // namespace

Usage usageOf(const Process& process) {
    const std::filesystem::path folder = "/proc/" + std::to_string(process.id());
    const std::string status = (std::ostringstream() << std::ifstream(folder / "status").rdbuf()).str();
    clockid_t clock{};
    timespec cpu{};
    if (!process.running() || ::clock_getcpuclockid(process.id(), &clock) != 0 || ::clock_gettime(clock, &cpu) != 0) {
        throw std::runtime_error("The process has ended:\n" + process.errors());
    }
    return {.residentMegabytes = numberAfter(status, "VmRSS:") / 1024,
            .peakMegabytes = numberAfter(status, "VmHWM:") / 1024,
            .descriptors =
                static_cast<std::size_t>(std::ranges::distance(std::filesystem::directory_iterator(folder / "fd"))),
            .cpu = std::chrono::milliseconds{cpu.tv_sec * 1000 + cpu.tv_nsec / 1'000'000}};
}

void limit(const Process& process, decltype(RLIMIT_NOFILE) resource, rlim_t most) {
    const rlimit both{most, most};
    if (::prlimit(process.id(), resource, &both, nullptr) != 0) {
        throw std::system_error(errno, std::generic_category(), "prlimit");
    }
}

double metric(std::uint16_t metricsPort, const std::string& name) {
    return numberAfter(httpRequest(metricsPort, "/metrics").body, "stampede_" + name + ' ');
}

} // namespace stampede::test
