#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include <kitloft/assets.hpp>
#include <kitloft/formats.hpp>
#include <kitloft/save.hpp>
#include <kitloft/scene.hpp>

namespace kitloft::scene_test {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

struct Armour {
    int weight = 1;
    float soak = 0;
};

struct Health {
    int points = 10;
    int most = 10;
    Armour armour{};
};

struct Link {
    static constexpr auto in_snapshots = InSnapshots::copy;

    Entity target{};
    std::vector<Entity> others{};
};

struct Note {
    static constexpr auto in_snapshots = InSnapshots::copy;

    Handle<std::string> file{};
    std::string words{};
};

struct Shiny {};

struct Owes {
    static constexpr auto in_snapshots = InSnapshots::copy;

    int coins = 1;
    int days = 30;
    Entity witness{};
    Handle<std::string> deed{};
};

struct AimsAt {
    static constexpr auto targets = Targets::one;
};

struct CarriedBy {
    static constexpr auto when_target_goes = WhenTargetGoes::despawn;
};

inline Schema workshop_schema() {
    Schema schema;
    schema.record<Armour>().field("weight", &Armour::weight).field("soak", &Armour::soak);
    schema.component<Health>("Health")
        .field("points", &Health::points, {.was = {"hp"}})
        .field("most", &Health::most)
        .field("armour", &Health::armour)
        .migrate(2, [](SavedFields& old, Health& health) -> Result<void> {
            if (!old.has("hearts")) return {};
            Result<void> read = old.read("hearts", health.points);
            health.points *= 4;
            return read;
        });
    schema.component<Link>("Link").field("target", &Link::target).field("others", &Link::others);
    schema.component<Note>("Note").field("file", &Note::file).field("words", &Note::words);
    schema.component<Shiny>("Shiny");
    schema.relation<Owes>("Owes")
        .field("coins", &Owes::coins)
        .field("days", &Owes::days)
        .field("witness", &Owes::witness)
        .field("deed", &Owes::deed);
    schema.relation<AimsAt>("AimsAt").was("Faces");
    schema.relation<CarriedBy>("CarriedBy");
    return schema;
}

/// Files in memory, and a world to instantiate them in. Any warning that a test does not clear fails it.
class Workshop : public testing::Test {
protected:
    Workshop() {
        assets.mount(std::shared_ptr<Source>{files});
        assets.add_loader<std::string>([](LoadContext& in) -> Result<std::string> { return std::string{in.text()}; });
        add_format_loaders(assets);
        add_scene_loader(assets, schema);
    }

    void TearDown() override { EXPECT_THAT(warnings, IsEmpty()); }

    /// Writes NAME.scene.json. `body` is what follows the format, and starts on line 2.
    void write(const std::string& name, const std::string& body) const {
        files->write(name + ".scene.json",
                     "{\"kitloft_scene\": " + std::to_string(format) + (body.empty() ? "" : ",\n" + body) + "}");
    }

    Handle<Scene> load(const std::string& name) { return assets.load_now<Scene>(name + ".scene.json"); }

    Entity spawn(const std::string& name) {
        const Handle<Scene> scene = load(name);
        EXPECT_TRUE(scene.ready()) << scene.error()->message;
        return spawn_scene(world, scene);
    }

    /// Saves the file as an editor would, and lets the game notice.
    void edit(const std::string& name, const std::string& body) {
        write(name, body);
        assets.reload_changed();
        assets.wait();
        update_scenes(world);
    }

    /// Why a scene with this body does not load.
    Error refusal(const std::string& body) {
        const std::string name = "bad" + std::to_string(++refused_);
        write(name, body);
        const Handle<Scene> scene = load(name);
        return scene.failed() ? *scene.error() : Error{"it loaded"};
    }

    [[nodiscard]] Entity part(Entity root, std::string_view id) const { return find_in_scene(world, root, id); }
    Health& health(Entity entity) { return world.get<Health>(entity); }

    template <class R>
    [[nodiscard]] std::vector<Entity> targets_of(Entity from) const {
        return {world.targets<R>(from).begin(), world.targets<R>(from).end()};
    }

    int format = 1;  ///< Of the files that `write` makes.
    std::vector<std::string> warnings;
    std::shared_ptr<MemorySource> files = std::make_shared<MemorySource>();
    Assets assets{{.workers = 0, .log = {.sink = [this](LogLevel level, std::string_view message) {
                                     if (level == LogLevel::warning) warnings.emplace_back(message);
                                 }}}};
    Schema schema = workshop_schema();
    World world;

private:
    int refused_ = 0;
};

}  // namespace kitloft::scene_test
