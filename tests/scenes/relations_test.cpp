// Relations and disabled entities in scene files.

#include "scenes/workshop.hpp"

namespace kitloft::scene_test {
namespace {

using testing::FieldsAre;
using testing::Not;

class SceneRelations : public Workshop {
protected:
    SceneRelations() { format = 2; }

    Owes& owes(Entity from, Entity to) { return *world.find_relation<Owes>(from, to); }

    std::string written(Entity root, const std::string& name = "out") {
        const Result<std::string> text = encode_scene(world, schema, root, name + ".scene.json");
        return text ? *text : text.error().message;
    }

    void expect_market(Entity market) {
        const auto at = [&](std::string_view id) { return part(market, id); };
        EXPECT_THAT(targets_of<Owes>(at("plain")), ElementsAre(at("plain/mule"), at("plain/cart"), at("plain/dog")));
        EXPECT_THAT(targets_of<CarriedBy>(at("plain/cart")), ElementsAre(at("plain/mule"), at("plain")));
        EXPECT_THAT(targets_of<AimsAt>(at("plain")), ElementsAre(at("plain/mule")));
        EXPECT_TRUE(world.enabled(at("plain")) && world.enabled_self(at("plain/flea")));
        EXPECT_FALSE(world.enabled_self(at("plain/dog")) || world.enabled(at("plain/flea")));

        ASSERT_THAT(targets_of<Owes>(at("odd")), ElementsAre(at("odd/mule"), at("odd/dog"), at("plain")));
        EXPECT_THAT(owes(at("odd"), at("odd/mule")), FieldsAre(6, 7, at("odd/cart"), testing::_));
        EXPECT_THAT(targets_of<AimsAt>(at("odd")), ElementsAre(at("plain/mule")));
        EXPECT_THAT(targets_of<CarriedBy>(at("odd/cart")), IsEmpty());
        EXPECT_TRUE(world.enabled_self(at("odd/dog")) && !world.enabled_self(at("odd")));

        EXPECT_THAT(targets_of<Owes>(at("poor")), ElementsAre(at("poor/cart"), at("poor/dog")));
        EXPECT_THAT(targets_of<AimsAt>(at("poor")), IsEmpty());
    }

    static inline const std::string abc = R"("children": [{"id": "a"}, {"id": "b"}, {"id": "c"}, {"id": "d"}])";
};

TEST_F(SceneRelations, FormatTwoStillLoadsAndIsWrittenBackWithItsOverrides) {
    ASSERT_TRUE(assets.mount(KITLOFT_SOURCE_DIR "/tests/scenes/format2"));
    const Entity market = spawn("market");
    expect_market(market);

    const std::string text = written(market, "market");
    EXPECT_THAT(text, AllOf(HasSubstr(R"("kitloft_scene": 2)"), HasSubstr(R"("AimsAt": "plain/mule")"),
                            Not(HasSubstr(R"("days")")), Not(HasSubstr("odd/dog"))));
    files->write("again.scene.json", text);
    expect_market(spawn("again"));
}

TEST_F(SceneRelations, AreMadeOnceEveryEntityHasItsComponents) {
    write("a", R"("relations": {"AimsAt": "b"}, "children": [{"id": "b", "components": {"Shiny": {}}}])");
    bool was_complete = false;
    world.on_relate<AimsAt>([&](Entity, Entity to) { was_complete = world.has<Shiny>(to); });
    spawn("a");
    EXPECT_TRUE(was_complete);
}

TEST_F(SceneRelations, ALongListKeepsItsOrder) {
    std::string ids;
    std::string children;
    for (int number = 40; number > 0; --number) {
        ids += "\"e" + std::to_string(number) + "\",";
        children.insert(0, R"({"id": "e)" + std::to_string(number) + "\"},");
    }
    write("a", R"("relations": {"Owes": [)" + ids + R"(]}, "children": [)" + children + "]");
    const Entity first = spawn("a");
    files->write("b.scene.json", written(first, "a"));
    for (const Entity root : {first, spawn("b")}) {
        std::vector<Entity> expected = world.children(root);
        std::ranges::reverse(expected);
        EXPECT_EQ(targets_of<Owes>(root), expected);
    }
}

TEST_F(SceneRelations, AMistakeIsNamedWithItsLine) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"("relations": [])", "must be an object"},
        {R"("relations": {"Ows": "."})", R"(Did you mean "Owes"?)"},
        {R"("relations": {"Shiny": "."})", R"(inside "components")"},
        {R"("components": {"Owes": {}})", R"(inside "relations")"},
        {R"("Owes": ".")", R"(inside "relations")"},
        {R"("relations": {"Owes": 3})", "Write an id"},
        {R"("relations": {"Owes": [".", ".", ".", ".", ".", ".", ".", ".", ".", {}]})", "Write an id"},
        {R"("relations": {"Owes": "lamb"}, "children": [{"id": "lamp"}])", R"(Did you mean "lamp"?)"},
        {R"("relations": {"Owes": {"coins": 3}})", "Owes: expected"},
        {R"("relations": {"Owes": {".": {"coin": 3}}})", R"(Did you mean "coins"?)"},
        {R"("relations": {"Owes": {".": {"witness": "x"}}})", R"(no entity has the id "x")"},
        {R"("relations": {"AimsAt": ["a", "b"]}, )" + abc, "allows one target"},
        {R"("relations": {"AimsAt": ".", "Faces": "."})", "twice"},
        {R"("relation_versions": {"Owes": 2}, "relations": {"Owes": "."})", "version 2"},
        {R"("enabled": "no")", "true or false"},
    };
    for (const auto& [body, advice] : cases) {
        EXPECT_THAT(refusal(body).message, AllOf(HasSubstr(".scene.json:2: "), HasSubstr(advice))) << body;
    }
    format = 1;
    for (const char* body : {R"("relations": {})", R"("children": [{"enabled": false}])"}) {
        EXPECT_THAT(refusal(body).message, HasSubstr("needs format 2"));
    }
}

