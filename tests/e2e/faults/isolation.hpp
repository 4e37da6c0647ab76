#pragma once

namespace stampede::test {

/// Moves this process, and all that it starts from now on, to a network with only a loopback interface and to mounts
/// that nobody else sees. Call it before starting a thread. Throws if the system does not allow it.
void isolate();

} // namespace stampede::test
