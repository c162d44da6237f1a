#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <kitloft/core/detail/fnv.hpp>

#include "caravan.hpp"
#include "core/escape.hpp"
#include "fuzz_saved_game.hpp"

namespace caravan {

using reflect_test::Verdict;

inline constexpr std::uint64_t fuzzing_memory_bytes = std::uint64_t{16} << 20U;

/// All that a refusal must leave as it was.
inline std::string whole_world(const World& world, const Schema& schema) {
    std::vector<Entity> entities;
    for (std::uint32_t slot = 1; entities.size() < world.size(); ++slot) {
        if (const Entity entity = world.at_index(slot)) entities.push_back(entity);
    }
    return *encode_entities(world, schema, entities);
}

inline Verdict refused(const Error& error, bool unchanged) {
    if (!unchanged) return {false, "a refusal changed something: " + error.message};
    return {false, detail::escape_controls(error.message) == error.message ? "" : "a message has a control character"};
}

/// Reads any bytes as copied entities. A refusal must leave the world alone; what is accepted must be copied again to
/// the same text. A last line of the input is replaced, so that mutations get past the checksum.
inline Verdict try_copy(std::string_view input, const Schema& schema) {
    QuietAssets assets;
    World world;
    const std::string before = whole_world(world, schema);
    const std::string unchecked = std::string{input.substr(0, input.rfind("\n{\"end\""))} + "\n{\"end\":\"unchecked\"}";
    const Result<DecodedEntities> pasted =
        decode_entities(world, schema, assets, unchecked, {.limit_memory_bytes = fuzzing_memory_bytes});
    if (!pasted)
        return refused(pasted.error(), whole_world(world, schema) == before && world.spawn() == World{}.spawn());
    if (world.size() != pasted->entities.size()) return {true, "the world has other entities than were returned"};

    const std::string first = whole_world(world, schema);
    World again;
    const Result<DecodedEntities> second = decode_entities(again, schema, assets, first);
    if (!second) return {true, "what was written cannot be read: " + second.error().message};
    return {true, whole_world(again, schema) == first ? "" : "copying changed the entities"};
}

/// Gives the sections of a delta the header and checksum that the receiver expects.
inline std::string sealed_for(const Replicator& receiver, std::string_view sections) {
    std::string delta = encode_delta(receiver.state(), receiver.state()).substr(0, 10).append(sections);
    const std::uint32_t checksum = detail::fnv1a_32(delta);
    for (unsigned shift = 0; shift < 32; shift += 8) delta += static_cast<char>(checksum >> shift);
    return delta;
}

/// The opposite.
inline std::string sections_of(const std::string& delta) {
    return delta.substr(10, delta.size() - 14);
}

/// Applies any bytes as the sections of a delta. A refusal must change nothing. After a success the world must have the
/// state's entities and one of its own, and that state must be one that a new receiver accepts.
inline Verdict try_delta(std::string_view sections, const Schema& schema, Assets& assets, World& world,
                         Replicator& receiver) {
    const Capture before = receiver.state();
    const std::string world_before = whole_world(world, schema);
    const Result<void> applied =
        receiver.apply(world, assets, sealed_for(receiver, sections), {.limit_memory_bytes = fuzzing_memory_bytes});
    if (!applied)
        return refused(applied.error(), receiver.state() == before && whole_world(world, schema) == world_before);
    if (world.size() != receiver.state().size() + 1) return {true, "the world has other entities than the state"};

    World other;
    Replicator follower{schema};
    for (const Capture& next : {receiver.state(), before, receiver.state(), Capture{}}) {
        const Result<void> followed = follower.apply(other, assets, encode_delta(follower.state(), next));
        if (!followed) return {true, "what was written cannot be read: " + followed.error().message};
        if (follower.state() != next || other.size() != next.size()) return {true, "a delta led to another state"};
    }
    return {true};
}

/// The input is the sections of several deltas, each after its size in two bytes, the low one first.
inline Verdict try_deltas(std::string_view input, const Schema& schema) {
    QuietAssets assets;
    World world;
    world.spawn(Spot{});
    Replicator receiver{schema};
    bool all_accepted = true;
    while (input.size() >= 2) {
        const std::size_t size =
            static_cast<std::uint8_t>(input[0]) + std::size_t{256} * static_cast<std::uint8_t>(input[1]);
        const std::string_view sections = input.substr(2, size);
        input.remove_prefix(2 + sections.size());
        Verdict verdict = try_delta(sections, schema, assets, world, receiver);
        if (!verdict.fault.empty()) return verdict;
        all_accepted &= verdict.accepted;
    }
    return {all_accepted};
}

}  // namespace caravan
