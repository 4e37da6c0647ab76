#include "client/lan/announcement.hpp"

#include "common/bytes/archive.hpp"
#include "common/names/name.hpp"

#include <cereal/types/array.hpp>
#include <cereal/types/string.hpp>

#include <algorithm>

namespace stampede::lan {
namespace {

constexpr std::string_view requestTag = "STAMPEDE?1";
constexpr std::string_view replyTag = "STAMPEDE!1";

bool startsWith(ByteView datagram, std::string_view tag) {
    return datagram.size() >= tag.size() && std::ranges::equal(datagram.first(tag.size()), tag);
}

void transfer(auto& archive, auto& announcement) {
    archive(announcement.port, announcement.players, announcement.key, announcement.host, announcement.room);
}

} // namespace

Bytes makeRequest() {
    Bytes request(requestBytes);
    std::ranges::copy(requestTag, request.begin());
    return request;
}

bool isRequest(ByteView datagram) {
    return datagram.size() == requestBytes && startsWith(datagram, requestTag);
}

Bytes encode(const Announcement& announcement) {
    Bytes reply(replyTag.begin(), replyTag.end());
    ByteWriter writer(reply);
    transfer(writer, announcement);
    // The longest name and room code fit, so this only ever cuts what no reader would accept.
    reply.resize(std::min(reply.size(), requestBytes));
    return reply;
}

std::optional<Announcement> decode(ByteView datagram) {
    if (datagram.size() > requestBytes || !startsWith(datagram, replyTag)) {
        return std::nullopt;
    }
    try {
        Announcement announcement;
        ByteReader reader(datagram.subspan(replyTag.size()));
        transfer(reader, announcement);
        announcement.host = Name(announcement.host).text();
        if (!announcement.room.empty()) {
            announcement.room = parseRoomCode(announcement.room);
        }
        return reader.remaining() == 0 && announcement.port != 0 ? std::optional(announcement) : std::nullopt;
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

} // namespace stampede::lan
