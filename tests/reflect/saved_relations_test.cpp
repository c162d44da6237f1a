// Relations and disabled entities in schemas and saved games.

#include <random>

#include <gmock/gmock.h>

#include "fuzz_saved_game.hpp"
#include "village.hpp"

namespace reflect_test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

struct Owes {
    int coins = 0;
    Entity witness{};
};
struct AimsAt {
    static constexpr auto targets = Targets::one;
};
struct CarriedBy {
    static constexpr auto when_target_goes = WhenTargetGoes::despawn;
};
struct Debt {
    double crowns = 0;
};

Schema relation_schema() {
    Schema schema = village_schema();
    schema.relation<Owes>("Owes").field("coins", &Owes::coins).field("witness", &Owes::witness);
    schema.relation<AimsAt>("AimsAt");
    schema.relation<CarriedBy>("CarriedBy");
    schema.relation<Health>("Health");
    return schema;
}

std::vector<Entity> listed(RelatedEntities entities) {
    return {entities.begin(), entities.end()};
}

/// Every order that a game can see, made without the code that writes files.
std::string relation_dump(const World& world) {
    std::string text;
    world.query<>().include_disabled().each([&](Entity entity) {
        text +=
            "\n" + to_string(entity) + (world.enabled(entity) ? "+" : "-") + (world.enabled_self(entity) ? "+" : "-");
        for (const TypeId type : world.relation_types(entity)) {
            text.append(" ").append(type.name());
            for (const Entity target : world.targets(entity, type)) text += " >" + to_string(target);
            for (const Entity source : world.sources(entity, type)) text += " <" + to_string(source);
        }
    });
    world.each_relation([&](Entity from, Entity to, const Owes& owes) {
        text += "\n" + to_string(from) + to_string(to) + std::to_string(owes.coins) + to_string(owes.witness);
    });
    return text;
}

class SavedRelations : public testing::Test {
protected:
    SavedRelations() {
        world.relate(cid, bob, Owes{1});
        world.relate(ada, cid, Owes{2, bob});
        world.relate(ada, bob, Owes{3});
        world.relate<AimsAt>(bob, bob);
        world.relate<CarriedBy>(bag, ada);
        world.relate(ada, bob, Health{4, 5});
        world.set_parent(bag, cid);
        world.set_enabled(cid, false);
    }

    std::string load(std::string_view save, const Schema& with, const LoadWorldOptions& options = {}) {
        return failure(decode_world(loaded, with, assets, save, options));
    }

    TestAssets assets;
    Schema schema = relation_schema();
    World world;
    World loaded;
    Entity ada = world.spawn(Health{7, 8});
    Entity bob = world.spawn(Health{});
    Entity cid = world.spawn(Health{}, Stunned{2});
    Entity bag = world.spawn();
};

TEST_F(SavedRelations, ADescriptionWorksOnARelationOrOnAComponentButNeverBoth) {
    const Description& relation = *schema.find_relation("Health");
    const Description& component = *schema.find_component("Health");
    EXPECT_EQ(schema.find_relation(type_id<Health>()), &relation);
    EXPECT_EQ(schema.relations().size(), 4U);
    EXPECT_EQ(schema.find_relation("Chief"), nullptr);
    EXPECT_FALSE(relation.find(world, ada) || relation.remove(world, ada) || component.find(world, ada, bob));
    EXPECT_EQ(relation.find(world, ada, bob).find("points").integer(), 4);

    ASSERT_TRUE(relation.relate(world, bob, ada));
    ASSERT_TRUE(relation.edit(world, bob, ada).find("points").set_integer(6));
    EXPECT_EQ(world.find_relation<Health>(bob, ada)->points, 6);
    EXPECT_FALSE(relation.relate(world, bob, Entity{}));
}

TEST_F(SavedRelations, FormatTwoIsStillReadAndWrittenToTheByte) {
    const std::string frozen = frozen_file("relations.format2.save");
    EXPECT_EQ(encoded(world, schema), frozen);
    ASSERT_EQ(load(frozen, schema), "");
    EXPECT_EQ(relation_dump(loaded), relation_dump(world));
    EXPECT_THAT(listed(loaded.targets<Owes>(ada)), ElementsAre(cid, bob));
    EXPECT_THAT(listed(loaded.sources<Owes>(bob)), ElementsAre(cid, ada));
    EXPECT_EQ(loaded.find_relation<Health>(ada, bob)->most, 5);
    EXPECT_TRUE(loaded.enabled_self(bag) && !loaded.enabled(bag));
    loaded.despawn(ada);
    EXPECT_FALSE(loaded.alive(bag));
}

