#include "soak/traveller.hpp"

#include <cmath>

#include <kitloft/scene.hpp>

using namespace kitloft;

namespace soak {
namespace {

constexpr float island_side = Editor::island_regions_across * Editor::island_region_side;
constexpr int steps_in_a_tour = 48;
constexpr float touring_radius = 40;

struct Animal {
    Entity follows{};
    std::string mood{};
};

struct Spark {};

}  // namespace

void Traveller::describe(Schema& schema) {
    describe_streaming(schema);
    schema.component<Animal>("Animal").field("follows", &Animal::follows).field("mood", &Animal::mood);
    schema.component<Spark>("Spark");
}

Traveller::Traveller(Assets& assets, const Schema& schema, Editor& editor, const Log& log)
    : assets_(&assets), schema_(schema), editor_(&editor), player_(world_.spawn(Transform{}, StreamAnchor{})) {
    stream_world(world_, assets, schema, "island/island.world.json",
                 {.entities_per_step = 16, .remembered_budget_bytes = 1024, .log = log});
    world_.on_event<RegionEvent>(
        [this](const RegionEvent& event) { regions_woken += event.kind == RegionEvent::Kind::awake ? 1 : 0; });
}

void Traveller::step(glm::vec2 position) {
    assets_->update();
    world_.get<Transform>(player_).position = position;
    update_streaming(world_);
    world_.spawn(Transform{position}, Spark{}, Streamed{}, Transient{});
    Entity last;
    world_.each([&](Entity entity, Transform& transform, Animal& animal) {
        const glm::vec2 stride{glm::ivec2{random_() % 41, random_() % 41} - 20};
        transform.position = glm::clamp(transform.position + stride, 0.0F, island_side);
        animal.mood.assign(random_() % 64, 'z');
        if (random_() % 16 == 0) animal.follows = last;
        last = entity;
    });
}

void Traveller::rest_at(glm::vec2 position, float radius) {
    world_.get<Transform>(player_).position = position;
    world_.get<StreamAnchor>(player_).radius = radius;
    wait_for_regions(world_);
}

Result<void> Traveller::go_round() {
    world_.get<StreamAnchor>(player_).radius = touring_radius;
    for (int done = 0; done < steps_in_a_tour; ++done) {
        const float angle = 6.2832F * static_cast<float>(done) / steps_in_a_tour;
        step(island_side * (0.5F + 0.35F * glm::vec2{std::cos(angle), std::sin(angle)}));
        if (done % 4 == 0) assets_->wait();
        if (done % 12 == 0) editor_->edit_island();
        if (done != steps_in_a_tour / 2) continue;
        if (Result<void> saved = save_world(world_, schema_, editor_->saved_game()); !saved) return saved;
        if (Result<void> loaded = load_world(world_, schema_, *assets_, editor_->saved_game()); !loaded) return loaded;
    }
    rest_at({-1000, 0}, 0);
    bytes_spilled = 0;
    for (const RegionInfo& region : list_regions(world_).regions) bytes_spilled += region.spilled_bytes;
    return {};
}

Result<void> Traveller::count_animals() {
    rest_at({0, 0}, 2 * island_side);
    const std::size_t animals = world_.query<const Animal>().include_disabled().count();
    rest_at({-1000, 0}, 0);
    if (animals == Editor::island_animals) return {};
    return Error{"the streamed world has " + std::to_string(animals) + " animals, and began with " +
                 std::to_string(Editor::island_animals)};
}

}  // namespace soak
