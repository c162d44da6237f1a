#include "inspector_panels/words.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include <kitloft/save/name.hpp>
#include <kitloft/scene/transform.hpp>
#include <kitloft/scene/transform3d.hpp>
#include <kitloft/stream/regions.hpp>
#include <kitloft/stream/streaming.hpp>

#include "inspector_panels/sleepers.hpp"

namespace kitloft::detail {
namespace {

bool is_transform(TypeId type) noexcept {
    return type == type_id<Transform>() || type == type_id<Transform3d>();
}

/// A game that streams need not pass its schema to the inspector.
const Schema& streaming_schema() {
    static const Schema schema = [] {
        Schema described;
        describe_streaming(described);
        return described;
    }();
    return schema;
}

std::string name_or_components(const World& world, const Schema& schema, Entity entity) {
    if (const auto* name = world.find<EntityName>(entity); name != nullptr && !name->text.empty()) {
        return name->text.substr(0, std::min<std::size_t>(name->text.find('\n'), 200));
    }
    std::vector<TypeId> types = components_to_show(world, schema, entity);
    std::erase_if(types, [](TypeId type) { return type == type_id<Streamed>() || type == type_id<KeepsId>(); });
    if (types.size() > 1) std::erase_if(types, is_transform);  // Nearly all have one.
    constexpr std::size_t most_named = 3;
    std::string text;
    for (std::size_t at = 0; at < std::min(types.size(), most_named); ++at) {
        text.append(at == 0 ? "" : ", ").append(component_text(schema, types[at]));
    }
    return text;
}

}  // namespace

std::string bytes_text(std::size_t bytes) {
    if (bytes < 1024) return std::to_string(bytes) + " B";
    constexpr std::array units{" KiB", " MiB", " GiB", " TiB"};
    double amount = static_cast<double>(bytes) / 1024;
    std::size_t unit = 0;
    for (; amount >= 1024 && unit + 1 < units.size(); ++unit) amount /= 1024;
    const long long tenths = std::llround(amount * 10);
    return std::to_string(tenths / 10) + (tenths % 10 != 0 ? '.' + std::to_string(tenths % 10) : "") + units[unit];
}

std::string count_text(std::size_t count, std::string_view noun) {
    return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

std::string type_text(TypeId type) {
    std::string name{type.name()};
    for (const std::string_view noise :
         {"kitloft::", "{anonymous}::", "(anonymous namespace)::", "`anonymous-namespace'::"}) {
        for (auto at = name.find(noise); at != std::string::npos; at = name.find(noise, at))
            name.erase(at, noise.size());
    }
    return name;
}

std::string component_text(const Schema& schema, TypeId type) {
    const Description* described = schema.find_component(type);
    return described != nullptr ? std::string{described->name()} : type_text(type);
}

bool is_internal_component(const Schema& schema, TypeId type) {
    if (const Description* described = schema.find_component(type)) return described->internal();
    if (const Description* described = streaming_schema().find_component(type)) return described->internal();
    return type.name().starts_with("kitloft::detail::") || type == type_id<WorldTransform>() ||
           type == type_id<WorldTransform3d>();
}

std::vector<TypeId> components_to_show(const World& world, const Schema& schema, Entity entity) {
    std::vector<TypeId> types = world.component_types(entity);
    std::erase_if(types, [&](TypeId type) { return is_internal_component(schema, type); });
    std::ranges::sort(types, {}, [](TypeId type) {
        return std::tuple{type.name().starts_with("kitloft::"), !is_transform(type), type.name()};
    });
    return types;
}

std::string entity_text(const World& world, const Schema& schema, Entity entity) {
    if (is_region_bookkeeping(world, entity)) return "(streaming's, for " + region_of(world, entity) + ")";
    std::string name = name_or_components(world, schema, entity);
    if (is_asleep(world, entity))
        return name + (name.empty() ? "" : " ") + "(asleep in " + region_of(world, entity) + ")";
    if (!name.empty()) return name;
    const std::string region = region_of(world, entity);
    return region.empty() ? "(empty)" : "(empty, in " + region + ")";
}

SearchWords::SearchWords(std::string_view typed) {
    for (auto start = typed.find_first_not_of(' '); start != std::string_view::npos;) {
        const auto end = typed.find(' ', start);
        words_.emplace_back(typed.substr(start, end - start));
        start = typed.find_first_not_of(' ', end);
    }
}

bool SearchWords::all_in(std::string_view text) const noexcept {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c; };
    return std::ranges::all_of(
        words_, [&](const std::string& word) { return !std::ranges::search(text, word, {}, lower, lower).empty(); });
}

}  // namespace kitloft::detail
