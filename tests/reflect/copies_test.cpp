#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "caravan_helpers.hpp"
#include "core/files.hpp"

namespace caravan {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Copies : public testing::Test {
protected:
    Copies() { target.despawn(target.spawn()); }

    [[nodiscard]] std::string copy_of(const std::vector<Entity>& entities,
                                      const EncodeEntitiesOptions& options = {}) const {
        return *encode_entities(source, schema, entities, options);
    }

    /// The error, after checking that nothing has changed.
    Error refusal(const std::string& text, const DecodeEntitiesOptions& options = {}) {
        const std::string before = exact_dump(target, schema);
        const Result<DecodedEntities> pasted = decode_entities(target, schema, assets, text, options);
        EXPECT_EQ(exact_dump(target, schema), before);
        EXPECT_FALSE(pasted) << text;
        return pasted ? Error{} : pasted.error();
    }

    static std::string handwritten(const std::string& lines) {
        return "{\"kitloft\":\"entities\",\"format\":1}\n{\"entities\":[\"1v1\",\"2v1\"]}\n" + lines +
               "\n{\"end\":\"unchecked\"}";
    }

    Schema schema = caravan_schema();
    QuietAssets assets;
    World source;
    World target;
    Party party = spawn_party(source, assets);
};

TEST_F(Copies, ASubtreeArrivesWholeBesideTheWorldsOwnEntities) {
    const Entity own = target.spawn(Spot{7, 7});
    const DecodedEntities pasted = *decode_entities(target, schema, assets, copy_of({party.wagon}));
    EXPECT_EQ(pasted.originals, party.tree());
    EXPECT_EQ(dump_of(target, schema, pasted.entities), dump_of(source, schema, party.tree()));
    EXPECT_EQ(target.size(), 4U);
    EXPECT_EQ(target.get<Spot>(own).x, 7);
    EXPECT_TRUE(pasted.unknown_types.empty());
}

TEST_F(Copies, WhatLeadsOutsideIsNullUnlessItIsMapped) {
    source.set_parent(party.wagon, party.stranger);
    const std::string text = copy_of({party.wagon});

    const std::vector<Entity> alone = decode_entities(target, schema, assets, text)->entities;
    EXPECT_EQ(target.get<Wagon>(alone[0]).crates.at(1).owner, Entity{});
    EXPECT_EQ(target.parent(alone[0]), Entity{});
    EXPECT_EQ(target.targets<Owes>(alone[1]).size(), 1U);

    const std::vector<Entity> beside =
        decode_entities(source, schema, assets, text, {.outside = [](Entity same) { return same; }})->entities;
    EXPECT_EQ(source.get<Wagon>(beside[0]).crates.at(1).owner, party.stranger);
    EXPECT_EQ(source.get<Wagon>(beside[0]).driver, beside[1]);
    EXPECT_THAT(source.children(party.stranger), ElementsAre(party.wagon, beside[0]));
    EXPECT_EQ(source.find_relation<Owes>(beside[1], party.stranger)->coins, 5);
}

TEST_F(Copies, AnySetKeepsTheOrderGivenAndTheOrderOfChildren) {
    const std::vector<Entity> set{party.horse, party.stranger, party.wagon, party.rider};
    std::vector<Entity> given = set;
    given.push_back(party.horse);
    const DecodedEntities pasted = *decode_entities(target, schema, assets, copy_of(given));
    EXPECT_EQ(pasted.originals, set);
    EXPECT_EQ(dump_of(target, schema, pasted.entities), dump_of(source, schema, set));

    EXPECT_EQ(decode_entities(target, schema, assets, copy_of({party.wagon}, {.descendants = false}))->entities.size(),
              1U);
    EXPECT_TRUE(decode_entities(target, schema, assets, copy_of({}))->entities.empty());
}

TEST_F(Copies, ALongChainAndAWideFamilyArrive) {
    const Entity root = source.spawn();
    Entity last = root;
    for (int i = 0; i < 2500; ++i) {
        source.set_parent(source.spawn(Tired{i}), root);
        const Entity link = source.spawn();
        source.set_parent(link, std::exchange(last, link));
    }
    const DecodedEntities pasted = *decode_entities(target, schema, assets, copy_of({root}));
    EXPECT_EQ(pasted.entities.size(), 5001U);
    EXPECT_EQ(dump_of(target, schema, pasted.entities), dump_of(source, schema, pasted.originals));
}

TEST_F(Copies, ObserversSeeEveryComponentAndMappedReferences) {
    std::vector<std::string> seen;
    target.on_add<Spot>(
        [&](Entity entity) { seen.emplace_back(target.has<Leader>(entity) ? "leader's spot" : "spot"); });
    target.on_add<Rider>(
        [&](Entity, Rider& rider) { seen.push_back(std::to_string(target.get<Tired>(rider.mount).hours)); });
    target.on_replace<Spot>([&](Entity) { seen.emplace_back("replaced"); });
    ASSERT_EQ(failure(decode_entities(target, schema, assets, copy_of({party.wagon}))), "");
    EXPECT_THAT(seen, ElementsAre("leader's spot", "3", "spot"));
}

TEST_F(Copies, AnObserverMayDespawnWhatIsArriving) {
    target.on_add<Wagon>([&](Entity) { target.clear(); });
    EXPECT_EQ(decode_entities(target, schema, assets, copy_of({party.wagon}))->entities.size(), 3U);
    EXPECT_EQ(target.size(), 0U);
}

TEST_F(Copies, ARequiredComponentStaysRemovedButANewlyRequiredOneIsAdded) {
    source.remove<Spot>(party.rider);
    const std::string text = copy_of({party.rider});
    EXPECT_FALSE(target.has<Spot>(decode_entities(target, schema, assets, text)->entities.at(0)));
    const std::string older = reflect_test::edited(text, R"(,"needs":["Spot"])", "");
    EXPECT_TRUE(target.has<Spot>(decode_entities(target, schema, assets, older)->entities.at(0)));
}

TEST_F(Copies, ALaterVersionOfTheGameRenamesMigratesAndReportsWhatItLacks) {
    struct Fatigue {
        int minutes = 0;
    };
    struct Debt {
        int pennies = 0;
    };
    Schema later = Schema::make_empty();
    later.component<Fatigue>("Fatigue")
        .was("Tired")
        .field("minutes", &Fatigue::minutes)
        .migrate(2, [](SavedFields& old, Fatigue& now) {
            const Result<void> read = old.read("hours", now.minutes);
            now.minutes *= 60;
            return read;
        });
    later.relation<Debt>("Debt").was("Owes").field("pennies", &Debt::pennies, {.was = {"coins"}});

    const DecodedEntities pasted = *decode_entities(target, later, assets, copy_of({party.wagon}));
    EXPECT_EQ(target.get<Fatigue>(pasted.entities.at(2)).minutes, 180);
    EXPECT_EQ(target.find_relation<Debt>(pasted.entities[0], pasted.entities[2])->pennies, 4);
    EXPECT_THAT(pasted.unknown_types, ElementsAre("Leader", "Rider", "Spot", "Wagon", "Follows", "TiedTo"));
}

TEST_F(Copies, TheFrozenFileOfFormatOneStillOpens) {
    const std::string frozen =
        *detail::read_whole_file(KITLOFT_SOURCE_DIR "/tests/fuzz/seeds/copy/party.txt", 1U << 20U);
    const DecodedEntities pasted = *decode_entities(target, schema, assets, frozen);
    EXPECT_EQ(dump_of(target, schema, pasted.entities), dump_of(source, schema, party.tree()));
}

TEST_F(Copies, ANewerFormatOrVersionIsRefused) {
    const std::string text = copy_of({party.wagon});
    EXPECT_EQ(refusal(reflect_test::edited(text, R"("format":1)", R"("format":2)")).code, ErrorCode::unsupported);
    EXPECT_EQ(refusal(reflect_test::edited(text, R"("version":1)", R"("version":2)")).code, ErrorCode::unsupported);
    EXPECT_THAT(refusal(*encode_world(target, schema)).message, HasSubstr("not a copy of entities"));
}

TEST_F(Copies, OnlyAnUndescribedTypeOfAChosenEntityIsAnError) {
    struct Secret {};
    source.add<Secret>(party.stranger);
    source.relate<Secret>(party.stranger, party.wagon);
    const std::vector<Entity> wagon{party.wagon};
    EXPECT_EQ(failure(encode_entities(source, schema, wagon)), "");

    source.relate<Secret>(party.horse, party.wagon);
    EXPECT_THAT(failure(encode_entities(source, schema, wagon)), HasSubstr("Call relation<"));
    source.add<Secret>(party.rider);
    EXPECT_THAT(failure(encode_entities(source, schema, wagon)), HasSubstr(to_string(party.rider) + ": the component"));
    EXPECT_EQ(failure(encode_entities(source, schema, wagon, {.skip_undescribed = true})), "");
    schema.skip<Secret>();
    EXPECT_EQ(failure(encode_entities(source, schema, wagon)), "");

    source.despawn(party.wagon);
    EXPECT_EQ(encode_entities(source, schema, wagon).error().code, ErrorCode::not_found);
}

TEST_F(Copies, EveryPrefixAndEveryFlippedByteIsRefused) {
    const std::string text = copy_of({party.wagon});
    for (std::size_t at = 0; at < text.size(); ++at) {
        EXPECT_NE(refusal(text.substr(0, at)).message, "");
        std::string flipped = text;
        flipped[at] = static_cast<char>(flipped[at] ^ (1 << at % 8));
        EXPECT_NE(refusal(flipped).message, "");
    }
}

TEST_F(Copies, WhatNoWorldCouldHoldIsRefusedWithItsLine) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"({"entities":["2v1"]})", "line 3: it is damaged: entity 2v1 is listed twice"},
        {R"({"entities":["0v1"]})", "expected an entity"},
        {R"({"disabled":["3v1"]})", "no earlier line lists entity 3v1"},
        {R"({"parent":"1v1"})", "lacks its list"},
        {R"({"parent":"1v1","children":["2v1","2v1"]})", "is a child twice"},
        {R"({"parent":"1v1","children":["2v1"]}|{"parent":"2v1","children":["1v1"]})", "form a cycle"},
        {R"(["1v1",{}])", "is not a row"},
        {R"({"component":"Spot"})", "lacks its name or version"},
        {R"({"component":"Spot","version":1}|{"component":"Spot","version":1})", "has Spot twice"},
        {R"({"component":"Spot","version":1}|["1v1",{}]|["1v1",{}])", "more than one Spot"},
        {R"({"component":"Spot","version":1}|["2v1",{"x":"far"}])", "line 4: entity 2v1: Spot.x: expected a number"},
        {R"({"relation":"Owes","version":1}|["1v1","2v1",{}]|["1v1","2v1",{}])", "more than one Owes"},
        {R"({"relation":"Follows","version":1}|["1v1","2v1",{}]|["1v1","1v1",{}])", "more than one Follows"},
    };
    for (auto [lines, message] : cases) {
        std::ranges::replace(lines, '|', '\n');
        EXPECT_THAT(refusal(handwritten(lines)).message, HasSubstr(message));
    }
}

