#include "save/scenes/cycles.hpp"

#include <cstdint>
#include <filesystem>
#include <set>
#include <string_view>
#include <system_error>
#include <unordered_map>
#include <utility>

#include <kitloft/assets/assets.hpp>

#include "assets/paths.hpp"
#include "core/files.hpp"
#include "core/quote.hpp"
#include "save/scenes/draft.hpp"
#include "save/scenes/instance.hpp"

namespace kitloft::detail {
namespace {

/// `through` is the asset that names the file, or empty if what is written names it directly.
Error depends_on_itself(std::string_view through) {
    return {"it would depend on itself" + (through.empty() ? "" : ", through " + in_quotes(through)) +
                ", and could not be loaded again. Write it under another name.",
            ErrorCode::cycle};
}

/// Null if no scene that is at hand has loaded.
const Assets* assets_of_scenes(const World& world, std::span<const AnyHandle> used) {
    const Assets* assets = nullptr;
    const auto look_at = [&assets](const Handle<Scene>& scene) {
        if (assets == nullptr && scene.ready()) assets = ScenePlan::of(*scene).assets;
    };
    for (const AnyHandle& handle : used) look_at(handle.as<Scene>());
    if (assets != nullptr) return assets;
    world.query<const SceneInstance>().include_disabled().each(
        [&](const SceneInstance& instance) { look_at(instance.scene); });
    return assets;
}

/// The other scenes that a file names, found without loading any.
struct SceneLinks {
    std::string own_path{};  ///< In the file's own letter case.
    std::vector<std::string> references{};
};

/// `name` is the type's in the file, and `versions` may be null.
void collect_links_in_value(const Node& from, const Description& type, std::string_view name, const Node* versions,
                            SceneLinks& links) {
    const JsonReading reading{.asset = [&links](const AssetRequest& asked) -> Result<AnyHandle> {
                                  if (asked.handle_type->asset_type == type_id<Scene>())
                                      links.references.emplace_back(asked.path);
                                  return AnyHandle{};
                              },
                              .entity = [count = 0U](const Node&) mutable { return part_reference(count++); }};
    const Node* listed = versions != nullptr ? versions->member(name) : nullptr;
    OwnedValue value = type.make();
    // A file with a mistake in it still names what was read before that.
    read_json(from, type, listed != nullptr ? version_in(*listed) : type.version(), value.edit(), reading);
}

void collect_links(const Node& entity, const Node& top, const Schema& schema, SceneLinks& links) {
    for (const Node& member : entity.children) {
        if (member.name == "prefab" && member.kind == Node::Kind::text) links.references.push_back(member.text);
        for (const Node& item : member.children) {
            if (member.name == "children" || member.name == "overrides") collect_links(item, top, schema, links);
            const Description* component = member.name == "components" ? schema.find_component(item.name) : nullptr;
            if (component != nullptr)
                collect_links_in_value(item, *component, item.name, top.member("versions"), links);
            const Description* relation = member.name == "relations" ? schema.find_relation(item.name) : nullptr;
            if (relation == nullptr || item.kind != Node::Kind::object) continue;
            for (const Node& data : item.children)
                collect_links_in_value(data, *relation, item.name, top.member("relation_versions"), links);
        }
    }
}

Result<SceneLinks> read_links(LoadContext& in, const Schema& schema) {
    SceneLinks links{in.path()};
    SceneDocument document;
    if (document.parse(in.text(), {})) collect_links(document.top, document.top, schema, links);
    return links;
}

/// The folder is not the mounted one if a scene that is missing from it has the name and contents of the target.
Result<void> check_folder_is_the_mount(std::span<const Handle<Scene>> needed, const std::string& folder,
                                       const std::string& path) {
    for (const Handle<Scene>& scene : needed) {
        if (!scene.ready() || fold_path(name_of(scene.path())) != fold_path(name_of(path))) continue;
        std::error_code ignored;
        if (std::filesystem::exists(path_from_utf8(folder + std::string{scene.path()}), ignored)) continue;
        const Result<std::string> target = read_whole_file(folder + path, SceneOptions{}.limit_bytes);
        if (!target || fnv1a_64(*target) != ScenePlan::of(*scene).file_hash) continue;
        return Error{"that file is the scene " + in_quotes(scene.path()) +
                         ", so it would depend on itself. Pass the mounted folder, and the path inside that.",
                     ErrorCode::cycle};
    }
    return {};
}

}  // namespace

Result<std::vector<Handle<Scene>>> scenes_needed_by(const World& world, std::span<const AnyHandle> used,
                                                    const std::string& path) {
    const Assets* assets = used.empty() ? nullptr : assets_of_scenes(world, used);
    std::unordered_map<AssetId, std::vector<AssetId>> unvisited;
    if (assets != nullptr) {
        for (AssetInfo& info : assets->list()) unvisited.emplace(info.id, std::move(info.dependencies));
    }
    std::vector<std::pair<AnyHandle, AnyHandle>> left;  // An asset, and the one that loaded it.
    left.reserve(used.size());
    for (const AnyHandle& handle : used) left.emplace_back(handle, AnyHandle{});
    std::vector<Handle<Scene>> scenes;
    while (!left.empty()) {
        const auto [asset, asker] = std::move(left.back());
        left.pop_back();
        if (asset.type() == type_id<Scene>()) {
            if (fold_path(asset.path()) == fold_path(path)) return depends_on_itself(asker.path());
            scenes.push_back(asset.as<Scene>());
        }
        if (assets == nullptr || assets->find(asset.id()) != asset) continue;
        if (const auto dependencies = unvisited.extract(asset.id())) {
            for (const AssetId id : dependencies.mapped()) left.emplace_back(assets->find(id), asset);
        }
    }
    return scenes;
}

Result<void> check_files_for_cycle(const Schema& schema, std::span<const Handle<Scene>> needed,
                                   const std::string& folder, const std::string& path) {
    if (needed.empty()) return {};
    Assets files{{.workers = 0, .log = {.level = LogLevel::off}}};
    if (!files.mount(folder)) return {};  // It has yet to be made.
    files.add_loader<SceneLinks>([&schema](LoadContext& in) { return read_links(in, schema); });

    std::vector<std::pair<std::string, std::string>> left;  // A scene's path, and that of the one that names it.
    left.reserve(needed.size());
    for (const Handle<Scene>& scene : needed) left.emplace_back(scene.path(), "");
    std::set<std::string> seen;
    while (!left.empty()) {
        const auto [scene, asker] = std::move(left.back());
        left.pop_back();
        if (fold_path(scene) == fold_path(path)) return depends_on_itself(asker);
        if (!seen.insert(fold_path(scene)).second) continue;
        const Handle<SceneLinks> links = files.load_now<SceneLinks>(scene);
        if (!links.ready()) continue;  // It may be in another mount.
        std::error_code ignored;
        if (std::filesystem::equivalent(path_from_utf8(folder + links->own_path), path_from_utf8(folder + path),
                                        ignored)) {
            return depends_on_itself(scene);
        }
        for (const std::string& reference : links->references) {
            left.emplace_back(normalise(join(folder_of(scene), reference)), scene);
        }
    }
    return check_folder_is_the_mount(needed, folder, path);
}

}  // namespace kitloft::detail
