#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <kitloft/assets/asset_group.hpp>
#include <kitloft/core/error.hpp>
#include <kitloft/ecs/entity.hpp>

namespace kitloft {

class World;

/// Later releases may add states.
enum class RegionState {
    asleep,
    loading,  ///< Its files are being read.
    waking,   ///< Its entities are being spawned, disabled.
    awake,
    falling_asleep,  ///< Its entities are disabled, and are being despawned.
    failed,          ///< It is left empty, and what it remembers is kept.
};

/// Is triggered by `update_streaming`. Observe it with `World::on_event`.
struct RegionEvent {
    enum class Kind {
        awake,   ///< Just after all of its entities have been enabled.
        asleep,  ///< Just after they have been disabled.
        failed,  ///< Once for each cause. If the world's own file has failed, `region` is its path.
    };

    Kind kind = Kind::awake;
    std::string_view region{};     ///< Its name. Valid during the call.
    const Error* error = nullptr;  ///< Why it failed. Valid during the call.
};

/// Counts the regions within an anchor's radius, those of them that are awake, and those that have failed. It is
/// `done()` once the place is ready, and it is right as soon as the anchor has been moved. Until the world's own file
/// is ready, it counts only that file. Before `stream_world`, or for an entity that is dead or lacks a `StreamAnchor`
/// or a transform, it counts nothing, and so is `done()`.
[[nodiscard]] LoadProgress stream_progress(const World& world, Entity anchor);
/// The same for any place. It starts no load: put an anchor there for that. In a 3D world, pass a `glm::vec3`.
[[nodiscard]] LoadProgress stream_progress(const World& world, glm::vec2 position, float radius = 0, int depth = 0);
[[nodiscard]] LoadProgress stream_progress(const World& world, glm::vec3 position, float radius = 0, int depth = 0);

/// Returns the name of the region that a streamed entity or its tree belongs to, as of the last `update_streaming`, or
/// "" if there is none. It works for one that is asleep too.
[[nodiscard]] std::string region_of(const World& world, Entity entity);
/// Returns the name of the first region at that depth whose bounds hold the point, awake or not, or "" if there is
/// none.
[[nodiscard]] std::string region_at(const World& world, glm::vec2 position, int depth = 0);
[[nodiscard]] std::string region_at(const World& world, glm::vec3 position, int depth = 0);

struct RegionInfo {
    /// What it is remembered by: its file's path, unless a `SceneWorld` names it. Where a file is listed again, its
    /// position follows, as in "cave.tmx@640,0".
    std::string name{};
    std::string path{};
    glm::vec3 low{0};   ///< The corners of its bounds. In 2D, z is 0.
    glm::vec3 high{0};  ///< A 3D region of any height has an infinite y in both.
    int depth = 0;
    RegionState state = RegionState::asleep;
    std::size_t entities = 0;            ///< That belong to it and are in the world now, without their descendants.
    std::uint64_t remembered_bytes = 0;  ///< In memory.
    std::uint64_t spilled_bytes = 0;     ///< In the temporary file.
    std::string error{};                 ///< The message, if it has failed.
};

struct RegionList {
    std::vector<RegionInfo> regions{};  ///< In the order of the world's file. Empty until that is ready.
    bool is_3d = false;
    std::string error{};  ///< The message, if the world's own file has failed.
    std::string path{};   ///< Of that file. Empty before `stream_world`.
};

/// Describes every region, for tools. Linear in the regions and the streamed entities.
[[nodiscard]] RegionList list_regions(const World& world);

}  // namespace kitloft
