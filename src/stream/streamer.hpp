#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "stream/regions/active_region.hpp"
#include "stream/regions/anchors.hpp"

namespace kitloft::detail {

/// Streams one world's regions. It holds only what can be worked out again, so snapshots and saved games leave it out.
class Streamer {
public:
    Streamer(Assets& assets, const Schema& schema, std::string_view path, StreamOptions options,
             std::source_location where);
    Streamer(const Streamer&) = delete;
    Streamer& operator=(const Streamer&) = delete;

    /// Null before `stream_world`.
    [[nodiscard]] static Streamer* of(const World& world) noexcept;

    enum class Pace { spread, at_once };
    /// Returns whether all is as it should be, so that there is nothing to wait for.
    bool update(World& world, Pace pace);
    /// Starts in a world in which another, `before`, may have been streaming.
    void take_over(World& world, Streamer* before);
    /// Catches up with a world whose entities have been replaced, which may be those of another world's file.
    void follow_restore(World& world);

    [[nodiscard]] Assets& assets() const noexcept { return context_.assets; }
    [[nodiscard]] const std::string& path() const noexcept { return path_; }
    [[nodiscard]] const WorldLayout& layout() const noexcept { return layout_; }
    [[nodiscard]] const Anchors& anchors() const noexcept { return anchors_; }
    [[nodiscard]] const HolderIndex& holders() const noexcept { return holders_; }
    [[nodiscard]] RegionState state_of(const World& world, std::uint64_t region) const noexcept;
    /// The ids of the regions that are not asleep, in ascending order.
    [[nodiscard]] std::vector<std::uint64_t> regions_in_use() const;
    /// Empty unless it failed when it was last tried.
    [[nodiscard]] std::string_view error_of(std::uint64_t region) const noexcept;

private:
    struct Turn {
        float distance = 0;
        std::uint64_t id = 0;
        const RegionPlace* place = nullptr;  ///< Null if it should be asleep.
    };

    void find_regions(const World& world);
    void migrate(World& world);
    void warn_of_no_anchor();
    void report_world_file(World& world);
    [[nodiscard]] std::vector<Turn> take_turns(const World& world);
    void notice_landing(const World& world, const std::vector<Turn>& turns);
    [[nodiscard]] double level_seconds(const World& world) const noexcept;
    void spill(bool at_once);

    StreamContext context_;
    std::string path_;
    WorldLayout layout_;
    PrefabFolder prefabs_;
    RecordStore records_;
    Anchors anchors_;
    HolderIndex holders_;
    struct InUse {
        ActiveRegion region;
        bool wanted = false;  ///< An anchor has called for it, and none has let it go.
    };
    std::map<std::uint64_t, InUse> regions_;
    std::map<std::uint64_t, RegionFailure> failures_;
    std::string reported_world_error_;
    bool catching_up_ = false;
    int steps_until_spill_ = 0;
    int steps_with_no_anchor_ = 0;
};

/// The world's resource.
struct StreamerResource {
    static constexpr auto in_snapshots = InSnapshots::skip;
    std::unique_ptr<Streamer> streamer;
};

}  // namespace kitloft::detail
