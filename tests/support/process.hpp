#pragma once

#include "common/platform/descriptor.hpp"
#include "tests/support/wait.hpp"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace stampede::test {

/// A program, by path or on the PATH, and then its arguments.
using Arguments = std::vector<std::string>;

[[nodiscard]] Arguments joined(Arguments first, const Arguments& second);

struct Surroundings {
    /// "NAME=VALUE" sets a variable and "NAME" removes one. All others are inherited, but for STAMPEDE_*.
    std::vector<std::string> environment;
    /// The working folder, if not the test's own.
    std::filesystem::path folder;
    /// All of standard input.
    std::string input;
};

/// A child process whose output is kept, however much it writes and whether or not it is read.
/// It is killed when this is destroyed, with its own children, or when the thread that started it ends.
class Process {
public:
    explicit Process(const Arguments& command, const Surroundings& surroundings = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    [[nodiscard]] int id() const { return m_id; }
    void signal(int number) const;

    /// The exit code, or 128 plus the signal that ended it. Empty if it is still running after that long.
    [[nodiscard]] std::optional<int> wait(Timeout timeout = patience) const;
    [[nodiscard]] bool running() const { return !exitCode(); }

    /// The next line of standard output. Empty if the process ends or the time runs out first.
    [[nodiscard]] std::optional<std::string> readLine(Timeout timeout = patience);
    /// Whether standard output or standard error holds the text, now or before the process or the time ends.
    [[nodiscard]] bool waitForText(const std::string& text, Timeout timeout = patience) const;

    /// All of standard output so far.
    [[nodiscard]] std::string output() const;
    /// All of standard error so far.
    [[nodiscard]] std::string errors() const;

private:
    [[nodiscard]] std::optional<int> exitCode() const;

    platform::Descriptor m_output;
    platform::Descriptor m_errors;
    std::size_t m_bytesRead = 0;
    int m_id = 0;
};

struct Ended {
    int exitCode = 0;
    std::string output;
    std::string errors;
};

/// Throws, with what the program wrote, if it does not end in time.
Ended runToEnd(const Arguments& command, const Surroundings& surroundings = {}, Timeout timeout = patience);

/// Returns standard output. Throws, with what the program wrote, unless it exits with 0.
std::string mustRun(const Arguments& command, const Surroundings& surroundings = {}, Timeout timeout = patience);

} // namespace stampede::test
