#include "tests/e2e/faults/isolation.hpp"

#include "tests/support/process.hpp"

#include <sched.h>
#include <sys/mount.h>
#include <unistd.h>

#include <fstream>

namespace stampede::test {

void isolate() {
    const std::string user = std::to_string(::geteuid());
    const std::string group = std::to_string(::getegid());
    const bool isRoot = user == "0";
    if (::unshare(CLONE_NEWNET | CLONE_NEWNS | (isRoot ? 0 : CLONE_NEWUSER)) != 0) {
        throw std::system_error(errno, std::generic_category(), "This test needs namespaces of its own");
    }
    if (!isRoot) {
        std::ofstream("/proc/self/setgroups") << "deny";
        std::ofstream("/proc/self/uid_map") << "0 " + user + " 1";
        std::ofstream("/proc/self/gid_map") << "0 " + group + " 1";
    }
    if (::mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) != 0) {
        throw std::system_error(errno, std::generic_category(), "This test needs mounts of its own");
    }
    mustRun({"ip", "link", "set", "lo", "up"});
}

} // namespace stampede::test