TEST_F(Copies, AMessageHasNoControlCharacterOfTheInput) {
    struct Motto {};
    schema.text<Motto>([](const Motto&) { return std::string{}; },
                       [](std::string_view text, Motto&) -> Result<void> { return Error{std::string{text}}; });
    schema.component<Motto>("Motto");
    const Error error = refusal(handwritten("{\"component\":\"Motto\",\"version\":1}\n[\"1v1\",\"\\u001b[2J\"]"));
    EXPECT_THAT(error.message, HasSubstr("\\x1b[2J"));
}

TEST_F(Copies, EachAssetCountsOnceTowardsTheLimitOfMemory) {
    const auto wagons_with = [this](std::size_t banners) {
        std::vector<Entity> wagons(100);
        for (std::size_t i = 0; i < wagons.size(); ++i) {
            wagons[i] = source.spawn(Wagon{.banner = assets.load<Banner>(std::to_string(i % banners) + ".png")});
        }
        return copy_of(wagons);
    };
    const DecodeEntitiesOptions options{.limit_memory_bytes = 100 * (sizeof(Wagon) + 800)};
    EXPECT_EQ(refusal(wagons_with(100), options).code, ErrorCode::over_limit);
    EXPECT_EQ(failure(decode_entities(target, schema, assets, wagons_with(1), options)), "");
}

