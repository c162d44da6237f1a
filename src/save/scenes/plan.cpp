#include "save/scenes/plan.hpp"

#include <algorithm>
#include <tuple>

#include "assets/paths.hpp"
#include "core/quote.hpp"
#include "reflect/schema_state.hpp"
#include "reflect/value_walk.hpp"

namespace kitloft {

std::size_t Scene::size() const noexcept {
    return static_cast<std::size_t>(std::ranges::count(plan_->parts, false, &detail::Part::removed));
}

namespace detail {

bool PlannedValue::specifies(const Leaf& leaf, const Leaf& by_default) const {
    return (leaf.field < 64 && (named >> leaf.field & 1U) != 0) || !same_value(leaf.value, by_default.value);
}

OwnedValue PartComponent::make(std::span<const Entity> entities) const {
    OwnedValue made = description->make();
    made.edit().assign(planned->value.view());
    if (planned->has_references) {
        remap_entities(made.edit(), [&](Entity reference) {
            // A migration may have put any entity there.
            const std::size_t part = std::size_t{first_part} + reference.index() - 1;
            return part < entities.size() ? entities[part] : Entity{};
        });
    }
    return made;
}

const PartComponent* Part::find(const Description& description) const noexcept {
    const auto found = std::ranges::find(components, &description, &PartComponent::description);
    return found != components.end() ? &*found : nullptr;
}

std::optional<std::uint32_t> ScenePlan::find(std::string_view key) const {
    if (!root_id.empty() && key.starts_with(root_id)) {
        if (key.size() == root_id.size()) return 0;
        if (key[root_id.size()] == '/') key.remove_prefix(root_id.size() + 1);
    }
    const auto found = part_with_key.find(fnv1a_64(key));
    if (found == part_with_key.end()) return std::nullopt;
    return found->second;
}

std::shared_ptr<const ScenePlan> ScenePlan::of(const Handle<Scene>& scene) noexcept {
    return scene.ready() ? scene->plan_ : nullptr;
}

Scene ScenePlan::into_scene(ScenePlan plan) {
    Scene scene;
    scene.plan_ = std::make_shared<const ScenePlan>(std::move(plan));
    return scene;
}

std::string nested_key(std::string_view placement, std::string_view key) {
    if (key == root_key) return std::string{placement};
    if (placement != root_key) return std::string{placement}.append("/").append(key);
    // The numbered keys of a variant must not collide with those of its base.
    return std::string{key.starts_with('#') ? "#" : ""}.append(key);
}

bool is_scene_id(std::string_view text) noexcept {
    return !text.empty() && text != root_key && !text.starts_with('#') && text.find('/') == std::string_view::npos;
}

bool is_scene_path(std::string_view path) {
    return fold_case(path).ends_with(scene_extension);
}

std::string_view scene_name(std::string_view path) noexcept {
    const std::string_view name = name_of(path);
    return name.substr(0, name.size() - std::min(name.size(), scene_extension.size()));
}

bool is_kitloft_component(const Description& description) {
    return SchemaAccess::type(description).saved_name.starts_with(built_in_prefix);
}

bool has_one_target(const Description& relation) noexcept {
    return SchemaAccess::type(relation).cell.type->one_target;
}

void sort_components(std::vector<PartComponent>& components) {
    std::ranges::sort(components, {}, [](const PartComponent& component) {
        const Description& description = *component.description;
        return std::tuple{!is_kitloft_component(description), SchemaAccess::type(description).required.size(),
                          description.name()};
    });
}

bool is_required(const Schema& schema, std::span<const TypeId> components, TypeId type) {
    return std::ranges::any_of(components, [&](TypeId component) {
        const Description* description = schema.find_component(component);
        return description != nullptr &&
               std::ranges::any_of(SchemaAccess::type(*description).required,
                                   [&](const CellMaker& required) { return TypeId{*required.type->info} == type; });
    });
}

NameSuggester::NameSuggester(std::string_view asked) : asked_(fold_case(asked)) {}

void NameSuggester::offer(std::string_view name) {
    // Comparing two names takes the product of their lengths.
    constexpr std::size_t longest = 100;
    if (name.size() > longest) return;
    // The distance also treats file names with one stem as close, which would make all "kitloft." names so.
    constexpr std::size_t most_edits = 2;
    const std::optional<std::size_t> distance = name_distance(asked_, fold_case(name));
    if (!distance || *distance > most_edits || *distance >= best_distance_) return;
    best_distance_ = *distance;
    best_ = name;
}

std::string NameSuggester::advice(std::string_view otherwise) const {
    return best_.empty() ? ' ' + std::string{otherwise} : " Did you mean " + in_quotes(best_) + "?";
}

NameSuggester suggest_component(const Schema& schema, std::string_view asked) {
    NameSuggester nearest{asked};
    for (const Description* description : schema.components()) {
        if (description->internal()) continue;
        nearest.offer(description->name());
        nearest.offer(SchemaAccess::type(*description).saved_name);
    }
    return nearest;
}

NameSuggester suggest_relation(const Schema& schema, std::string_view asked) {
    NameSuggester nearest{asked};
    for (const Description* description : schema.relations()) {
        if (!description->internal()) nearest.offer(description->name());
    }
    return nearest;
}

}  // namespace detail
}  // namespace kitloft
