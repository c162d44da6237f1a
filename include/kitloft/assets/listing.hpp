#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <source_location>
#include <string>
#include <vector>

#include <kitloft/assets/handle.hpp>

namespace kitloft {

/// Counters since the `Assets` was created, and current totals. Loaders' requests for dependencies count too.
struct AssetStats {
    std::size_t hits = 0;            ///< Requests that found their asset cached, loading or failed.
    std::size_t misses = 0;          ///< Requests that started a load.
    std::size_t loaded = 0;          ///< Assets that are ready now.
    std::size_t resident_bytes = 0;  ///< Their total size, which the budget counts.
    std::size_t loading = 0;         ///< Loads and reloads in progress.
    std::size_t failed = 0;          ///< Failed assets that are cached now.
    std::size_t reloads = 0;         ///< Reloads that succeeded.
    std::uint64_t saved_bytes = 0;   ///< The memory that the hits would have taken if each had loaded its own asset.
    std::size_t device_bytes = 0;    ///< Their textures, meshes and sound buffers, which the budget counts too.
};

/// One asset, as it was when `Assets::list` was called.
struct AssetInfo {
    AssetId id{};
    std::string path{};
    TypeId type{};
    AssetState state = AssetState::empty;
    std::uint32_t version = 0;
    std::size_t size_bytes = 0;
    /// The reference count: handles in the game and in other assets' values. An asset is also kept loaded by any other
    /// that has it in `dependencies`.
    std::size_t handles = 0;
    std::vector<AssetId> dependencies{};
    std::vector<std::string> files{};       ///< The files that its last load read, its own first.
    std::chrono::microseconds load_time{};  ///< Spent reading and in its loader, not in the queue.
    std::source_location first_asked{};
    /// If a dependency has failed, the code is `ErrorCode::dependency` or `ErrorCode::cycle`, and `file` is the file at
    /// fault.
    std::optional<Error> error{};
    /// From its last load: the loader's warnings, optional dependencies that failed (`ErrorCode::dependency`), and
    /// references whose letter case differs from the file's (`ErrorCode::miscased`, with the reference as `file`).
    std::vector<Error> warnings{};
    std::size_t device_bytes = 0;  ///< Its textures, meshes and sound buffers, which `size_bytes` leaves out.
};

}  // namespace kitloft
