#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "caravan_helpers.hpp"

namespace caravan {
namespace {

template <unsigned Bit>
struct Badge {};

class ManyArchetypes : public testing::Test {
protected:
    static constexpr auto bits = std::make_integer_sequence<unsigned, 10>{};

    template <unsigned... Bit>
    static Schema badge_schema(std::integer_sequence<unsigned, Bit...> /*all*/) {
        Schema made = Schema::make_empty();
        (made.component<Badge<Bit>>("Badge" + std::to_string(Bit)), ...);
        return made;
    }

    /// Gives it the badges whose bits are set, and no others.
    template <unsigned... Bit>
    Entity wear(Entity entity, unsigned set, std::integer_sequence<unsigned, Bit...> /*all*/) {
        source.remove<Badge<Bit>...>(entity);
        (((set >> Bit & 1U) != 0 ? static_cast<void>(source.add<Badge<Bit>>(entity)) : void()), ...);
        return entity;
    }

    Result<void> send(std::uint64_t limit_bytes) {
        const std::string delta = encode_delta(receiver.state(), *sender.capture(source));
        return receiver.apply(target, assets, delta, {.limit_memory_bytes = limit_bytes});
    }

    Schema schema = badge_schema(bits);
    QuietAssets assets;
    World source;
    World target;
    Replicator sender{schema};
    Replicator receiver{schema};
};

TEST_F(ManyArchetypes, CountTowardsTheLimitOfMemory) {
    constexpr std::uint64_t limit_bytes = 1'500'000;
    std::vector<Entity> entities;
    entities.reserve(1024);
    for (unsigned set = 0; set < 1024; ++set) entities.push_back(wear(source.spawn(), set, bits));
    const auto paste = [&] {
        const std::string copy = *encode_entities(source, schema, entities);
        return decode_entities(target, schema, assets, copy, {.limit_memory_bytes = limit_bytes});
    };
    EXPECT_THAT(failure(paste()), testing::HasSubstr("limit_memory_bytes"));
    EXPECT_THAT(failure(send(limit_bytes)), testing::HasSubstr("limit_memory_bytes"));
    EXPECT_EQ(target.size(), 0U);

    // As many components, in one combination.
    for (const Entity entity : entities) wear(entity, 31, bits);
    EXPECT_EQ(failure(paste()), "");
    EXPECT_EQ(failure(send(limit_bytes)), "");
}

TEST_F(ManyArchetypes, CannotPileUpThroughSmallDeltas) {
    constexpr std::uint64_t limit_bytes = 100'000;
    const Entity entity = source.spawn();
    for (unsigned step = 0; step < 200; ++step) {
        wear(entity, step % 8, bits);
        ASSERT_EQ(failure(send(limit_bytes)), "");
    }
    Result<void> applied;
    for (unsigned set = 0; set < 1024 && applied; ++set) {
        wear(entity, set, bits);
        applied = send(limit_bytes);
    }
    EXPECT_THAT(failure(applied), testing::HasSubstr("combinations of components"));
    source.despawn(entity);
    EXPECT_EQ(failure(send(limit_bytes)), "");
}

}  // namespace
}  // namespace caravan
