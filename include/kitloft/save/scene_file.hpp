#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include <kitloft/core/result.hpp>
#include <kitloft/ecs/entity.hpp>

namespace kitloft {

class Assets;
class Schema;
class World;

namespace detail {
struct ScenePlan;
}

/// A `*.scene.json` file: one entity and its descendants, which `spawn_scene` instantiates. A prefab is a scene that
/// another scene places. A scene is ready once each of its dependencies has loaded or failed. If a prefab fails, the
/// scene fails. Any other asset that fails gives a warning, and its field holds the failed handle.
class Scene {
public:
    /// The number of entities in an instance, with those of the prefabs that it places.
    [[nodiscard]] std::size_t size() const noexcept;

private:
    friend detail::ScenePlan;
    Scene() noexcept = default;

    std::shared_ptr<const detail::ScenePlan> plan_;
};

/// A scene past a limit fails with `ErrorCode::over_limit` before its prefabs are expanded.
struct SceneOptions {
    std::size_t limit_entities = 1'000'000;  ///< In one instance, with those of nested prefabs.
    /// Limits an estimate of the scene's size with every prefab expanded, plus the same for each prefab that it places.
    std::uint64_t limit_bytes = std::uint64_t{1} << 30U;
    /// Ignores components and relations that the schema lacks, as a server might want. Otherwise they are an error.
    bool skip_unknown_components = false;
    /// The memory for parsing one file may reach this or 16 times the file's size, whichever is more.
    std::uint64_t limit_json_bytes = std::uint64_t{128} << 20U;
};

/// Registers the loader for `Scene` with `assets`. The loader shares `schema` with worker threads, so describe
/// everything first. The schema must have Kitloft's own components: one from `Schema::make_empty` stops the program.
void add_scene_loader(Assets& assets, const Schema& schema, const SceneOptions& options = {});

struct SaveSceneOptions {
    /// Leaves out components and relations that are neither described nor skipped, instead of failing and naming one.
    bool skip_undescribed = false;
};

/// Returns the text of a scene file that holds `root` and its descendants, or with `Entity{}` the whole world. `path`
/// is the file's asset path, which must end in ".scene.json". The paths of other assets are written relative to it.
///
/// An instance of another scene is written as that prefab with overrides. Fields at their defaults are left out.
/// Fails if a field or relation leads to a living entity that is not written, or if a prefab is not ready. Fails with
/// `ErrorCode::cycle` if a prefab or a handle leads to `path` itself.
///
/// If an instance of `path` is among what is written, the call notes in it which entities the text stands for, so that
/// `update_scenes` does not spawn them again. No other thread may use the world meanwhile.
[[nodiscard]] Result<std::string> encode_scene(const World& world, const Schema& schema, Entity root,
                                               std::string_view path, const SaveSceneOptions& options = {});

/// Writes the text of `encode_scene` to `path` inside `folder`, the mounted folder on disk. The write is atomic: on any
/// failure the old file is intact. It also looks for cycles in the folder's files, which may not have reloaded yet.
/// The old file's comments are lost.
[[nodiscard]] Result<void> save_scene(const World& world, const Schema& schema, Entity root, std::string_view folder,
                                      std::string_view path, const SaveSceneOptions& options = {});

}  // namespace kitloft
