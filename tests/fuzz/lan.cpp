// What anyone on the local network may send to a game that searches or hosts.

#include "client/lan/announcement.hpp"
#include "tests/fuzz/target.hpp"

namespace stampede::fuzz {
namespace {

void feed(ByteView input) {
    require(!lan::isRequest(input) || input.size() >= lan::requestBytes);
    if (const std::optional<lan::Announcement> announcement = lan::decode(input)) {
        const Bytes again = lan::encode(*announcement);
        require(again.size() <= lan::requestBytes && lan::decode(again) == announcement);
    }
}

std::vector<Bytes> seeds() {
    return {lan::makeRequest(), lan::encode({"Zoë", defaultPort, {1}, "HERD", 3}), lan::encode({"Ada", 1})};
}

} // namespace

const Target lanReplies{"lan", feed, seeds};

} // namespace stampede::fuzz
