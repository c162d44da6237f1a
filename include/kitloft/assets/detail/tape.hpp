#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <kitloft/assets/assets.hpp>

namespace kitloft::detail {

/// A change to an asset that a game can see, and whose moment depends on threads, disks or the budget.
struct AssetMove {
    /// The values are stored in files.
    enum class Kind : std::uint8_t {
        loaded = 0,
        failed = 1,
        freed = 2,    ///< Also a failure that is forgotten, and a load that is cancelled after it was read.
        changed = 3,  ///< Its file has changed, so it will reload. This cannot be replayed.
    };

    Kind kind = Kind::loaded;
    std::uint64_t call = 0;     ///< The "owner" call in which it happened, counted from 1 in its stretch.
    std::uint64_t type = 0;     ///< `TypeId::hash`.
    std::uint64_t variant = 0;  ///< Tells apart assets that differ only in their settings. 0 with none.
    std::string path{};         ///< In lower case.

    friend bool operator==(const AssetMove&, const AssetMove&) = default;
};

/// Records when assets settle and go, stretch by stretch, and makes a later run do the same. All are "owner" calls.
struct AssetTape {
    static void record(Assets& assets);
    /// Ends a stretch of the recording, and returns its moves.
    [[nodiscard]] static std::vector<AssetMove> take(Assets& assets);

    /// Begins a stretch of a replay, after making any moves that are left of the one before.
    /// From now on an asset settles or goes only by a move, which waits for it if need be, or because the game waits
    /// for it. No file is watched.
    static void cue(Assets& assets, std::vector<AssetMove> moves);

    struct Doubts {
        std::string skipped{};    ///< The first move that could not be made, which may not matter.
        std::string different{};  ///< The first asset that loaded where it had failed, or the reverse.
    };
    [[nodiscard]] static Doubts doubts(Assets& assets);

    /// Ends recording or replaying.
    static void stop(Assets& assets);
};

}  // namespace kitloft::detail
