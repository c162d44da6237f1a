#include "scenes/workshop.hpp"

namespace kitloft::scene_test {
namespace {

class MapPrefabs : public Workshop {
protected:
    MapPrefabs() {
        files->write("text/a.txt", "A");
        write("prefabs/goblin", R"("components": {"Transform": {"position": [1, 1], "scale": [2, 2]},
                                   "Health": {"most": 5}, "Link": {}, "Sprite": {"layer": 0}},
                                   "children": [{"id": "hat", "components": {"Sprite": {}}}])");
    }

    Result<Entity> spawn_map(const std::string& objects, const ObjectSpawners& spawners = {}) {
        const std::string path = "maps/" + std::to_string(++maps_) + ".tmx";
        files->write(path, R"(<map width="1" height="1" tilewidth="8" tileheight="8">
            <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="2" columns="2">
            <image source="../t.png" width="16" height="8"/></tileset><objectgroup>)" +
                               objects + "</objectgroup></map>");
        const AssetGroup prefabs = assets.load_folder<Scene>("prefabs");
        const Handle<TileMap> map = assets.load<TileMap>(path);
        assets.wait();
        return spawn_level(world, {.map = map}, prefabs, spawners);
    }

    std::vector<Entity> objects_of(const std::string& objects, const ObjectSpawners& spawners = {}) {
        const Result<Entity> level = spawn_map(objects, spawners);
        EXPECT_TRUE(level) << level.error().message;
        return world.children(*level);
    }

    static std::string goblin(const std::string& properties) {
        return R"(<object id="7" type="Goblin" x="30" y="40"><properties>)" + properties + "</properties></object>";
    }

private:
    Handle<Image> tiles_ = assets.insert("t.png", Image::filled(16, 8));
    int maps_ = 0;
};

TEST_F(MapPrefabs, AClassNamesAPrefabAndItsPropertiesAreOverrides) {
    const std::vector<Entity> made = objects_of(goblin(R"(
        <property name="points" type="int" value="3"/>
        <property name="Health.armour.soak" type="float" value="0.5"/>
        <property name="Link.target" type="object" value="9"/>
        <property name="Note.file" type="file" value="../text/a.txt"/>
        <property name="Note.words" value="12"/>
        <property name="hat/kitloft.Sprite.tint" type="color" value="#80ff0000"/>
        <property name="hat/size" value="[3, 4]"/>
        <property name="hat/blend" value="additive"/>
        <property name="mood" value="for the game itself"/>)") +
                                                R"(<object id="8" type="Scenery"/>
        <object id="9" type="prefabs/goblin.scene.json"><properties><property name="Health" type="class">
        <properties><property name="points" type="int" value="6"/></properties></property></properties></object>)");
    ASSERT_EQ(made.size(), 2U);
    EXPECT_EQ(world.get<Transform>(made[0]), (Transform{.position = {30, 40}, .scale = {2, 2}}));
    EXPECT_THAT(health(made[0]), testing::FieldsAre(3, 5, testing::FieldsAre(1, 0.5F)));
    EXPECT_EQ(world.get<Link>(made[0]).target, made[1]);
    EXPECT_EQ(world.get<Note>(made[0]).file.path(), "text/a.txt");
    EXPECT_THAT(who_holds(world.get<Note>(made[0]).file.id(), assets, schema, {})->asset.first_asked.file_name(),
                HasSubstr("level_test.cpp"));
    EXPECT_EQ(world.get<Note>(made[0]).words, "12");
    const Sprite& hat = world.get<Sprite>(part(made[0], "hat"));
    EXPECT_EQ(hat.tint, (Color{255, 0, 0, 128}));
    EXPECT_EQ(hat.size, (glm::vec2{3, 4}));
    EXPECT_EQ(hat.blend, Blend::additive);
    EXPECT_THAT(health(made[1]), testing::FieldsAre(6, 5, testing::_));
}

