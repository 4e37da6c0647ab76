#include "common/wire/seal.hpp"

#include "common/wire/frame.hpp"

#include <openssl/evp.h>

#include <algorithm>
#include <bit>
#include <limits>
#include <stdexcept>

namespace stampede::wire {
namespace {

constexpr std::size_t senderBytes = 4;
constexpr std::size_t counterBytes = 4;
constexpr std::size_t tagBytes = 16;
constexpr std::uint32_t windowSize = 64;
/// Tells EVP_CipherInit_ex to keep the direction that the cipher has.
constexpr int sameDirection = -1;

/// Runs the cipher over `text`, up to the tag. The header is authenticated too.
bool transform(EVP_CIPHER_CTX* cipher, ByteView header, ByteView text, std::uint8_t* out) {
    std::array<std::uint8_t, 12> nonce{};
    writeU32(nonce, readU32(header.last(counterBytes)));
    int written = 0;
    return EVP_CipherInit_ex(cipher, nullptr, nullptr, nullptr, nonce.data(), sameDirection) == 1 &&
           EVP_CipherUpdate(cipher, nullptr, &written, header.data(), static_cast<int>(header.size())) == 1 &&
           EVP_CipherUpdate(cipher, out, &written, text.data(), static_cast<int>(text.size())) == 1;
}

bool finish(EVP_CIPHER_CTX* cipher) {
    // GCM holds nothing back, so this writes nothing.
    std::uint8_t unused = 0;
    int written = 0;
    return EVP_CipherFinal_ex(cipher, &unused, &written) == 1;
}

} // namespace

std::optional<PlayerId> claimedSender(ByteView datagram) {
    return datagram.size() >= senderBytes ? std::optional(PlayerId{readU32(datagram)}) : std::nullopt;
}

void Seal::FreeCipher::operator()(EVP_CIPHER_CTX* cipher) const {
    EVP_CIPHER_CTX_free(cipher);
}

Seal::Seal(const DatagramKey& sealing, const DatagramKey& opening, std::optional<PlayerId> sender)
    : m_sealing(EVP_CIPHER_CTX_new()), m_opening(EVP_CIPHER_CTX_new()), m_sender(sender) {
    if (!m_sealing || !m_opening ||
        EVP_EncryptInit_ex(m_sealing.get(), EVP_aes_128_gcm(), nullptr, sealing.data(), nullptr) != 1 ||
        EVP_DecryptInit_ex(m_opening.get(), EVP_aes_128_gcm(), nullptr, opening.data(), nullptr) != 1) {
        throw std::runtime_error("OpenSSL could not set up AES-128-GCM.");
    }
}

Seal Seal::forClient(const DatagramKeys& keys, PlayerId player) {
    return {keys.fromClient, keys.fromServer, player};
}

Seal Seal::forServer(const DatagramKeys& keys) {
    return {keys.fromServer, keys.fromClient, std::nullopt};
}

ByteView Seal::seal(ByteView payload, DatagramBuffer& buffer) {
    // A nonce must never repeat.
    if (m_lastSealed == std::numeric_limits<std::uint32_t>::max()) {
        return {};
    }
    const std::size_t headerBytes = (m_sender ? senderBytes : 0) + counterBytes;
    const auto datagram = std::span(buffer).first(headerBytes + payload.size() + tagBytes);
    const auto header = datagram.first(headerBytes);
    if (m_sender) {
        writeU32(header, static_cast<std::uint32_t>(*m_sender));
    }
    writeU32(header.last(counterBytes), ++m_lastSealed);
    const bool sealed =
        transform(m_sealing.get(), header, payload, &datagram[headerBytes]) && finish(m_sealing.get()) &&
        EVP_CIPHER_CTX_ctrl(m_sealing.get(), EVP_CTRL_AEAD_GET_TAG, tagBytes, datagram.last(tagBytes).data()) == 1;
    return sealed ? datagram : ByteView{};
}

std::optional<Seal::Opened> Seal::open(ByteView datagram, DatagramBuffer& buffer) {
    const std::size_t headerBytes = (m_sender ? 0 : senderBytes) + counterBytes;
    if (datagram.size() <= headerBytes + tagBytes || datagram.size() > maxDatagramBytes) {
        return std::nullopt;
    }
    const ByteView header = datagram.first(headerBytes);
    const std::uint32_t counter = readU32(header.last(counterBytes));
    const bool newest = counter > m_newestOpened;
    const std::uint32_t distance = newest ? counter - m_newestOpened : m_newestOpened - counter;
    if (!newest && (distance >= windowSize || ((m_window >> distance) & 1U) != 0)) {
        return std::nullopt;
    }

    const ByteView text = datagram.subspan(headerBytes, datagram.size() - headerBytes - tagBytes);
    std::array<std::uint8_t, tagBytes> tag{};
    std::ranges::copy(datagram.last(tagBytes), tag.begin());
    if (!transform(m_opening.get(), header, text, buffer.data()) ||
        EVP_CIPHER_CTX_ctrl(m_opening.get(), EVP_CTRL_AEAD_SET_TAG, tagBytes, tag.data()) != 1 ||
        !finish(m_opening.get())) {
        return std::nullopt;
    }

    if (newest) {
        m_window = (distance < windowSize ? m_window << distance : 0) | 1U;
        m_newestOpened = counter;
    } else {
        m_window |= std::uint64_t{1} << distance;
    }
    return Opened{ByteView(buffer).first(text.size()), newest};
}

float Seal::loss() const {
    return static_cast<float>(std::popcount(~m_window)) / windowSize;
}

} // namespace stampede::wire
