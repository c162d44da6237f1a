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

/// A `*.scene.json` file: one entity and its descendants, ready for `spawn_scene` to copy. A prefab is a scene that is
/// copied into another. It is ready once its prefabs and assets have settled. A prefab that fails, fails it; any other
/// asset that fails is a warning, and its field holds the failed handle.
class Scene {
public:
    /// The number of entities in a copy, with those of the prefabs that it places.
    [[nodiscard]] std::size_t size() const noexcept;

private:
    friend detail::ScenePlan;
    Scene() noexcept = default;

    std::shared_ptr<const detail::ScenePlan> plan_;
};

/// A scene past a limit fails with `ErrorCode::over_limit` before its prefabs are expanded.
struct SceneOptions {
    std::size_t limit_entities = 1'000'000;  ///< In one copy, with those of nested prefabs.
    /// Of its file with every prefab written out in each place, and again for each prefab below it.
    std::uint64_t limit_bytes = std::uint64_t{1} << 30U;
    /// Passes over components that the schema lacks, as a server might. Otherwise one is an error.
    bool skip_unknown_components = false;
};

/// Teaches `assets` to load `Scene`s. It keeps a copy of the schema, so describe everything first.
void add_scene_loader(Assets& assets, const Schema& schema, const SceneOptions& options = {});

struct SaveSceneOptions {
    /// Leaves out components that are neither described nor skipped, rather than failing with the name of one.
    bool skip_undescribed = false;
};

/// The text of a scene file that holds `root` and its descendants, or with `Entity{}` the whole world. `path` is where
/// the file will stand, from the root of the mounts, since it names assets from there.
///
/// A copy of another scene is written as that prefab and what differs from it. Fields at their defaults are left out.
/// Fails if a field names a living entity that is not written, or if a prefab is not ready.
[[nodiscard]] Result<std::string> encode_scene(const World& world, const Schema& schema, Entity root,
                                               std::string_view path, const SaveSceneOptions& options = {});

/// Writes that text to `path` in `folder`, which is the mount's place on disk. The old file stays whole on any failure.
[[nodiscard]] Result<void> save_scene(const World& world, const Schema& schema, Entity root, std::string_view folder,
                                      std::string_view path, const SaveSceneOptions& options = {});

}  // namespace kitloft
