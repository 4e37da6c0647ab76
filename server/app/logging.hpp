#pragma once

#include "server/app/options.hpp"

namespace stampede::server {

/// While it lives, spdlog writes to standard error from a thread of its own, one line for each message.
class Logging {
public:
    explicit Logging(const Options& options);
    Logging(const Logging&) = delete;
    Logging& operator=(const Logging&) = delete;
    /// Writes what is still queued.
    ~Logging();
};

} // namespace stampede::server