TEST_F(SceneRelations, OnlyAFileThatUsesThemIsWrittenInFormatTwo) {
    write("a", R"("enabled": false, "relations": {"AimsAt": "."})");
    const Entity root = world.spawn();
    const Entity placed = spawn("a");
    world.set_parent(placed, root);
    world.relate<AimsAt>(world.spawn(), root);
    EXPECT_THAT(written(root), HasSubstr(R"("kitloft_scene": 1)"));
    world.set_enabled(placed, true);
    EXPECT_THAT(written(root), AllOf(HasSubstr(R"("kitloft_scene": 2)"), HasSubstr(R"("enabled": true)")));
}

TEST_F(SceneRelations, AWholeWorldIsWrittenWithItsDisabledRoots) {
    const Entity hidden = world.spawn(EntityName{"hidden"});
    world.relate<AimsAt>(world.spawn(EntityName{"shown"}), hidden);
    world.set_enabled(hidden, false);
    files->write("all.scene.json", written({}));
    const Entity all = spawn("all");
    EXPECT_TRUE(world.enabled(all));
    EXPECT_FALSE(world.enabled(part(all, "hidden")));
    EXPECT_THAT(targets_of<AimsAt>(part(all, "shown")), ElementsAre(part(all, "hidden")));
}

TEST_F(SceneRelations, WritingRefusesToLoseOne) {
    const Entity root = world.spawn();
    world.relate<Owes>(root, world.spawn());
    EXPECT_THAT(written(root), AllOf(HasSubstr("Owes of entity 1v1"), HasSubstr("outside the scene")));
    schema.skip<Owes>();
    world.relate<Armour>(root, root);
    EXPECT_THAT(written(root), HasSubstr("Schema::relation"));
    EXPECT_THAT(*encode_scene(world, schema, root, "a.scene.json", {.skip_undescribed = true}),
                Not(HasSubstr("relations")));

    Assets lenient{{.workers = 0}};
    lenient.mount(std::shared_ptr<Source>{files});
    add_scene_loader(lenient, schema, {.skip_unknown_components = true});
    write("a", R"("relations": {"Haunts": {".": {"nightly": true}}})");
    World other;
    const Entity instance = spawn_scene(other, lenient.load_now<Scene>("a.scene.json"));
    EXPECT_THAT(encode_scene(other, schema, instance, "a.scene.json").error().message, HasSubstr(R"(lose "Haunts")"));
}

TEST_F(SceneRelations, AnUnknownOneHasItsIdsCheckedAndLeavesTheOthersAlone) {
    Assets lenient{{.workers = 0, .log = {.sink = [](LogLevel, std::string_view) {}}}};
    lenient.mount(std::shared_ptr<Source>{files});
    add_scene_loader(lenient, schema, {.skip_unknown_components = true});
    write("good", R"("relations": {"Owes": ["b", "a"], "Haunts": "a", "Fears": null}, )" + abc);
    write("bad", R"("relations": {"Haunts": "e"}, )" + abc);
    World other;
    EXPECT_EQ(other.targets<Owes>(spawn_scene(other, lenient.load_now<Scene>("good.scene.json"))).size(), 2U);
    EXPECT_THAT(lenient.load_now<Scene>("bad.scene.json").error()->message, HasSubstr(R"(no entity has the id "e")"));
}

