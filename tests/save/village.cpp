#include "village.hpp"

#include <bit>
#include <cmath>
#include <limits>

#include <gtest/gtest.h>

#include <kitloft/assets.hpp>

#include "core/files.hpp"

namespace save_test {
namespace {

std::string spelled(ValueView value) {
    switch (value.kind()) {
        case ValueKind::boolean:
            return value.boolean() ? "yes" : "no";
        case ValueKind::integer:
        case ValueKind::unsigned_integer:
        case ValueKind::enumeration:
            return std::to_string(value.integer());
        case ValueKind::number:
            return std::isnan(value.number()) ? "nan" : std::to_string(std::bit_cast<std::uint64_t>(value.number()));
        case ValueKind::text:
            return "<" + value.text() + ">";
        case ValueKind::color:
            return std::to_string(std::bit_cast<std::uint32_t>(value.color()));
        case ValueKind::entity:
            return to_string(value.entity());
        case ValueKind::asset:
            return std::string{value.asset().path()} + std::to_string(value.asset().id().index);
        default:
            break;
    }
    std::string text = "(";
    for (std::size_t i = 0; i < value.size(); ++i)
        text.append(value.name_at(i)).append("=" + spelled(value.at(i))) += ' ';
    return text + ")";
}

}  // namespace

Schema village_schema() {
    Schema schema;
    schema.component<Bag>("Bag").field("items", &Bag::items).field("held", &Bag::held);
    schema.record<Item>().field("name", &Item::name).field("count", &Item::count).field("icon", &Item::icon);
    schema.component<Health>("Health").field("points", &Health::points).field("most", &Health::most);
    schema.component<Villager>("Villager").field("mood", &Villager::mood).field("friend", &Villager::friend_of);
    schema.enumeration<Mood>({{"calm", Mood::calm}, {"angry", Mood::angry}, {"asleep", Mood::asleep}});
    schema.component<Stunned>("Stunned").field("frames", &Stunned::frames);
    schema.component<Chief>("Chief");
    schema.component<Oddments>("Oddments")
        .field("least", &Oddments::least)
        .field("most", &Oddments::most)
        .field("byte", &Oddments::byte)
        .field("single", &Oddments::single)
        .field("twice", &Oddments::twice)
        .field("text", &Oddments::text)
        .field("cell", &Oddments::cell)
        .field("turn", &Oddments::turn)
        .field("matrix", &Oddments::matrix)
        .field("area", &Oddments::area)
        .field("color", &Oddments::color)
        .field("pair", &Oddments::pair)
        .field("flags", &Oddments::flags)
        .field("maybe", &Oddments::maybe)
        .field("someone", &Oddments::someone);
    schema.resource<Score>("Score").field("coins", &Score::coins).field("medal", &Score::medal);
    return schema;
}

TestAssets::TestAssets() : Assets({.workers = 0, .log = {.level = LogLevel::off}}) {
    const auto files = std::make_shared<MemorySource>();
    for (const char* path : {"apple.png", "hero.png", "medal.png", "ui.ttf"}) files->write(path, "1234");
    EXPECT_EQ(failure(mount(std::shared_ptr<Source>{files})), "");
    add_loader<Image>([](LoadContext&) { return Image{}; });
    add_loader<Font>([](LoadContext&) { return Font{}; });
}

World village(Assets& assets) {
    World world;
    const Entity gone = world.spawn(Health{});
    const Entity ada = world.spawn(EntityName{"Ada"}, Transform{.position = {16, 32.5F}}, Health{7, 12}, Chief{},
                                   Sprite{.image = assets.load<Image>("hero.png"), .tint = {255, 128, 0, 200}});
    const Entity bo = world.spawn(Villager{Mood::angry, ada}, Health{3, 10}, Stunned{30},
                                  Bag{.items = {{"apple", 3, assets.load<Image>("apple.png")}, {"key"}}});
    const Entity label = world.spawn(
        Transform{.position = {0, -8}},
        Text{.text = "Olá \"Ada\"\n", .font = assets.load<Font>("ui.ttf", {.settings = FontSettings{.size = 24}})});
    const Entity odd = world.spawn(Oddments{.least = INT64_MIN,
                                            .most = UINT64_MAX,
                                            .byte = 200,
                                            .single = -std::numeric_limits<float>::infinity(),
                                            .twice = 0.1,
                                            .text = "\xff\xfe",
                                            .cell = {-3, 4},
                                            .turn = {0.5F, -0.5F, 0.25F, 1},
                                            .area = {1, 2, 3, 4},
                                            .pair = {-1, 1},
                                            .flags = {true, false},
                                            .maybe = std::optional<std::optional<int>>{std::in_place},
                                            .someone = gone});
    world.set_parent(odd, ada);
    world.set_parent(label, ada);
    world.set_parent(bo, odd);
    world.despawn(gone);
    world.set_resource(Score{42, assets.load<Image>("medal.png")});
    return world;
}

std::string portrait(const World& world, const Schema& schema) {
    std::string text;
    const auto add = [&](std::span<const Description* const> descriptions, Entity entity) {
        for (const Description* description : descriptions) {
            if (const ValueView value = description->find(world, entity))
                text.append(description->name()) += spelled(value);
        }
        text += '\n';
    };
    world.each([&](Entity entity) {
        for (const Entity link :
             {entity, world.parent(entity), world.first_child(entity), world.next_sibling(entity)}) {
            text += to_string(link) + ' ';
        }
        add(schema.components(), entity);
    });
    world.each([&](Entity entity, const Stunned&) { text += to_string(entity) + ' '; });
    add(schema.resources(), {});
    return text + std::to_string(world.size());
}

std::string encoded(const World& world, const Schema& schema) {
    const Result<std::string> save = encode_world(world, schema);
    EXPECT_EQ(failure(save), "");
    return save ? *save : std::string{};
}

std::string frozen_file(std::string_view name) {
    return *detail::read_whole_file(KITLOFT_SOURCE_DIR "/tests/save/data/" + std::string{name}, 1U << 20U);
}

std::string edited(std::string save, std::string_view from, std::string_view to) {
    const std::size_t at = save.find(from);
    EXPECT_NE(at, std::string::npos) << from;
    if (at != std::string::npos) save.replace(at, from.size(), to);
    return save.substr(0, save.rfind('\n') + 1) + R"({"end":"unchecked"})";
}

}  // namespace save_test
