#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "caravan_helpers.hpp"
#include "core/files.hpp"
#include "fuzz_transfer.hpp"

namespace caravan {
namespace {

/// The receiver has the party: network id 1 is the stranger, 2 the horse, 3 the rider and 4 the wagon.
class DamagedDelta : public testing::Test, protected Connection {
protected:
    DamagedDelta() { send(); }

    /// A delta with a change of every kind.
    std::string eventful_delta() {
        const Entity cart = server.spawn(Wagon{.name = "cart", .guards = {party.rider}}, Ticket{});
        server.set_parent(party.rider, cart);
        server.get<Rider>(party.rider).debt = 1;
        server.get<Wagon>(party.wagon).crates.pop_back();
        server.remove<Tired>(party.horse);
        server.set_enabled(party.horse, true);
        server.despawn(party.stranger);
        server.relate(party.rider, party.horse, Owes{8, cart});
        server.relate<Follows>(party.horse, cart);
        return next_delta();
    }

    /// The error, after checking that nothing has changed.
    Error refusal(const std::string& delta, const ApplyDeltaOptions& options = {}) {
        const std::string before = exact_dump(client, schema);
        const Capture state = receiver.state();
        const Result<void> applied = receiver.apply(client, assets, delta, options);
        EXPECT_EQ(exact_dump(client, schema), before);
        EXPECT_TRUE(receiver.state() == state);
        EXPECT_FALSE(applied);
        return applied ? Error{} : applied.error();
    }