TEST_F(MapPrefabs, AnObjectPropertyNamedForARelationMakesOne) {
    bool was_complete = true;
    world.on_relate<AimsAt>([&](Entity, Entity to) { was_complete = was_complete && world.has<Health>(to); });
    const std::vector<Entity> made = objects_of(goblin(R"(
        <property name="Owes.coins" type="int" value="4"/>
        <property name="Owes" type="object" value="9"/>
        <property name="Owes#2" type="list"><item type="object" value="8"/><item type="object" value="7"/></property>
        <property name="Owes#2.witness" type="object" value="9"/>
        <property name="Owes#unset" type="object" value="0"/>
        <property name="Owes#unset.coins" type="int" value="1"/>
        <property name="hat/AimsAt" type="object" value="8"/>)") +
                                                R"(<object id="8" type="Goblin"/><object id="9" type="Goblin"/>)");
    ASSERT_THAT(targets_of<Owes>(made[0]), ElementsAre(made[2], made[1], made[0]));
    EXPECT_THAT(*world.find_relation<Owes>(made[0], made[2]), testing::FieldsAre(4, 30, Entity{}, testing::_));
    EXPECT_THAT(*world.find_relation<Owes>(made[0], made[0]), testing::FieldsAre(1, 30, made[2], testing::_));
    EXPECT_THAT(targets_of<AimsAt>(part(made[0], "hat")), ElementsAre(made[1]));
    EXPECT_TRUE(was_complete);
}

TEST_F(MapPrefabs, ARelationThatDoesNotFitFailsBeforeTheWorldChanges) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"(<property name="Owes" type="int" value="7"/>)", "Make this an object property"},
        {R"(<property name="Owes" type="object" value="99"/>)", "object 99 is not an entity"},
        {R"(<property name="Owes.coins" type="int" value="1"/>)", R"(Add an object property "Owes")"},
        {R"(<property name="Owes" type="object" value="0"/><property name="Owes.coin" value="1"/>)", "Did you mean"},
        {R"(<property name="AimsAt" type="object" value="7"/><property name="AimsAt#2" type="object" value="7"/>)",
         "allows one target"},
        {R"(<property name="kitloft.enabled" value="no"/>)", "bool property"},
    };
    for (const auto& [properties, advice] : cases) {
        const Result<Entity> level = spawn_map(goblin(properties));
        ASSERT_FALSE(level) << properties;
        EXPECT_THAT(level.error().message, AllOf(HasSubstr("object 7"), HasSubstr(advice)));
        EXPECT_EQ(world.size(), 0U);
    }
}

TEST_F(MapPrefabs, AnObjectsRelationsAndEnabledFlagsOutlastACloneAndAnEdit) {
    format = 2;
    const Result<Entity> level = spawn_map(goblin(R"(
        <property name="kitloft.enabled" type="bool" value="false"/>
        <property name="hat/kitloft.enabled" type="bool" value="true"/>
        <property name="AimsAt" type="object" value="8"/>)") +
                                           R"(<object id="8" type="Goblin"><properties>
        <property name="enabled" type="bool" value="false"/></properties></object>)");
    ASSERT_TRUE(level);
    const Result<Entity> twin = world.clone(*level);
    ASSERT_TRUE(twin) << twin.error().message;
    edit("prefabs/goblin", R"("components": {"Health": {"most": 6}}, "relations": {"AimsAt": "hat"},
                              "children": [{"id": "hat", "enabled": false}])");
    for (const Entity root : {*level, *twin}) {
        const std::vector<Entity> made = world.children(root);
        EXPECT_TRUE(!world.enabled(made[0]) && world.enabled_self(world.first_child(made[0])));
        EXPECT_TRUE(world.enabled(made[1]) && !world.enabled(world.first_child(made[1])));
        EXPECT_THAT(targets_of<AimsAt>(made[0]), ElementsAre(made[1]));
        EXPECT_THAT(targets_of<AimsAt>(made[1]), ElementsAre(world.first_child(made[1])));
        EXPECT_EQ(health(made[0]).most, 6);
        EXPECT_EQ(world.get<Transform>(made[0]).position, glm::vec2(30, 40));
    }
}

