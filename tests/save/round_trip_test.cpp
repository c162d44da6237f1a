#include <algorithm>
#include <bit>
#include <clocale>
#include <limits>
#include <locale>
#include <random>
#include <sstream>

#include <gmock/gmock.h>

#include <kitloft/stage.hpp>

#include "support/temp_folder.hpp"
#include "village.hpp"

namespace save_test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class Saving : public testing::Test {
protected:
    World reloaded(const World& from) {
        World to;
        EXPECT_EQ(failure(decode_world(to, schema, assets, encoded(from, schema))), "");
        return to;
    }

    TestAssets assets;
    Schema schema = village_schema();
    World world;
};

/// Makes the same changes to any two worlds that have the same ids and visiting order.
class RandomPlay {
public:
    RandomPlay(std::uint64_t seed, const Schema& schema, Assets& assets)
        : random_(seed), schema_(schema), assets_(assets) {}

    void play(World& world, int moves) {
        for (int move = 0; move < moves; ++move) {
            living_.assign(1, Entity{});
            world.each([this](Entity entity) { living_.push_back(entity); });
            const Entity entity = any_entity();
            const Description& component = *schema_.components()[below(schema_.components().size())];
            const Description& resource = *schema_.resources()[below(schema_.resources().size())];
            switch (below(12)) {
                case 0:
                case 1:
                case 2:
                    world.spawn();
                    break;
                case 3:
                    world.despawn(entity);
                    break;
                case 4:
                    world.set_parent(entity, any_entity());
                    break;
                case 5:
                    component.remove(world, entity);
                    break;
                case 6:
                    below(2) == 0 ? resource.add(world, {}, made(resource)) : resource.remove(world, {});
                    break;
                case 7:
                    world.add(entity, Stunned{move});
                    break;
                default:
                    component.add(world, entity, made(component));
            }
        }
    }

private:
    std::size_t below(std::size_t end) { return static_cast<std::size_t>(random_() % end); }
    Entity any_entity() { return living_[below(living_.size())]; }

    OwnedValue made(const Description& description) {
        OwnedValue value = description.make();
        fill(value.edit());
        return value;
    }

    void fill_number(ValueRef value) {
        if (auto* single = value.as<float>()) {
            *single = std::bit_cast<float>(static_cast<std::uint32_t>(random_()));
        } else {
            *value.as<double>() = std::bit_cast<double>(random_());
        }
    }

    void fill_whole(ValueRef value) {
        auto number = static_cast<std::int64_t>(random_()) >> below(64);
        while (!value.set_integer(number) && !value.set_unsigned_integer(static_cast<std::uint64_t>(number)))
            number /= 2;
    }

    void fill(ValueRef value) {
        switch (value.kind()) {
            case ValueKind::boolean:
                return value.set_boolean(below(2) == 0);
            case ValueKind::integer:
            case ValueKind::unsigned_integer:
            case ValueKind::enumeration:
                return fill_whole(value);
            case ValueKind::number:
                return fill_number(value);
            case ValueKind::color:
                return value.set_color(std::bit_cast<Color>(static_cast<std::uint32_t>(random_())));
            case ValueKind::entity:
                return value.set_entity(below(4) == 0 ? Entity::from_bits(random_()) : any_entity());
            case ValueKind::asset:
                if (below(3) != 0) value.load_asset(assets_, below(2) == 0 ? "hero.png" : "not/there \xff.png");
                return;
            case ValueKind::text: {
                std::string text(below(6), ' ');
                const std::size_t range = below(2) == 0 ? 128 : 256;
                for (char& letter : text) letter = static_cast<char>(below(range));
                if (auto* plain = value.as<std::string>()) *plain = text;
                return;
            }
            default:
                if (value.resizable()) value.resize(below(value.kind() == ValueKind::optional ? 2 : 4));
                for (std::size_t i = 0; i < value.size(); ++i) fill(value.at(i));
        }
    }

    std::mt19937_64 random_;
    const Schema& schema_;
    Assets& assets_;
    std::vector<Entity> living_;
};