TEST_F(Copies, ManySettingsOfOnePathCountTowardsTheLimitOfMemory) {
    const auto wagons_with = [this](int sizes) {
        std::vector<Entity> wagons;
        wagons.reserve(600);
        for (int i = 0; i < 600; ++i) {
            const Handle<Banner> banner = assets.load<Banner>("a.png", {.settings = BannerSettings{i % sizes}});
            wagons.push_back(source.spawn(Wagon{.banner = banner}));
        }
        return copy_of(wagons);
    };
    const DecodeEntitiesOptions options{.limit_memory_bytes = 2'000'000};
    const std::string many = wagons_with(600);
    const Error error = refusal(many, options);
    EXPECT_EQ(error.code, ErrorCode::over_limit);
    EXPECT_THAT(error.message, HasSubstr("different settings"));
    EXPECT_EQ(failure(decode_entities(target, schema, assets, wagons_with(64), options)), "");
    EXPECT_EQ(failure(decode_entities(target, schema, assets, many)), "");
}

TEST_F(Copies, EachLimitIsKeptAndNamed) {
    source.get<Wagon>(party.wagon).crates.resize(2000);
    const std::string text = copy_of({party.wagon});
    const std::vector<std::pair<DecodeEntitiesOptions, std::string>> cases{
        {{.limit_bytes = text.size() - 1}, "limit_bytes"},
        {{.limit_entities = 2}, "limit_entities"},
        {{.limit_memory_bytes = text.size() + 1000 * sizeof(Crate)}, "limit_memory_bytes"}};
    for (const auto& [options, name] : cases) {
        const Error error = refusal(text, options);
        EXPECT_EQ(error.code, ErrorCode::over_limit);
        EXPECT_THAT(error.message, HasSubstr(name));
    }
    EXPECT_EQ(failure(decode_entities(target, schema, assets, text, {.limit_bytes = text.size(), .limit_entities = 3})),
              "");
}

}  // namespace
}  // namespace caravan