TEST_F(MapPrefabs, AnEditKeepsThePropertiesThePlaceAndTheTile) {
    const std::vector<Entity> made =
        objects_of(goblin(R"(<property name="most" type="int" value="5"/>)") +
                   R"(<object id="8" type="goblin" gid="2" x="1" y="1" width="8" height="8"/>)");
    const Sprite tile = world.get<Sprite>(made[1]);
    EXPECT_EQ(tile.source, (Rect{8, 0, 8, 8}));
    EXPECT_EQ(tile.origin, (glm::vec2{0, 1}));
    EXPECT_EQ(tile.layer, 0);  // The prefab names it, though only as its default.

    edit("prefabs/goblin", R"("components": {"Health": {"most": 9}, "Sprite": {"origin": [0.25, 0.25]}})");
    EXPECT_EQ(health(made[0]).most, 5);
    EXPECT_EQ(health(made[1]).most, 9);
    EXPECT_EQ(world.get<Transform>(made[1]), (Transform{{1, 1}}));
    EXPECT_EQ(world.get<Sprite>(made[1]).origin, (glm::vec2{0.25F, 0.25F}));
    edit("prefabs/goblin", "");
    EXPECT_EQ(world.get<Sprite>(made[1]).source, tile.source);
    EXPECT_EQ(world.get<Transform>(made[0]).position, (glm::vec2{30, 40}));
}

TEST_F(MapPrefabs, SpawnersRunOnceEveryInstanceIsWhole) {
    std::vector<std::size_t> goblins_seen;
    const auto count = [&](Entity, const MapObject&) { goblins_seen.push_back(world.query<Health>().count()); };
    objects_of(R"(<object id="1" type="Door"/>)" + goblin(""), {{"Door", count}, {"Goblin", count}});
    EXPECT_THAT(goblins_seen, ElementsAre(1, 1));
}

TEST_F(MapPrefabs, APropertyThatDoesNotFitNamesItsObjectAndLeavesNothing) {
    const std::pair<const char*, const char*> cases[] = {
        {R"(name="Health.pionts" value="1")", R"(Did you mean "points"?)"},
        {R"(name="Helth.points" value="1")", R"(Did you mean "Health"?)"},
        {R"(name="points" type="float" value="1.5")", "a whole number"},
        {R"(name="cap/Sprite.layer" value="1")", R"(no entity "cap")"},
        {R"(name="target" type="object" value="99")", "object 99 is not an entity"},
    };
    for (const auto& [property, advice] : cases) {
        const Result<Entity> level = spawn_map(goblin(std::string{"<property "} + property + "/>"));
        ASSERT_FALSE(level) << property;
        EXPECT_THAT(level.error().message, AllOf(HasSubstr(".tmx: object 7 (Goblin), property"), HasSubstr(advice)));
        EXPECT_EQ(world.size(), 0U);
    }
}

TEST_F(MapPrefabs, AFailedLevelRunsNoObserverSoLosesNothingThatOneWouldAttach) {
    const Entity player = world.spawn();
    world.on_add<Level>([&](Entity level, const Level&) { EXPECT_TRUE(world.set_parent(player, level)); });
    EXPECT_FALSE(spawn_map(goblin(R"(<property name="points" value="many"/>)")));
    EXPECT_TRUE(world.alive(player));
    EXPECT_EQ(world.size(), 1U);

    const Result<Entity> level = spawn_map(goblin(R"(<property name="points" type="int" value="2"/>)"));
    ASSERT_TRUE(level) << level.error().message;
    EXPECT_EQ(world.parent(player), *level);
}

TEST_F(MapPrefabs, AClassThatNamesABrokenPrefabOrTwoIsAnError) {
    write("prefabs/troll", "oops");
    EXPECT_TRUE(spawn_map(goblin("")));
    EXPECT_THAT(spawn_map(R"(<object type="Troll"/>)").error().message, StartsWith("prefabs/troll.scene.json:2"));
    write("prefabs/old/goblin", "");
    EXPECT_THAT(spawn_map(goblin("")).error().message, HasSubstr("names both"));
    EXPECT_TRUE(spawn_map(R"(<object type="old/Goblin"/>)"));
}

TEST_F(MapPrefabs, AMemberOfACustomClassIsReadAsAPropertyWouldBe) {
    const std::vector<Entity> made = objects_of(goblin(R"(
        <property name="Transform" type="class"><properties><property name="scale" value="[3, 4]"/></properties></property>
        <property name="Note" type="class"><properties>
        <property name="file" type="file" value=""/><property name="words" value="12"/></properties></property>)"));
    ASSERT_EQ(made.size(), 1U);
    EXPECT_EQ(world.get<Transform>(made[0]).scale, (glm::vec2{3, 4}));
    EXPECT_TRUE(world.get<Note>(made[0]).file.empty());
    EXPECT_EQ(world.get<Note>(made[0]).words, "12");
}

}  // namespace
}  // namespace kitloft::scene_test