TEST_F(SavedRelations, AWorldThatHasNoneLeftIsSavedInFormatOne) {
    World plain;
    const Entity only = plain.spawn(Health{});
    const std::string before = encoded(plain, schema);
    EXPECT_THAT(before, HasSubstr(R"("format":1,)"));
    plain.relate<AimsAt>(only, only);
    EXPECT_THAT(encoded(plain, schema), HasSubstr(R"("format":2,)"));
    plain.unrelate<AimsAt>(only, only);
    EXPECT_EQ(encoded(plain, schema), before);
    plain.set_enabled(only, false);
    EXPECT_THAT(encoded(plain, schema), HasSubstr(R"("format":2,)"));
    plain.set_enabled(only, true);
    EXPECT_THAT(encoded(plain, schema), HasSubstr(R"("format":1,)"));

    ASSERT_EQ(load(encoded(world, schema), schema), "");
    ASSERT_EQ(load(before, schema), "");
    EXPECT_EQ(relation_dump(loaded), relation_dump(plain));
}

TEST_F(SavedRelations, APoolThatIsAllInUseAtTheSaveIsLaterVisitedInTheSameOrder) {
    World pool;
    const Entity bullet = pool.spawn();
    pool.set_enabled(bullet, false);
    pool.set_enabled(bullet, true);
    pool.spawn(Health{});
    const std::string save = encoded(pool, schema);
    EXPECT_THAT(save, HasSubstr(R"("format":1,)"));
    ASSERT_EQ(load(save, schema), "");

    pool.set_enabled(bullet, false);
    loaded.set_enabled(bullet, false);
    EXPECT_EQ(relation_dump(loaded), relation_dump(pool));
}

TEST_F(SavedRelations, AnyWorldComesBackInTheSameOrderAndContinuesTheSame) {
    const auto play = [](World& in, unsigned seed) {
        std::mt19937 random{seed};
        for (int move = 0; move < 300; ++move) {
            const Entity a = in.at_index(static_cast<std::uint32_t>(2 + random() % 20));
            const Entity b = in.at_index(static_cast<std::uint32_t>(2 + random() % 20));
            const auto choice = random() % 12;
            if (choice < 2) in.spawn();
            if (choice == 2 && random() % 2 == 0) in.despawn(a);
            if (choice == 3) in.set_parent(a, b);
            if (choice == 4) in.set_enabled(a, random() % 2 == 0);
            if (choice == 5) in.has<Health>(a) ? in.remove<Health>(a) : in.add<Health>(a);
            if (choice == 6) in.relate<AimsAt>(a, b);
            if (choice == 7) in.unrelate<Owes>(a, in.target<Owes>(a));
            if (choice > 7) in.relate(a, b, Owes{move, a});
        }
    };
    for (unsigned seed = 0; seed < 30; ++seed) {
        World first;
        first.set_enabled(first.spawn(), false);
        play(first, seed);
        ASSERT_EQ(load(encoded(first, schema), schema), "");
        ASSERT_EQ(relation_dump(loaded), relation_dump(first));
        play(first, seed + 100);
        play(loaded, seed + 100);
        ASSERT_EQ(relation_dump(loaded), relation_dump(first)) << seed;
    }
}

TEST_F(SavedRelations, AnUndescribedOneFailsUnlessItIsSkipped) {
    const std::string before = encoded(world, schema);
    world.relate<Debt>(ada, bob);
    EXPECT_THAT(failure(encode_world(world, schema)),
                AllOf(HasSubstr("Debt is not described"), HasSubstr("relation<")));
    EXPECT_EQ(*encode_world(world, schema, {.skip_undescribed = true}), before);
    schema.skip<Debt>();
    EXPECT_EQ(encoded(world, schema), before);

    schema.skip<Owes>();
    ASSERT_EQ(load(before, schema), "");
    EXPECT_TRUE(loaded.targets<Owes>(ada).empty());
    EXPECT_THAT(encoded(loaded, schema), Not(HasSubstr("Owes")));
}

TEST_F(SavedRelations, UnknownOnesAreKeptInOrderUntilEitherEntityGoes) {
    const std::string save = encoded(world, schema);
    ASSERT_EQ(load(save, village_schema()), "");
    EXPECT_EQ(encoded(loaded, village_schema()), save);

    // The disabled entity's components are unknown too.
    const Schema empty = Schema::make_empty();
    ASSERT_EQ(load(save, empty), "");
    loaded.despawn(bob);
    ASSERT_EQ(load(encoded(loaded, empty), schema), "");
    EXPECT_THAT(listed(loaded.targets<Owes>(ada)), ElementsAre(cid));
    EXPECT_EQ(loaded.get<Stunned>(cid).frames, 2);
    EXPECT_FALSE(loaded.enabled(cid));

    ASSERT_EQ(load(save, village_schema(), {.keep_unknown = false}), "");
    EXPECT_TRUE(loaded.relation_types(ada).empty());
}

