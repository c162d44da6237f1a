#include "stream/streamer.hpp"

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <utility>

#include <kitloft/scene/transform.hpp>

#include "assets/paths.hpp"
#include "stream/regions/migration.hpp"

namespace kitloft::detail {
namespace {

constexpr std::size_t catching_up_factor = 16;
constexpr int steps_to_wait_for_anchor = 120;
constexpr int steps_between_failed_spills = 600;

}  // namespace

Streamer::Streamer(Assets& assets, const Schema& schema, std::string_view path, StreamOptions options,
                   std::source_location where)
    : context_{assets, TrackedTypes{schema}, std::move(options), where},
      path_{path},
      layout_{assets, path, where},
      prefabs_{context_},
      records_{context_.options.spill_folder} {
    layout_.update();
}

Streamer* Streamer::of(const World& world) noexcept {
    const auto* resource = world.find_resource<StreamerResource>();
    return resource != nullptr ? resource->streamer.get() : nullptr;
}

void Streamer::take_over(World& world, Streamer* before) {
    const auto* last = world.find_resource<const StreamedWorld>();
    const bool is_another = last != nullptr && path_identity(last->path) != path_identity(path_);
    if (before != nullptr) {
        records_ = before->records_;
        // What was spawned or moved in this step is still of the world that is being left.
        if (is_another && before->layout_.ready()) before->migrate(world);
    }
    world.set_resource(StreamedWorld{path_});
    find_regions(world);
    if (!is_another) return;
    for (auto& [id, in_use] : regions_) in_use.wanted = false;
}

void Streamer::follow_restore(World& world) {
    const auto* restored = world.find_resource<const StreamedWorld>();
    if (restored == nullptr) {
        world.set_resource(StreamedWorld{path_});
    } else if (restored->path != path_) {
        path_ = restored->path;
        layout_ = WorldLayout{context_.assets, path_, context_.where};
        layout_.update();
    }
    find_regions(world);
}

void Streamer::find_regions(const World& world) {
    anchors_.forget();
    catching_up_ = false;
    holders_.find_all(world);
    std::erase_if(failures_, [](const auto& failure) { return failure.second.is_of_records; });
    for (auto& [id, in_use] : regions_) {
        in_use.region.drop_work();
        in_use.wanted = false;
    }
    world.query<const RegionMemory>().include_disabled().each([&](const RegionMemory& memory) {
        for (const RegionRecord& record : memory.records) records_.add(record);
        if (memory.phase == RegionPhase::asleep && !memory.arrivals) return;
        const std::uint64_t id = region_id(memory.name);
        InUse& in_use = regions_.try_emplace(id, ActiveRegion{id}).first->second;
        in_use.wanted = memory.phase == RegionPhase::awake;
        // If its files are in memory, it is then awake without waiting for a step.
        if (const RegionPlace* place = in_use.wanted ? layout_.find(id) : nullptr)
            in_use.region.load_files(*place, context_, prefabs_, 0);
    });
}

void Streamer::migrate(World& world) {
    for (const std::uint64_t id : migrate_entities(world, layout_, anchors_, holders_))
        regions_.try_emplace(id, ActiveRegion{id});
}

void Streamer::warn_of_no_anchor() {
    if (steps_with_no_anchor_ > steps_to_wait_for_anchor) return;
    steps_with_no_anchor_ = anchors_.empty() ? steps_with_no_anchor_ + 1 : steps_to_wait_for_anchor + 1;
    if (steps_with_no_anchor_ != steps_to_wait_for_anchor) return;
    context_.warn_once(
        path_ +
        ": no region is loading, since there is no anchor.\nGive the player or the camera a StreamAnchor and a " +
        (layout_.is_3d() ? "Transform3d" : "Transform") + ", and keep it enabled.");
}

bool Streamer::update(World& world, Pace pace) {
    layout_.update();
    report_world_file(world);
    if (layout_.ready()) {
        context_.is_3d = layout_.is_3d();
        anchors_.update(world, layout_.is_3d());
        warn_of_no_anchor();
        migrate(world);
    }
    const std::vector<Turn> turns = take_turns(world);
    notice_landing(world, turns);

    constexpr std::size_t most_entities = SIZE_MAX / (work_to_wake * catching_up_factor);
    const std::size_t entities = std::clamp<std::size_t>(context_.options.entities_per_step, 1, most_entities);
    const Allowance allowance{
        pace == Pace::at_once ? SIZE_MAX : entities * work_to_wake * (catching_up_ ? catching_up_factor : 1)};
    RegionStep step{
        world, context_, holders_, prefabs_, records_, failures_, layout_.signature(), level_seconds(world), allowance};
    bool settled = layout_.ready() || layout_.error() != nullptr;
    int priority = 0;
    for (const Turn& turn : turns) {
        ActiveRegion& region = regions_.at(turn.id).region;
        region.update(step, turn.place, priority--);
        settled = settled && region.is_settled();
        if (turn.place == nullptr && region.is_settled()) regions_.erase(turn.id);
    }
    // So that this step's systems find them in place.
    if (step.any_woke) update_transforms(world);
    spill(pace == Pace::at_once);
    return settled;
}

void Streamer::report_world_file(World& world) {
    // A reload that fails leaves the regions as they were, and `Assets` reports it.
    const Error* error = layout_.ready() && layout_.error() == layout_.file().error() ? nullptr : layout_.error();
    if (error == nullptr) return reported_world_error_.clear();
    if (std::exchange(reported_world_error_, error->message) == error->message) return;
    const Error cause = *error;
    if (!layout_.file().failed()) context_.options.log.write(LogLevel::error, cause.message);
    world.trigger(RegionEvent{RegionEvent::Kind::failed, layout_.file().path(), &cause});
}

/// Those to wake come nearest first, and those to put to sleep furthest first.
std::vector<Streamer::Turn> Streamer::take_turns(const World& world) {
    for (const RegionPlace* place : anchors_.to_load(layout_))
        regions_.try_emplace(place->id, ActiveRegion{place->id}).first->second.wanted = true;
    std::vector<Turn> turns;
    turns.reserve(regions_.size());
    for (auto& [id, in_use] : regions_) {
        // Those of a saved game wait for the world's file. Those of the world before do not.
        if (in_use.wanted && !layout_.ready()) continue;
        const RegionPlace* place = layout_.find(id);
        in_use.wanted = in_use.wanted && place != nullptr && (anchors_.empty() || anchors_.keeps(*place));
        turns.push_back({place != nullptr ? anchors_.distance_to(*place) : 0, id, in_use.wanted ? place : nullptr});
    }
    // Waking is more urgent, unless so many wait to sleep that memory would grow.
    const auto leaving = std::ranges::count_if(
        turns, [&](const Turn& turn) { return turn.place == nullptr && holders_.is_awake(world, turn.id); });
    const auto staying = std::ranges::count_if(turns, [](const Turn& turn) { return turn.place != nullptr; });
    const bool sleep_first = !catching_up_ && 2 * leaving > staying;
    std::ranges::sort(turns, {}, [sleep_first](const Turn& turn) {
        const bool sleeps = turn.place == nullptr;
        return std::tuple{sleeps != sleep_first, sleeps ? -turn.distance : turn.distance, turn.id};
    });
    return turns;
}

void Streamer::notice_landing(const World& world, const std::vector<Turn>& turns) {
    bool landed = false;
    bool waiting = false;
    for (const Turn& turn : turns) {
        if (turn.place == nullptr || !anchors_.needs(*turn.place)) continue;
        const RegionState state = state_of(world, turn.id);
        if (state == RegionState::awake || state == RegionState::failed) continue;
        waiting = true;
        landed = landed || turn.distance == 0;
    }
    catching_up_ = waiting && (catching_up_ || landed);
}

double Streamer::level_seconds(const World& world) const noexcept {
    for (const auto& [id, in_use] : regions_) {
        const RegionMemory* memory = holders_.memory_of(world, id);
        if (memory == nullptr || memory->phase != RegionPhase::awake || memory->levels.empty()) continue;
        if (const auto* level = world.find<Level>(memory->levels.front())) return level->seconds;
    }
    return context_.options.level.seconds;
}

void Streamer::spill(bool at_once) {
    if (steps_until_spill_ > 0) --steps_until_spill_;
    if (steps_until_spill_ > 0 && !at_once) return;
    const Result<void> spilled = records_.spill(context_.options.remembered_budget_bytes);
    if (spilled) return;
    steps_until_spill_ = steps_between_failed_spills;
    context_.warn_once(spilled.error().message +
                       "\nWhat regions remember stays in memory. Make room, or set StreamOptions::spill_folder.");
}

RegionState Streamer::state_of(const World& world, std::uint64_t region) const noexcept {
    const auto found = regions_.find(region);
    RegionState state = found != regions_.end() ? found->second.region.state(world, holders_) : RegionState::asleep;
    // The next step drops what it has begun.
    if (state == RegionState::waking && !found->second.wanted) state = RegionState::asleep;
    return state == RegionState::asleep && failures_.contains(region) ? RegionState::failed : state;
}

std::vector<std::uint64_t> Streamer::regions_in_use() const {
    std::vector<std::uint64_t> ids;
    ids.reserve(regions_.size());
    for (const auto& entry : regions_) ids.push_back(entry.first);
    return ids;
}

std::string_view Streamer::error_of(std::uint64_t region) const noexcept {
    const auto found = failures_.find(region);
    return found != failures_.end() ? std::string_view{found->second.message} : std::string_view{};
}

}  // namespace kitloft::detail
