#include "server/app/logging.hpp"

#include <fmt/chrono.h>
#include <nlohmann/json.hpp>
#include <spdlog/async.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

namespace stampede::server {
namespace {

constexpr std::size_t queuedMessages = 2048;

class LineFormatter final : public spdlog::formatter {
public:
    explicit LineFormatter(bool json) : m_json(json) {}

    void format(const spdlog::details::log_msg& entry, spdlog::memory_buf_t& out) override {
        const auto milliseconds = floor<std::chrono::milliseconds>(entry.time).time_since_epoch().count() % 1000;
        const std::string time = fmt::format("{:%FT%T}.{:03}Z", fmt::gmtime(entry.time), milliseconds);
        const std::string level = fmt::to_string(spdlog::level::to_string_view(entry.level));
        std::string message = fmt::to_string(entry.payload);
        if (m_json) {
            const nlohmann::ordered_json line{{"time", time}, {"level", level}, {"message", message}};
            out.append(line.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n');
            return;
        }
        // Nothing that a player sends can start a line of its own, or drive the host's terminal.
        std::ranges::replace_if(message, [](unsigned char c) { return std::iscntrl(c) != 0; }, ' ');
        out.append(fmt::format("{} {:<7} {}\n", time, level, message));
    }

    [[nodiscard]] std::unique_ptr<spdlog::formatter> clone() const override {
        return std::make_unique<LineFormatter>(m_json);
    }

private:
    bool m_json;
};

} // namespace

Logging::Logging(const Options& options) {
    // When the log's reader stalls, old messages are dropped, so that no race waits for it.
    spdlog::init_thread_pool(queuedMessages, 1);
    spdlog::set_default_logger(spdlog::create_async_nb<spdlog::sinks::stderr_sink_mt>("server"));
    spdlog::set_formatter(std::make_unique<LineFormatter>(options.logJson));
    spdlog::set_level(spdlog::level::from_str(options.logLevel));
}

Logging::~Logging() {
    // Kept until its thread has been joined, since TSan cannot see how the library itself orders the two.
    const auto logger = spdlog::default_logger();
    spdlog::shutdown();
}

} // namespace stampede::server
