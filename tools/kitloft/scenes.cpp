#include "scenes.hpp"

#if KITLOFT_HAS_SAVE
#include <algorithm>
#include <set>

#include "assets/paths.hpp"
#include "core/quote.hpp"
#include "formats/file_kind.hpp"
#include "namesakes.hpp"
#include "save/scenes/draft.hpp"
#else
#include "formats/errors.hpp"
#endif
#if KITLOFT_HAS_EFFECTS
#include <kitloft/effects/step.hpp>
#endif

namespace kitloft::tool {

#if KITLOFT_HAS_SAVE

namespace {

using detail::Node;

/// "studio.it" and "hello.world" are likelier to be text than files.
bool reads_as_words(std::string_view file) {
    return file.find('/') == std::string_view::npos &&
           (file.ends_with(".it") || file.ends_with(".mod") || file.ends_with(".world") || file.ends_with(".atlas"));
}

/// The file that a text names, if it has the extension of an asset; otherwise empty.
std::string_view file_named(std::string_view text) {
    for (const std::string_view file : {text, text.substr(0, text.rfind('#'))}) {
        const std::size_t dot = detail::name_of(file).rfind('.');
        const bool plain = dot != 0 && file.find_first_of("\n:*{%") == std::string_view::npos;
        if (plain && detail::kind_by_extension(file) != detail::FileKind::unknown) return file;
    }
    return {};
}

void warn_of_missing_files(LoadContext& in, const Node& value) {
    for (const Node& item : value.children) warn_of_missing_files(in, item);
    const std::string_view file = value.kind == Node::Kind::text ? file_named(value.text) : std::string_view{};
    if (file.empty()) return;
    if (!in.exists(file)) {
        if (reads_as_words(file)) return;
        // The field may be text, which the game loads from the root of a mount.
        std::string from_above{file};
        for (auto levels = std::ranges::count(in.path(), '/'); levels > 0; --levels) {
            if (in.exists(from_above.insert(0, "../"))) return;
        }
    }
    if (const Result<AssetFile> read = in.read(file); !read) in.warn(read.error());
}

/// A game may well have a "Lever", so a name counts as a misspelling only if its fields match the similar one's too.
void warn_of_misspelling(LoadContext& in, const Schema& schema, const Node& component) {
    const detail::NameSuggester nearest = detail::suggest_component(schema, component.name);
    const Description* meant = schema.find_component(nearest.best());
    if (meant == nullptr || component.children.empty()) return;
    const OwnedValue value = meant->make();
    for (const Node& field : component.children) {
        if (!value.view().find(field.name)) return;
    }
    in.warn(detail::in_quotes(component.name) + " is taken for one of the game's components." + nearest.advice({}),
            component.line);
}

}  // namespace

Schema scene_schema() {
    Schema schema;
#if KITLOFT_HAS_EFFECTS
    describe_effects(schema);
#endif
    return schema;
}

void add_scene_reading(Assets& assets) {
    const Schema schema = scene_schema();
    detail::add_scene_loader({schema,
                              &assets,
                              {.skip_unknown_components = true},
                              [schema](LoadContext& in, const Node& component, bool declared) {
                                  if (!declared) warn_of_misspelling(in, schema, component);
                                  warn_of_missing_files(in, component);
                              },
                              &is_games_namesake});
}

AnyHandle load_scene(Assets& assets, const std::string& path) {
    return assets.load<Scene>(path);
}

Result<Facts> scene_facts(Assets& assets, const std::string& path) {
    const Handle<Scene> scene = assets.load_now<Scene>(path);
    if (!scene.ready()) return *scene.error();
    const detail::ScenePlan& plan = detail::ScenePlan::of(*scene);
    std::set<std::string> components;
    std::int64_t placed = 0;
    std::int64_t disabled = 0;
    for (const detail::Part& part : plan.parts) {
        if (part.removed) continue;
        placed += part.prefab.empty() ? 0 : 1;
        disabled += part.enabled ? 0 : 1;
        for (const detail::PartComponent& component : part.components)
            components.emplace(component.description->name());
    }

    std::set<std::string> prefabs;
    std::set<std::string> others;
    const std::vector<AssetInfo> infos = assets.list();
    for (const AssetId id : std::ranges::find(infos, scene.id(), &AssetInfo::id)->dependencies) {
        const AnyHandle used = assets.find(id);
        (used.type() == type_id<Scene>() ? prefabs : others)
            .insert(detail::route_between(detail::folder_of(scene.path()), detail::folder_of(used.path()))
                        .append(detail::name_of(used.path())));
    }
    const auto listed = [](const std::set<std::string>& names) { return std::vector(names.begin(), names.end()); };
    Facts facts{{"kind", "scene"},
                {"entities", static_cast<std::int64_t>(scene->size())},
                {"placed", placed},
                {"prefabs", listed(prefabs)},
                {"components", listed(components)},
                {"game_components", plan.unknown_components},
                {"assets", listed(others)}};
    if (!plan.unknown_relations.empty()) facts.push_back({"relations", plan.unknown_relations});
    if (disabled != 0) facts.push_back({"disabled", disabled});
    return facts;
}

#else

namespace {
struct UnreadableScene {};
}  // namespace

void add_scene_reading(Assets& assets) {
    assets.add_loader<UnreadableScene>([](LoadContext&) -> Result<UnreadableScene> {
        return detail::missing_library("reading a scene", "kitloft::save");
    });
}

AnyHandle load_scene(Assets& assets, const std::string& path) {
    return assets.load<UnreadableScene>(path);
}

Result<Facts> scene_facts(Assets& assets, const std::string& path) {
    return *assets.load_now<UnreadableScene>(path).error();
}

#endif

}  // namespace kitloft::tool