TEST_F(SavedRelations, OneThatIsDescribedAfterTheLoadIsSavedWithThoseThatWereKept) {
    ASSERT_EQ(load(encoded(world, schema), village_schema()), "");
    loaded.relate(ada, bob, Owes{9});
    loaded.relate<AimsAt>(bob, ada);
    ASSERT_EQ(load(encoded(loaded, schema), schema), "");
    EXPECT_EQ(loaded.find_relation<Owes>(ada, bob)->coins, 9);
    EXPECT_EQ(loaded.find_relation<Owes>(ada, cid)->coins, 2);
    EXPECT_THAT(listed(loaded.targets<AimsAt>(bob)), ElementsAre(ada));
}

TEST_F(SavedRelations, TheyAreRenamedAndMigratedAsComponentsAre) {
    Schema later = village_schema();
    later.relation<Debt>("Debt")
        .was("Owes")
        .field("crowns", &Debt::crowns)
        .migrate(2, [](SavedFields& old, Debt& debt) {
            Result<void> read = old.read("coins", debt.crowns);
            debt.crowns /= 4;
            return read;
        });
    ASSERT_EQ(load(encoded(world, schema), later), "");
    EXPECT_EQ(loaded.find_relation<Debt>(ada, cid)->crowns, 0.5);

    Schema earlier = village_schema();
    earlier.relation<Debt>("Debt");
    EXPECT_THAT(load(encoded(loaded, later), earlier), HasSubstr("Debt was saved as version 2"));
}

TEST_F(SavedRelations, AMistakeIsNamedAndTheWorldIsUntouched) {
    const std::string save = encoded(world, schema);
    ASSERT_EQ(load(save, schema), "");
    const std::vector<std::array<std::string_view, 3>> mistakes{
        {R"("format":2)", R"("format":1)", "format 1 has no relations"},
        {R"(["3v1","2v1",)", R"(["3v1","9v1",)", "not an entity"},
        {R"(["3v1","2v1",)", R"(["3v2","2v1",)", "not an entity"},
        {R"(["3v1","2v1",)", R"(["1v1","2v1",)", "has Owes to 2v1 twice"},
        {R"(["3v1","2v1",)", R"(["3v1",)", "expected two ids and a value"},
        {R"("coins":2)", R"("coins":"2")", "entity 1v1 to 3v1: Owes.coins: expected"},
        {R"("Owes","version":1)", R"("AimsAt","version":1)", "has a second AimsAt"},
        {R"("Owes","version":1)", R"("Owes")", "lacks its name or version"},
        {R"("Owes","version":1,"rows":3)", R"("Owes","version":1,"rows":2000000000)", "more rows than"},
        {R"("Owes","version":1,"rows":3)", R"("Owes","version":1,"rows":2)", "expected the start of a section"},
        {R"("disabled":["3v1"])", R"("disabled":["5v1"])", "not an entity"},
        {R"("disabled":["3v1"])", R"("disabled":true)", "not a list"},
        {R"("enabled":false)", R"("enabled":0)", "not true or false"},
    };
    for (const auto& [right, wrong, message] : mistakes) {
        EXPECT_THAT(load(edited(save, right, wrong), schema), AllOf(StartsWith("line "), HasSubstr(message)));
        EXPECT_EQ(encoded(loaded, schema), save) << wrong;
    }
    for (std::size_t kept = 0; kept < save.size(); ++kept) {
        ASSERT_EQ(try_saved_game(save.substr(0, kept), schema).fault, "") << kept;
    }
    expect_mutations_to_be_harmless(save, schema, village_schema());
}

TEST_F(SavedRelations, TheListOfDisabledEntitiesDecidesWhereAnEditedFileDisagreesWithItself) {
    ASSERT_EQ(load(edited(encoded(world, schema), R"("disabled":["3v1"])", R"("disabled":["1v1"])"), schema), "");
    std::vector<Entity> visited;
    loaded.each([&](Entity entity) { visited.push_back(entity); });
    EXPECT_THAT(visited, testing::UnorderedElementsAre(bob, cid, bag));
}

}  // namespace
}  // namespace reflect_test
