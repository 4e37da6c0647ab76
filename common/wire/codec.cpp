#include "common/wire/codec.hpp"

#include "common/wire/fields.hpp"

namespace stampede::wire {
namespace {

template <typename Message>
Frame encodeFrame(const Message& message) {
    auto frame = std::make_shared<Bytes>(frameLengthBytes);
    ByteWriter writer(*frame);
    saveChoice(writer, message);
    writeU32(*frame, static_cast<std::uint32_t>(frame->size() - frameLengthBytes));
    return frame;
}

bool isForeignHello(const ClientMessage& message) {
    const auto* hello = std::get_if<Hello>(&message);
    return hello != nullptr && hello->protocol != protocolVersion;
}

template <typename Message, typename MayHaveMore>
std::optional<Message> decodeFrame(ByteView body, MayHaveMore mayHaveMore) {
    try {
        ByteReader reader(body);
        Message message;
        loadChoice(reader, message);
        return reader.remaining() == 0 || mayHaveMore(message) ? std::optional(std::move(message)) : std::nullopt;
    } catch (const MalformedData&) {
        return std::nullopt;
    }
}

} // namespace

Frame encode(const ClientMessage& message) {
    return encodeFrame(message);
}

Frame encode(const ServerMessage& message) {
    return encodeFrame(message);
}

std::optional<ClientMessage> decodeClientMessage(ByteView body) {
    return decodeFrame<ClientMessage>(body, isForeignHello);
}

std::optional<ServerMessage> decodeServerMessage(ByteView body) {
    return decodeFrame<ServerMessage>(body, [](const ServerMessage&) { return false; });
}

} // namespace stampede::wire
