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

/// Counts since the `Assets` was made, and totals now. A loader's requests count like any other.
struct AssetStats {
    std::size_t hits = 0;            ///< Requests that found their asset, even loading or failed.
    std::size_t misses = 0;          ///< Requests that started a load.
    std::size_t loaded = 0;          ///< Assets that are ready now.
    std::size_t resident_bytes = 0;  ///< What those count for.
    std::size_t loading = 0;         ///< Loads and reloads under way.
    std::size_t failed = 0;          ///< Failures now remembered, which have no value.
    std::size_t reloads = 0;         ///< Reloads that succeeded.
    std::uint64_t saved_bytes = 0;   ///< Saved by sharing: what the hits would have taken as copies of their own.
};

/// One asset, as it was when `Assets::list` was called.
struct AssetInfo {
    AssetId id{};
    std::string path{};
    TypeId type{};
    AssetState state = AssetState::empty;
    std::uint32_t version = 0;
    std::size_t size_bytes = 0;
    /// Those in the game and in other assets' values. An asset is also kept by any that lists it as a dependency.
    std::size_t handles = 0;
    std::vector<AssetId> dependencies{};
    std::vector<std::string> files{};       ///< What its last load read: its own file, then any others.
    std::chrono::microseconds load_time{};  ///< Spent reading and in its loader, not in the queue.
    std::source_location first_asked{};
    /// For a failed dependency the code is `dependency`, and `file` is the one at fault.
    std::optional<Error> error{};
    /// From its last load: the loader's own, optional dependencies that failed (`ErrorCode::dependency`), and its
    /// references whose letter case differs from the file's (`ErrorCode::miscased`, whose `file` is the path asked
    /// for).
    std::vector<Error> warnings{};
};

}  // namespace kitloft