TEST_F(Saving, AnyWorldComesBackTheSameAndGoesOnTheSame) {
    for (std::uint64_t seed = 1; seed <= 30; ++seed) {
        SCOPED_TRACE(seed);
        World first;
        RandomPlay{seed, schema, assets}.play(first, 150);
        const std::string save = encoded(first, schema);

        World second;
        RandomPlay{seed + 1000, schema, assets}.play(second, 40);
        ASSERT_EQ(failure(decode_world(second, schema, assets, save)), "");
        ASSERT_EQ(portrait(second, schema), portrait(first, schema));
        ASSERT_EQ(encoded(second, schema), save);

        for (World* played : {&first, &second}) RandomPlay{seed + 2000, schema, assets}.play(*played, 80);
        ASSERT_EQ(portrait(second, schema), portrait(first, schema));
    }
}

TEST_F(Saving, AFileIsWrittenIntoANewFolderAndReplacesTheOldOne) {
    const support::TempFolder folder;
    const std::string path = folder.text_path("sauvegardes/été.save");
    EXPECT_EQ(load_world(world, schema, assets, path).error().code, ErrorCode::not_found);
    ASSERT_EQ(failure(save_world(world, schema, path)), "");
    const World saved = village(assets);
    ASSERT_EQ(failure(save_world(saved, schema, path)), "");
    ASSERT_EQ(failure(load_world(world, schema, assets, path)), "");
    EXPECT_EQ(portrait(world, schema), portrait(saved, schema));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{folder.path("sauvegardes")}, {}), 1);
}

TEST_F(Saving, NumbersAtTheEdgesLoseNothing) {
    using Single = std::numeric_limits<float>;
    using Twice = std::numeric_limits<double>;
    for (const float single : {-0.0F, 7.038531e-26F, -7.038531e-26F, 16777216.0F, 1.2345679e19F, Single::max(),
                               Single::lowest(), Single::denorm_min(), Single::infinity(), Single::quiet_NaN()}) {
        world.spawn(Oddments{.single = single});
    }
    for (const double twice : {-0.0, 0x1p63, 0x1p64, -0x1p63, 123456789012345678901.0, Twice::max(),
                               Twice::denorm_min(), -Twice::infinity(), Twice::quiet_NaN()}) {
        world.spawn(Oddments{.least = INT64_MAX, .most = (1ULL << 53U) + 1, .twice = twice});
    }
    EXPECT_EQ(portrait(reloaded(world), schema), portrait(world, schema));
}

TEST_F(Saving, TextOfAnyBytesLosesNothing) {
    using namespace std::string_literals;
    for (const std::string& text : {"a\0b\r\n\x1f\x7f\\\""s, "\xed\xa0\x80"s, "\xc0\x80"s, "\xf4\x90\x80\x80"s,
                                    "\xe2\x82"s, "\xef\xbb\xbf\xf0\x9f\x8d\x8e\xef\xbf\xbf"s, "nan"s, "%s%n"s}) {
        world.spawn(EntityName{text});
    }
    EXPECT_EQ(portrait(reloaded(world), schema), portrait(world, schema));
}

TEST_F(Saving, ACommaDecimalLocaleChangesNothing) {
    struct Commas : std::numpunct<char> {
        [[nodiscard]] char do_decimal_point() const override { return ','; }
        [[nodiscard]] std::string do_grouping() const override { return "\1"; }
    };
    world = village(assets);
    const std::string plain = encoded(world, schema);
    const std::locale before = std::locale::global({std::locale::classic(), new Commas});
    std::setlocale(LC_NUMERIC, "de_DE.UTF-8");  // Where the system has it.
    const std::string again = encoded(reloaded(world), schema);
    std::locale::global(before);
    EXPECT_EQ(again, plain);
}

