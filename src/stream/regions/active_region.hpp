#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include <kitloft/stream/regions.hpp>

#include "stream/phases/clearer.hpp"
#include "stream/phases/recorder.hpp"
#include "stream/phases/waking.hpp"
#include "stream/regions/holder_index.hpp"

namespace kitloft::detail {

/// Why a region has failed. It outlasts the `ActiveRegion`, so that coming back reports nothing again.
struct RegionFailure {
    std::string message{};
    AnyHandle asset{};           ///< Held, so that `Assets` does not try it and log it again either.
    bool is_of_records = false;  ///< Then it ends with the world's entities.
};

/// What one `update_streaming` gives each region.
struct RegionStep {
    World& world;
    StreamContext& context;
    HolderIndex& holders;
    PrefabFolder& prefabs;
    RecordStore& records;
    std::map<std::uint64_t, RegionFailure>& failures;
    std::uint64_t layout_signature;
    double level_seconds;
    Allowance allowance;
    bool any_woke = false;
};

/// The work in hand for a region that is in use. Its phase is in the world, so any work can be dropped and begun again.
class ActiveRegion {
public:
    explicit ActiveRegion(std::uint64_t id) noexcept : id_(id) {}

    /// Takes it a step nearer to being awake at `place`, or with null to being asleep.
    void update(RegionStep& step, const RegionPlace* place, int priority);
    /// `update` calls it too.
    void load_files(const RegionPlace& place, const StreamContext& context, PrefabFolder& prefabs, int priority) {
        files_.update(place, priority, context.assets, prefabs, context.where);
    }
    /// After the world has been replaced.
    void drop_work() noexcept;

    [[nodiscard]] RegionState state(const World& world, const HolderIndex& holders) const noexcept;
    /// Whether the last `update` left it as it should be.
    [[nodiscard]] bool is_settled() const noexcept { return settled_; }

private:
    void advance(RegionStep& step, const RegionPlace* place, int priority);
    void update_asleep(RegionStep& step, const RegionPlace* place);
    void update_awake(RegionStep& step, const RegionPlace* place);
    void update_recording(RegionStep& step, const RegionPlace* place);
    void update_clearing(RegionStep& step);

    /// Returns whether the model of the files is complete. Otherwise it needs more steps, or has failed.
    [[nodiscard]] bool read_files(RegionStep& step, const RegionPlace& place);
    [[nodiscard]] bool read_records(RegionStep& step, const RegionPlace& place, Allowance& allowance);
    void spawn(RegionStep& step, Allowance& allowance);
    void enable(RegionStep& step) const;
    void fall_asleep(RegionStep& step);
    void apply_reload(RegionStep& step, const RegionPlace& place);
    void fail(RegionStep& step, const RegionPlace& place, const Error& error, const AnyHandle& asset = {});
    void announce(RegionStep& step, RegionEvent::Kind kind) const;

    std::uint64_t id_;
    Entity holder_;
    RegionFiles files_;
    std::uint64_t signature_ = 0;  ///< Of the files that `waking_`, `failed_` and `checked_contents_` are about.
    bool failed_ = false;
    bool settled_ = false;
    bool updating_ = false;
    std::optional<std::uint64_t> checked_contents_;  ///< A `RegionMemory::contents` that needs no reload.
    std::unique_ptr<Waking> waking_;
    std::unique_ptr<RegionRecorder> recorder_;
    std::unique_ptr<RegionClearer> clearer_;
};

}  // namespace kitloft::detail
