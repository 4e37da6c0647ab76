#pragma once

// How the kinds of field in control messages are written, and the range that each must be in when read.

#include "common/bytes/archive.hpp"
#include "common/wire/messages.hpp"
#include "common/wire/text.hpp"

#include <cereal/types/array.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>

namespace stampede {

template <typename Archive, typename Duration>
void duration(Archive& archive, Duration& value, std::type_identity_t<Duration> most) {
    auto count = value.count();
    bounded(archive, count, most.count());
    if constexpr (Archive::is_loading::value) {
        value = Duration{count};
    }
}

template <typename Archive, typename TimePoint>
void timePoint(Archive& archive, TimePoint& value) {
    using Duration = typename TimePoint::duration;
    Duration sinceEpoch = value.time_since_epoch();
    duration(archive, sinceEpoch, std::chrono::floor<Duration>(std::chrono::years{8000}));
    if constexpr (Archive::is_loading::value) {
        value = TimePoint{sinceEpoch};
    }
}

template <typename Archive>
void runTicks(Archive& archive, Ticks& value) {
    duration(archive, value, maxRunTicks);
}

template <typename Archive>
void serverTime(Archive& archive, wire::ServerTime& value) {
    duration(archive, value, wire::maxServerTime);
}

template <typename Archive>
void seed(Archive& archive, Seed& value) {
    bounded(archive, value, Seed{seedLimit - 1});
}

/// Text that a client shows. It is mended as it is read, so nothing further on need doubt it.
template <typename Archive>
void shown(Archive& archive, std::string& text, std::size_t maxBytes = wire::maxWordBytes) {
    archive(text);
    if constexpr (Archive::is_loading::value) {
        text = wire::fitToShow(text, maxBytes);
    }
}

/// A flag, then the value if there is one.
template <typename Archive, typename T, typename Field>
void maybe(Archive& archive, std::optional<T>& value, Field field) {
    bool present = value.has_value();
    archive(present);
    if (present) {
        field(archive, value ? *value : value.emplace());
    }
}

template <typename Archive, typename T>
void maybe(Archive& archive, std::optional<T>& value) {
    maybe(archive, value, [](Archive& same, T& item) { same(item); });
}

/// A length, then the items.
template <typename Archive, typename T, typename Field>
void list(Archive& archive, std::vector<T>& items, std::size_t most, Field field) {
    cereal::size_type size = items.size();
    archive(cereal::make_size_tag(size));
    if constexpr (Archive::is_loading::value) {
        if (size > most) {
            throw MalformedData("a list is too long");
        }
        items.resize(size);
    }
    for (T& item : items) {
        field(archive, item);
    }
}

template <typename Archive, typename T>
void list(Archive& archive, std::vector<T>& items, std::size_t most) {
    list(archive, items, most, [](Archive& same, T& item) { same(item); });
}

/// A byte that says which alternative it is, then that alternative.
template <typename... Alternatives>
void saveChoice(ByteWriter& writer, const std::variant<Alternatives...>& choice) {
    writer(static_cast<std::uint8_t>(choice.index()));
    std::visit([&](const auto& alternative) { writer(alternative); }, choice);
}

template <typename... Alternatives>
void loadChoice(ByteReader& reader, std::variant<Alternatives...>& choice) {
    std::uint8_t wanted = 0;
    bounded(reader, wanted, sizeof...(Alternatives) - 1);
    std::size_t index = 0;
    ((index++ == wanted ? void(reader(choice.template emplace<Alternatives>())) : void()), ...);
}

} // namespace stampede