TEST_F(SceneRelations, AnEditAddsRemovesAndChangesThemUnlessTheGameHas) {
    write("s", R"("relations": {"Owes": {"a": {"coins": 2, "days": 2}, "b": {}, "c": {}}, "AimsAt": "a"}, )" + abc);
    const Entity fresh = spawn("s");
    const Entity used = spawn("s");
    world.set_enabled(fresh, false);
    owes(used, part(used, "a")).coins = 9;
    world.unrelate<Owes>(used, part(used, "b"));
    world.relate<Owes>(used, used);
    world.relate<AimsAt>(used, fresh);

    edit("s", R"("relations": {"Owes": {"a": {"coins": 3, "days": 3}, "b": {}, "d": {}}, "AimsAt": "b"}, )" + abc);
    ASSERT_THAT(targets_of<Owes>(fresh), ElementsAre(part(fresh, "a"), part(fresh, "b"), part(fresh, "d")));
    EXPECT_THAT(owes(fresh, part(fresh, "a")), FieldsAre(3, 3, testing::_, testing::_));
    EXPECT_THAT(targets_of<AimsAt>(fresh), ElementsAre(part(fresh, "b")));
    EXPECT_FALSE(world.enabled(fresh));
    ASSERT_THAT(targets_of<Owes>(used), ElementsAre(part(used, "a"), used, part(used, "d")));
    EXPECT_THAT(owes(used, part(used, "a")), FieldsAre(9, 3, testing::_, testing::_));
    EXPECT_THAT(targets_of<AimsAt>(used), ElementsAre(fresh));
}

TEST_F(SceneRelations, AnEditEnablesAndDisablesOnlyWhereTheFileChanged) {
    write("s", R"("children": [{"id": "a", "enabled": false}, {"id": "b", "enabled": false}, {"id": "c"}])");
    const Entity root = spawn("s");
    world.set_enabled(part(root, "b"), true);
    edit("s", R"("children": [{"id": "a"}, {"id": "b", "enabled": false}, {"id": "c", "enabled": false},
                              {"id": "d", "enabled": false}])");
    EXPECT_TRUE(world.enabled(part(root, "a")) && world.enabled(part(root, "b")));
    EXPECT_TRUE(world.alive(part(root, "d")));
    EXPECT_FALSE(world.enabled(part(root, "c")) || world.enabled(part(root, "d")));
}

TEST_F(SceneRelations, RemovingAPartDoesNotDespawnWhatItCarried) {
    write("s", R"("children": [{"id": "mule"}, {"id": "cart", "relations": {"CarriedBy": "mule"}}])");
    const Entity root = spawn("s");
    const Entity sack = world.spawn();
    world.relate<CarriedBy>(sack, part(root, "mule"));
    edit("s", R"("children": [{"id": "cart"}])");
    EXPECT_TRUE(world.alive(sack) && part(root, "cart"));
    EXPECT_EQ(world.size(), 3U);
}

TEST_F(SceneRelations, AnInstanceSavedOverItsFileKeepsThemAndOthersGainThem) {
    write("s", R"("relations": {"Owes": ["a", "b"]}, )" + abc);
    const Entity saved = spawn("s");
    const Entity other = spawn("s");
    const Entity added = world.spawn(EntityName{"new"});
    world.set_parent(added, saved);
    world.set_enabled(added, false);
    world.relate(saved, added, Owes{8});
    world.unrelate<Owes>(saved, part(saved, "a"));
    files->write("s.scene.json", written(saved, "s"));
    assets.reload_changed();
    assets.wait();
    update_scenes(world);
    EXPECT_EQ(part(saved, "new"), added);
    for (const Entity root : {saved, other}) {
        ASSERT_THAT(targets_of<Owes>(root), ElementsAre(part(root, "b"), part(root, "new")));
        EXPECT_EQ(owes(root, part(root, "new")).coins, 8);
        EXPECT_FALSE(world.enabled(part(root, "new")));
    }
}

TEST_F(SceneRelations, APatchReachesASaveThoughTheTypeAndItsFieldWereRenamed) {
    write("s", R"("relations": {"Owes": {"a": {"coins": 2}, "b": {}, "c": {}}}, )" + abc);
    const Entity root = spawn("s");
    world.unrelate<Owes>(root, part(root, "c"));
    const Result<std::string> save = encode_world(world, schema);

    Schema later;
    later.relation<Owes>("Debt").was("Owes").field("crowns", &Owes::coins, {.was = {"coins"}});
    write("s", R"("relations": {"Debt": {"a": {"crowns": 4}, "c": {}}}, )" + abc);
    Assets later_assets{{.workers = 0}};
    later_assets.mount(std::shared_ptr<Source>{files});
    add_scene_loader(later_assets, later);
    ASSERT_TRUE(decode_world(world, later, later_assets, *save));
    later_assets.wait();
    update_scenes(world);
    ASSERT_THAT(targets_of<Owes>(root), ElementsAre(part(root, "a")));
    EXPECT_EQ(owes(root, part(root, "a")).coins, 4);
    world.clear();
}

TEST_F(SceneRelations, AHandleInOneIsFoundByWhoHolds) {
    files->write("deed.txt", "signed");
    write("s", R"("enabled": false, "relations": {"Owes": {"a": {"deed": "deed.txt"}}}, )" + abc);
    const Entity root = spawn("s");
    const Result<Snapshot> snapshot = world.snapshot();
    const Result<AssetHolders> holders = who_holds(owes(root, part(root, "a")).deed.id(), assets, schema, {&world});
    EXPECT_THAT(to_string(*holders),
                AllOf(HasSubstr("entity 1v1, in Owes.deed to entity 2v1"), HasSubstr("1 snapshot")));
}

}  // namespace
}  // namespace kitloft::scene_test