TEST_F(Saving, AHundredThousandEntitiesInOneChainComeBack) {
    std::vector<Entity> chain(100'000);
    world.spawn_many(std::span{chain}, Chief{});
    for (std::size_t i = 1; i < chain.size(); ++i) world.set_parent(chain[i - 1], chain[i]);
    const World loaded = reloaded(world);
    EXPECT_EQ(loaded.query<const Chief>().count(), chain.size());
    for (std::size_t i = 1; i < chain.size(); ++i) ASSERT_EQ(loaded.parent(chain[i - 1]), chain[i]);
}

TEST_F(Saving, LongListsOfChildrenAndOfFreeSlotsKeepTheirOrder) {
    std::vector<Entity> many(5000);
    world.spawn_many(std::span{many}, Chief{});
    std::ranges::shuffle(many, std::mt19937{3});
    for (std::size_t i = 1; i < many.size(); i += 2) world.set_parent(many[i], many[0]);
    for (std::size_t i = 2; i < many.size(); i += 2) world.despawn(many[i]);
    World loaded = reloaded(world);
    EXPECT_EQ(loaded.children(many[0]), world.children(many[0]));
    for (int i = 0; i < 2600; ++i) ASSERT_EQ(loaded.spawn(), world.spawn());
}

TEST_F(Saving, ARetiredSlotStaysRetired) {
    world.spawn();
    detail::store_of(world).records[1].generation = UINT32_MAX;
    world.despawn(detail::make_entity(1, UINT32_MAX));
    EXPECT_EQ(reloaded(world).spawn().index(), 2U);
}

TEST_F(Saving, SpritesKeepTheirDrawOrderAndNewOnesGoOnTop) {
    const Entity second = world.spawn(Chief{});
    const Entity first = world.spawn(Sprite{});
    world.add(second, Sprite{});
    World loaded = reloaded(world);
    const Entity third = loaded.spawn(Sprite{});
    const auto order = [&](Entity entity) { return loaded.get<detail::DrawOrder>(entity).number; };
    EXPECT_THAT((std::array{order(first), order(second), order(third)}), ElementsAre(1, 2, 3));
}

TEST_F(Saving, WorldTransformsAreReadyAndACameraGoesOnEasing) {
    const Entity ship = world.spawn(Transform{.position = {100, 0}});
    const Entity pilot = world.spawn(Transform{.position = {5, 0}});
    world.set_parent(pilot, ship);
    const Entity camera = world.spawn(Camera{.follow = pilot, .follow_seconds = 0.5F});
    const auto step = [ship](World& stepped) {
        begin_step(stepped);
        stepped.get<Transform>(ship).position.x += 10;
        end_step(stepped, 0.1F);
    };
    step(world);
    step(world);
    World loaded = reloaded(world);
    EXPECT_EQ(loaded.get<WorldTransform>(pilot).position().x, 125);
    step(world);
    step(loaded);
    EXPECT_EQ(loaded.get<Transform>(camera), world.get<Transform>(camera));
    EXPECT_LT(loaded.get<Transform>(camera).position.x, 135);
}

TEST_F(Saving, LoadingIsARestoreToObserversQueriesAndEvents) {
    const std::string save = encoded(village(assets), schema);
    world.spawn(Health{});
    std::vector<std::string> calls;
    world.on_add<Health>([&](Entity) { calls.emplace_back("add"); });
    world.on_remove<Health>([&](Entity) { calls.emplace_back("remove"); });
    world.on_restore([&](World& whole) { calls.push_back(std::to_string(whole.get_resource<Score>().coins)); });
    const auto hurt = world.query<const Health>().changed<Health>();
    const auto stunned = world.query<const Stunned>().changed<Stunned>();
    hurt.each([](const Health&) {});
    stunned.each([](const Stunned&) {});
    auto reader = world.event_reader<Chief>();
    world.send(Chief{});
    const Score* score = &world.set_resource(Score{});
    world.set_resource(Mood::angry);

    ASSERT_EQ(failure(decode_world(world, schema, assets, save)), "");
    reader.each([&](const Chief&) { calls.emplace_back("event"); });
    EXPECT_THAT(calls, ElementsAre("42"));
    EXPECT_EQ(hurt.count(), 2U);
    EXPECT_EQ(stunned.count(), 1U);
    EXPECT_EQ(world.find_resource<Score>(), score);
    EXPECT_EQ(world.get_resource<Mood>(), Mood::angry);
}

struct PathCache {
    int owner = 0;
    static void on_added(World& /*world*/, Entity entity, PathCache& cache) {
        cache.owner = static_cast<int>(entity.index());
    }
};

struct Walker {
    using required = Requires<PathCache>;
};

TEST_F(Saving, AComponentMustBeDescribedOrSkipped) {
    schema.component<Walker>("Walker");
    const Entity walker = world.spawn(Walker{});
    world.get<PathCache>(walker).owner = 99;
    EXPECT_THAT(failure(encode_world(world, schema)),
                AllOf(HasSubstr("PathCache is not described"), HasSubstr("skip<")));
    EXPECT_TRUE(encode_world(world, schema, {.skip_undescribed = true}));

    schema.skip<PathCache>();
    EXPECT_EQ(reloaded(world).get<PathCache>(walker).owner, 1);
}

TEST_F(Saving, WhatSnapshotsSkipIsSkipped) {
    const Entity entity = world.spawn(PathCache{}, Chief{});
    world.snapshot_skips<PathCache>();
    EXPECT_THAT(reloaded(world).component_types(entity), ElementsAre(type_id<Chief>()));
}

TEST_F(Saving, BehavioursAreNotSavedAndEndWithALoad) {
    struct Guard : Behaviour {};
    const std::string save = encoded(village(assets), schema);
    Stage stage{world};
    stage.create<Guard>();
    EXPECT_THAT(failure(encode_world(world, schema)), HasSubstr("snapshots_skip_behaviours"));
    ASSERT_EQ(failure(decode_world(world, schema, assets, save)), "");
    EXPECT_EQ(stage.size(), 0U);
}

TEST_F(Saving, AStructThatWasNeverDescribedIsRefusedEvenInAnEmptyList) {
    Schema partial;
    partial.component<Bag>("Bag").field("items", &Bag::items);
    world.spawn(Bag{});
    EXPECT_THAT(failure(encode_world(world, partial)),
                AllOf(HasSubstr("Bag has a field"), HasSubstr("record<save_test::Item>")));
}

TEST_F(Saving, SettingsThatWereNeverDescribedAreRefused) {
    world.spawn(Bag{.items = {{.icon = assets.load<Image>("apple.png", {.settings = FontSettings{.size = 3}})}}});
    EXPECT_THAT(failure(encode_world(world, schema)),
                AllOf(HasSubstr("entity 1v1: Bag.items[0].icon: \"apple.png\""), HasSubstr("FontSettings>()")));
}

struct Branch {
    std::vector<Branch> twigs{};
};

TEST_F(Saving, NestingThatCouldNotBeLoadedIsNotSaved) {
    schema.component<Branch>("Branch").field("twigs", &Branch::twigs);
    Branch* tip = &world.get<Branch>(world.spawn(Branch{}));
    for (int depth = 0; depth < 49; ++depth) tip = &tip->twigs.emplace_back();
    EXPECT_EQ(portrait(reloaded(world), schema), portrait(world, schema));
    tip->twigs.emplace_back();
    EXPECT_EQ(encode_world(world, schema).error().code, ErrorCode::over_limit);
}

TEST_F(Saving, ARandomEngineStoredAsTextGoesOnWithTheSameNumbers) {
    struct Dice {
        std::mt19937 engine{7};
    };
    schema.resource<Dice>("Dice").field("engine", &Dice::engine);
    schema.text<std::mt19937>([](const std::mt19937& engine) { return (std::ostringstream{} << engine).str(); },
                              [](std::string_view text, std::mt19937& engine) -> Result<void> {
                                  if (std::istringstream{std::string{text}} >> engine) return {};
                                  return Error{"this is no engine."};
                              });
    world.set_resource(Dice{}).engine.discard(1000);
    EXPECT_EQ(reloaded(world).get_resource<Dice>().engine, world.get_resource<Dice>().engine);
    EXPECT_THAT(
        failure(decode_world(world, schema, assets, edited(encoded(world, schema), R"("engine":")", R"("engine":"x)"))),
        HasSubstr("Dice.engine: this is no engine."));
}

}  // namespace
}  // namespace save_test
