#include "common/wire/codec.hpp"

#include <gtest/gtest.h>

#include <set>

namespace stampede::wire {
namespace {

const RoomSettings settings{"glide", true, Seed{seedLimit - 1}, 3, true, 16};
const BoardEntry entry{1, "Åsa", 4321, {1, 2, 3}, WallTime{std::chrono::milliseconds{1'800'000'000'123}}};

std::vector<ClientMessage> clientMessages() {
    return {
        Hello{
            .rules = 1, .name = "민준", .look = {2, 3}, .role = Role::GuestBot, .password = "p", .resume = PlayerId{9}},
        Probe{},
        Tunnelled{{1, 2, 3}},
        Join{RoomKind::Private, "HERD", false, settings, true, false, 7},
        Leave{},
        Retire{RaceId{5}},
        SetReady{true, RaceId{4}},
        Configure{settings},
        RemovePlayer{PlayerId{6}},
        AcknowledgeResult{RaceId{5}},
        AskBoard{QueryId{1}, {"run", Period::Week, Day{std::chrono::days{20'000}}, 20, "cursor", "Ada"}},
        AskPlayer{QueryId{2}, "Ada"},
        AskReplay{QueryId{3}, {9, 8, 7}},
        Goodbye{}};
}

std::vector<ServerMessage> serverMessages() {
    const RunSummary run{{4}, "Ada", "run", Seed{7}, Ticks{812}, 143, entry.startedAt, Ranking::Daily};
    return {Refusal{RefusalKind::Busy, "No."},
            ServerInfo{3, 2000, true},
            Tunnelled{{4, 5}},
            Welcome{PlayerId{9}, true, "Ada"},
            Notice{NoticeKind::NoRoom, "Out."},
            JoinAnswer{7, "Full."},
            RoomInfo{RoomKind::Private,
                     "HERD",
                     settings,
                     PlayerId{9},
                     {{PlayerId{9}, "Ada", {1, 1}, true, true}},
                     {2, {{"Ada", {1, 1}, 1, 7, {3, 4}}}}},
            RoomStatus{{Activity::Away, Activity::Ready}, ServerTime{123'456}},
            RaceStart{RaceId{5}, "run", Seed{7}, ServerTime{99}, {{"Ada", {1, 2}, true}}, Seat{0}},
            RaceOver{RaceId{5}, {{143, Ticks{812}, 1}}},
            Result{RaceId{5},
                   "run",
                   Seed{7},
                   Ticks{812},
                   143,
                   Ticks{3},
                   {{Ticks{1}, Ticks{4}}},
                   2,
                   4,
                   Ranking::Bot,
                   Storage::Stored,
                   {1},
                   {{Period::Daily, 3, 5, 100, true}}},
            Answer{QueryId{1}, NoAnswer{"None."}},
            Answer{QueryId{1}, BoardPage{{entry}, "a", "b", 9, Day{std::chrono::days{20'000}}}},
            Answer{QueryId{2}, PlayerCard{"Ada", {{"run", entry}}, {run}}},
            Answer{QueryId{3}, ReplayFile{Bytes(300, 7)}}};
}

template <typename Message, typename Decode>
void expectEachKindReadsBackWholeOrNotAtAll(const std::vector<Message>& messages, Decode decode) {
    std::set<std::size_t> kinds;
    for (const Message& message : messages) {
        SCOPED_TRACE(message.index());
        kinds.insert(message.index());
        const Frame frame = encode(message);
        const ByteView body = bodyOf(frame);
        EXPECT_EQ(readU32(*frame), body.size());
        EXPECT_EQ(*encode(decode(body).value()), *frame);

        for (std::size_t size = 0; size < body.size(); ++size) {
            EXPECT_FALSE(decode(body.first(size))) << size;
        }
        Bytes longer(body.begin(), body.end());
        longer.push_back(0);
        EXPECT_FALSE(decode(longer));
    }
    EXPECT_EQ(kinds.size(), std::variant_size_v<Message>);
}

TEST(Codec, EveryClientMessageReadsBackWholeOrNotAtAll) {
    expectEachKindReadsBackWholeOrNotAtAll(clientMessages(), decodeClientMessage);
}

TEST(Codec, EveryServerMessageReadsBackWholeOrNotAtAll) {
    expectEachKindReadsBackWholeOrNotAtAll(serverMessages(), decodeServerMessage);
}

TEST(Codec, TheBytesAreThoseInTheProtocolsExample) {
    const Hello hello{.rules = 1, .name = "Ada", .look = {2, 3}, .role = Role::Guest};
    EXPECT_EQ(toHex(*encode(hello)), "0e000000"
                                     "00"
                                     "0100"
                                     "0100"
                                     "03416461"
                                     "0203"
                                     "01"
                                     "00"
                                     "00");
    EXPECT_EQ(toHex(*encode(Refusal{RefusalKind::Version, "No"})), "05000000"
                                                                   "00"
                                                                   "01"
                                                                   "024e6f");
}

TEST(Codec, AHelloOfAnotherVersionIsRecognisedWhateverFollows) {
    const auto message = decodeClientMessage(Bytes{0, 9, 0, 0xFF, 0xFF, 0xFF});
    EXPECT_EQ(std::get<Hello>(message.value()).protocol, 9);
}

TEST(Codec, AClaimedLengthBeyondTheDataIsRefusedWithoutAllocating) {
    EXPECT_FALSE(decodeClientMessage(Bytes{2, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0x7F}));
}

TEST(Codec, AServersTextArrivesFitToShow) {
    const auto shown = [](std::string text) {
        return std::get<Notice>(decodeServerMessage(bodyOf(encode(Notice{.text = std::move(text)}))).value()).text;
    };
    EXPECT_EQ(shown("Åsa, 민준: go!"), "Åsa, 민준: go!");
    EXPECT_EQ(shown("\x1B[2J\n\u009B\xFF."), "?[2J???.");
    EXPECT_EQ(shown(std::string(1023, 'a') + "é"), std::string(1023, 'a'));

    const Frame welcome = encode(Welcome{.name = std::string(100'000, 'a')});
    EXPECT_EQ(std::get<Welcome>(decodeServerMessage(bodyOf(welcome)).value()).name, std::string(64, 'a'));
}

TEST(Codec, ValuesOutOfRangeAreRefused) {
    EXPECT_FALSE(decodeClientMessage(Bytes{static_cast<std::uint8_t>(std::variant_size_v<ClientMessage>)}));
    EXPECT_FALSE(decodeClientMessage(bodyOf(encode(Configure{{.seed = Seed{seedLimit}}}))));
    EXPECT_FALSE(decodeClientMessage(bodyOf(encode(Join{.kind = static_cast<RoomKind>(3)}))));
    EXPECT_FALSE(decodeServerMessage(bodyOf(encode(Result{.ticks = maxRunTicks + Ticks{1}}))));
    EXPECT_FALSE(decodeServerMessage(bodyOf(encode(Result{.score = -1}))));
    EXPECT_FALSE(decodeServerMessage(bodyOf(encode(RaceStart{.entrants = std::vector<Entrant>(maxRacers + 1)}))));
}

} // namespace
} // namespace stampede::wire
