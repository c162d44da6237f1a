#if KITLOFT_HAS_SAVE

#include "namesakes.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "assets/paths.hpp"
#include "core/quote.hpp"
#include "detect_kind.hpp"

namespace kitloft::tool {
namespace {

constexpr auto first_released_components = std::to_array<std::string_view>(
    {"AnimatedTile", "Animation", "Camera", "Camera3d", "DrawOrder", "EntityName", "Following", "Hitbox", "LastPicture",
     "Level", "ModelInstance", "SceneCopy", "Sprite", "Text", "Transform", "Transform3d", "WorldTransform",
     "WorldTransform3d"});

/// One that is missing may be, so that it is reported.
bool may_be_particle_file(LoadContext& in, std::string_view path) {
    if (!detail::fold_case(path).ends_with(".particles.json")) return false;
    if (!in.exists(path)) return true;
    const Result<AssetFile> file = in.read(path);
    if (!file) return true;
    const Result<detail::FileKind> kind = detect_kind(*file);
    return !kind || *kind == detail::FileKind::particles;
}

/// Loads nothing.
Result<void> try_reading(LoadContext& in, const detail::Node& component, const Description& namesake) {
    detail::PlannedValue planned{namesake.make()};
    std::uint32_t ids = 0;
    std::uint64_t reserved = 0;
    return detail::read_draft_component(
        {&namesake, &component}, planned,
        {.asset = [&](const detail::AssetRequest& asked) -> Result<AnyHandle> {
             if (namesake.name() != "ParticleEmitter" || may_be_particle_file(in, asked.path)) return AnyHandle{};
             return Error{detail::in_quotes(asked.path) + " is not a particle file."};
         },
         .entity = [&ids](const detail::Node&) { return detail::part_reference(ids++); },
         .reserve =
             [&reserved](std::uint64_t bytes) {
                 reserved += bytes;
                 return reserved <= SceneOptions{}.limit_bytes ? Result<void>{} : detail::too_many_bytes({}, 0);
             }});
}

/// Whether each of its keys is a field of the namesake, or nearly.
bool has_like_fields(const detail::Node& component, const Description& namesake) {
    const OwnedValue value = namesake.make();
    const auto is_like_a_field = [&value](const detail::Node& member) {
        detail::NameSuggester nearest{member.name};
        for (const detail::FieldType& field : detail::ValueAccess::type(value.view()).fields) nearest.offer(field.name);
        return !nearest.best().empty();
    };
    return component.kind == detail::Node::Kind::object && std::ranges::all_of(component.children, is_like_a_field);
}

}  // namespace

bool is_games_namesake(LoadContext& in, const detail::Node& component, const Description& namesake) {
    if (std::ranges::count(first_released_components, namesake.name()) != 0) return false;
    if (namesake.internal()) return true;
    if (component.kind == detail::Node::Kind::null) return false;
    const Result<void> read = try_reading(in, component, namesake);
    if (read) return false;
    if (has_like_fields(component, namesake)) {
        in.warn(detail::in_quotes(component.name) +
                    R"( is taken for one of the game's components. If it is, list it in "versions". As Kitloft's: )" +
                    read.error().message,
                read.error().line != 0 ? read.error().line : component.line);
    }
    return true;
}

}  // namespace kitloft::tool

#endif