    Party party = spawn_party(server, assets);
};

TEST_F(DamagedDelta, EveryPrefixAndEveryFlippedBitIsRefused) {
    const std::string delta = eventful_delta();
    for (std::size_t at = 0; at < delta.size(); ++at) {
        EXPECT_NE(refusal(delta.substr(0, at)).message, "");
        for (int bit = 0; bit < 8; ++bit) {
            std::string flipped = delta;
            flipped[at] = static_cast<char>(flipped[at] ^ (1 << bit));
            EXPECT_NE(refusal(flipped).message, "");
        }
    }
    EXPECT_EQ(failure(receiver.apply(client, assets, delta)), "");
    expect_equal();
}

TEST_F(DamagedDelta, BehindAGoodChecksumEveryPrefixIsRefusedAndNoFlippedBitDoesHarm) {
    const Capture start = sent;
    const std::string sections = sections_of(eventful_delta());
    std::size_t accepted = 0;
    for (std::size_t at = 0; at < sections.size(); ++at) {
        EXPECT_EQ(refusal(sealed_for(receiver, sections.substr(0, at))).code, ErrorCode::bad_data);
        for (int bit = 0; bit < 8; ++bit) {
            std::string flipped = sections;
            flipped[at] = static_cast<char>(flipped[at] ^ (1 << bit));
            const Verdict verdict = try_delta(flipped, schema, assets, client, receiver);
            ASSERT_EQ(verdict.fault, "") << at << ' ' << bit;
            accepted += verdict.accepted ? 1 : 0;
            ASSERT_EQ(failure(receiver.apply(client, assets, encode_delta(receiver.state(), start))), "");
        }
    }
    EXPECT_GT(accepted, 0U);
}

TEST_F(DamagedDelta, WhatNoWorldCouldHoldIsRefused) {
    // The components are Leader, Rider, Spot, Ticket, Tired and Wagon, and the relations Follows, Owes and TiedTo.
    const std::vector<std::pair<std::vector<std::uint8_t>, std::string>> cases{
        {{1, 1, 0, 0, 0}, "network id 1 is spawned, but exists"},
        {{9, 0, 0, 0, 0}, "network id 9 does not exist"},
        {{1, 3, 0, 0, 0}, "unknown action"},
        {{1, 0, 0, 0, 0}, "keeps a parent, a child or a relation"},
        {{1, 10, 25, 0, 0, 0}, "unknown or out of order"},
        {{1, 10, 0, 0, 0, 0}, "does not suit its Leader"},
        {{1, 10, 10, 4, 0, 0, 0}, "changed fields of a Spot do not fit"},
        {{3, 10, 6, 16, 0, 0x80, 2, 0, 0, 0}, "network id 3: Rider.age: the value does not fit"},
        {{4, 10, 22, 1, 0, 99, 0, 0, 0, 0, 0}, "changed fields of a Wagon do not fit"},
        {{4, 10, 22, 1, 0, 0, 0, 1, 0x1b, 0, 0, 0}, "Wagon.name: this is not JSON"},
        {{0, 2, 6, 2, 0, 0, 0}, "network id 2 is a child twice"},
        {{0, 4, 6, 4, 0, 0, 0}, "form a cycle"},
        {{0, 8, 13, 0, 0, 0}, "an edit does not fit its list"},
        {{0, 8, 0xfe, 0xff, 0xff, 0xff, 0x7f, 0, 0, 0}, "an edit does not fit its list"},
        {{0, 0, 1, 6, 2, 8, 0, 0}, "more than one Follows"},
        {{0, 0, 2, 6, 3, 4, 0, 0, 0, 0}, "more than one Owes"},
        {{0, 0, 3, 6, 1, 18, 0, 0}, "network id 9 does not exist"},
        {{0, 0, 4, 0, 0}, "out of range"},
        {{0x81, 0, 0, 0, 0}, "malformed number"},
        {{0, 0, 0, 0}, "goes on after its end"},
    };
    for (const auto& [bytes, message] : cases) {
        const std::string sections(bytes.begin(), bytes.end());
        EXPECT_THAT(refusal(sealed_for(receiver, sections)).message, testing::HasSubstr(message));
    }
}

TEST_F(DamagedDelta, ANewerFormatIsUnsupported) {
    std::string delta = next_delta();
    delta[1] = 2;
    EXPECT_EQ(refusal(delta).code, ErrorCode::unsupported);
}

TEST_F(DamagedDelta, EachLimitIsKeptAndNamed) {
    server.get<Wagon>(party.wagon).crates.resize(2000);
    server.despawn(party.stranger);
    server.spawn();
    server.spawn();
    const std::string delta = next_delta();
    const std::vector<std::pair<ApplyDeltaOptions, std::string>> cases{
        {{.limit_bytes = delta.size() - 1}, "limit_bytes"},
        {{.limit_entities = 4}, "limit_entities"},
        {{.limit_memory_bytes = 2000 * sizeof(Crate)}, "limit_memory_bytes"}};
    for (const auto& [options, name] : cases) {
        const Error error = refusal(delta, options);
        EXPECT_EQ(error.code, ErrorCode::over_limit);
        EXPECT_THAT(error.message, testing::HasSubstr(name));
    }
    EXPECT_EQ(failure(receiver.apply(client, assets, delta, {.limit_bytes = delta.size(), .limit_entities = 5})), "");
}

TEST_F(DamagedDelta, ManySmallOnesCannotPassTheLimitOfMemoryTogether) {
    Result<void> applied;
    for (int step = 0; step < 100 && applied; ++step) {
        server.spawn(Wagon{.name = std::string(500, 'a')});
        applied = receiver.apply(client, assets, next_delta(), {.limit_memory_bytes = 20'000});
    }
    EXPECT_EQ(applied.error().code, ErrorCode::over_limit);
    EXPECT_GT(client.size(), 8U);
}

TEST(FrozenDeltas, OfFormatOneStillApply) {
    Connection link;
    const Party party = spawn_party(link.server, link.assets);
    link.server.get<Spot>(party.horse).x = 5;
    ASSERT_EQ(failure(link.sender.capture(link.server)), "");
    for (const std::string name : {"party.delta", "horse-moves.delta"}) {
        const std::string frozen =
            *detail::read_whole_file(KITLOFT_SOURCE_DIR "/tests/reflect/data/" + name, 1U << 20U);
        ASSERT_EQ(failure(link.receiver.apply(link.client, link.assets, frozen)), "") << name;
    }
    link.expect_equal();
}

}  // namespace
}  // namespace caravan
