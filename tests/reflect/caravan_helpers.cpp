#include "caravan_helpers.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include <gtest/gtest.h>

#include "ecs/world_access.hpp"

namespace caravan {
namespace {

class CaravanDump {
public:
    explicit CaravanDump(std::span<const Entity> entities) {
        for (const Entity entity : entities) names_.emplace(entity, "#" + std::to_string(names_.size()));
    }

    [[nodiscard]] bool has(Entity entity) const { return names_.contains(entity); }
    [[nodiscard]] std::string name(Entity entity) const { return has(entity) ? names_.at(entity) : "null"; }

    [[nodiscard]] std::string text(ValueView value) const {
        switch (value.kind()) {
            case ValueKind::boolean:
                return value.boolean() ? "yes" : "no";
            case ValueKind::integer:
            case ValueKind::unsigned_integer:
            case ValueKind::enumeration:
                return std::to_string(value.integer());
            case ValueKind::number:
                return std::isnan(value.number()) ? "nan"
                                                  : std::to_string(std::bit_cast<std::uint64_t>(value.number()));
            case ValueKind::text:
                return "<" + value.text() + ">";
            case ValueKind::color:
                return std::to_string(std::bit_cast<std::uint32_t>(value.color()));
            case ValueKind::entity:
                return name(value.entity());
            case ValueKind::asset:
                return std::string{value.asset().path()} + std::to_string(value.asset().id().index);
            case ValueKind::set:
            case ValueKind::map:
                return entries(value);
            default:
                break;
        }
        std::string parts = value.kind() == ValueKind::variant ? std::to_string(value.alternative()) + "(" : "(";
        for (std::size_t i = 0; i < value.size(); ++i) parts += text(value.at(i)) + " ";
        return parts + ")";
    }

private:
    /// Without those whose key is null, since several may have become one.
    [[nodiscard]] std::string entries(ValueView container) const {
        std::map<std::string, std::string> sorted;
        for (std::size_t i = 0; i < container.size(); ++i) sorted[text(container.key_at(i))] = text(container.at(i));
        sorted.erase("null");
        std::string all = "{";
        for (const auto& [key, value] : sorted) all.append(key).append("=").append(value) += ' ';
        return all + "}";
    }

    std::map<Entity, std::string> names_;
};

}  // namespace

std::string dump_of(const World& world, const Schema& schema, std::span<const Entity> entities) {
    const CaravanDump dump{entities};
    std::string text;
    for (const Entity entity : entities) {
        text += dump.name(entity) + (world.alive(entity) ? "" : " dead") + (world.enabled_self(entity) ? "" : " off");
        text += " in " + dump.name(world.parent(entity));
        for (const Entity child : world.children(entity)) text += dump.has(child) ? " has " + dump.name(child) : "";
        for (const Description* type : schema.components()) {
            if (const ValueView value = type->find(world, entity))
                text.append(" ").append(type->name()) += dump.text(value);
        }
        text += '\n';
    }
    for (const Description* type : schema.relations()) {
        detail::for_each_relation(world, type->type(), [&](Entity from, Entity to, const void*) {
            if (!dump.has(from) || !dump.has(to)) return;
            text.append(dump.name(from)).append(type->name()).append(dump.name(to));
            text += dump.text(type->find(world, from, to)) + '\n';
        });
    }
    return text;
}

std::vector<Entity> all_entities(const World& world) {
    std::vector<Entity> entities;
    for (std::uint32_t slot = 1; slot <= detail::slot_count(world); ++slot) {
        if (const Entity entity = world.at_index(slot)) entities.push_back(entity);
    }
    return entities;
}

std::string exact_dump(const World& world, const Schema& schema) {
    std::string text = dump_of(world, schema, all_entities(world));
    for (std::uint32_t slot = 1; slot <= detail::slot_count(world); ++slot) {
        text += to_string(detail::id_in_slot(world, slot)) + ' ';
    }
    return text;
}

Connection::Connection() {
    client.despawn(client.spawn());
    own = client.spawn(Spot{-1, -1});
}

std::string Connection::next_delta(const CaptureOptions& options) {
    const Capture now = *sender.capture(server, options);
    return encode_delta(std::exchange(sent, now), now);
}

std::size_t Connection::send(const CaptureOptions& options) {
    const std::string delta = next_delta(options);
    EXPECT_EQ(failure(receiver.apply(client, assets, delta)), "");
    return delta.size();
}

Entity Connection::there(Entity entity) const {
    return receiver.entity(sender.network_id(entity));
}

void Connection::expect_equal(const CaptureOptions& options, std::size_t own_entities) const {
    std::vector<Entity> chosen = all_entities(server);
    if (options.filter) std::erase_if(chosen, std::not_fn(options.filter));
    std::vector<Entity> copies(chosen.size());
    std::ranges::transform(chosen, copies.begin(), [this](Entity entity) { return there(entity); });
    EXPECT_EQ(dump_of(client, schema, copies), dump_of(server, schema, chosen));
    EXPECT_EQ(client.size(), chosen.size() + own_entities);
}

}  // namespace caravan
