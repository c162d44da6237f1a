#include <algorithm>
#include <unordered_map>
#include <utility>

#include <kitloft/media/map_world.hpp>
#include <kitloft/save/prefab.hpp>
#include <kitloft/stream.hpp>

#include "core/quote.hpp"
#include "flyover/anchors.hpp"
#include "flyover/camera.hpp"
#include "flyover/outlines.hpp"
#include "preview/level_look.hpp"
#include "preview/subject.hpp"
#include "preview/viewpoints.hpp"
#include "scenes.hpp"

namespace kitloft::tool {
namespace {

/// An idle world is still listed this often, to notice reloads.
constexpr int steps_between_listings = 15;

/// A world of maps or of scenes, streamed as a game would stream it.
class Flyover final : public Subject {
public:
    Flyover(Assets& assets, const AnyHandle& file, SubjectOptions options)
        : Subject(file), assets_(&assets), options_(std::move(options)), camera_entity_(world_.spawn()) {
        // The scene loader has a schema without streaming, so an anchor in a scene is skipped as the game's own would
        // be.
        Schema schema = scene_schema();
        describe_streaming(schema);
        stream_world(world_, assets, schema, file.path(),
                     {.prefab_folder = options_.prefab_folder.value_or(""),
                      .level = {.parallax = false, .objects = options_.objects},
                      .entities_per_step = 2048,
                      .log = {.level = LogLevel::off}});
        world_.on_event<RegionEvent>([this](const RegionEvent&) { steps_until_listing_ = 0; });
        list();
        if (options_.regions == LoadRegions::all) anchors_.remove_cap();
    }

    [[nodiscard]] const Error* error() const override {
        const Error* own = asset().error();
        return own != nullptr || region_error_.message.empty() ? own : &region_error_;
    }

    [[nodiscard]] Result<void> check_options() const override {
        if (options_.region.empty() || find_start() != nullptr) return {};
        return Error{std::string{asset().path()} + ": it has no region " + detail::in_quotes(options_.region) +
                         ". `kitloft inspect` lists its maps or scenes.",
                     ErrorCode::bad_usage};
    }

    [[nodiscard]] glm::vec2 own_size() const override {
        const WorldBox box = whole_box();
        return list_.is_3d ? Orbit::picture_size : glm::vec2{box.high - box.low};
    }

    void fit(glm::vec2 pixels) override {
        list();
        const RegionInfo* start = has_stepped_ ? nullptr : find_start();
        WorldBox box = start != nullptr ? box_of(*start) : whole_box();
        if (start != nullptr) box = {2.0F * box.low - box.high, 2.0F * box.high - box.low};  // With its neighbours.
        camera_->fit(box, pixels);
        if (options_.regions != LoadRegions::nearby_in_background) load_view(pixels);
    }

    void step(App& app, float seconds) override {
        has_stepped_ = true;
        if (!is_of_scenes()) cycle_objects(app, options_.objects);
        camera_->step(app, seconds);
        const bool moved = place_anchors(app.window().pixel_size());
        update_scenes(world_);
        update_streaming(world_);
        end_step(world_, seconds);
        if (!moved && is_settled_ && --steps_until_listing_ > 0) return;
        list();
        if (is_settled_ && anchors_.adapt_cap(*assets_)) is_settled_ = false;
    }

    void draw(DrawList& list, glm::ivec2 pixels) override {
        world_.each([&](Entity entity, const Camera&) { world_.remove<Camera>(entity); });
        world_.each([&](Entity entity, const Camera3d&) { world_.remove<Camera3d>(entity); });
        camera_->aim(world_, camera_entity_, pixels);
        const std::vector<Entity> grounds = arrange_levels();
        draw_outlines(list, list_, Outlined::unloaded, camera_->to_clip(), pixels);
        painter_.paint(world_, list, {.pixels = pixels});
        draw_outlines(list, list_, Outlined::failed, camera_->to_clip(), pixels);
        for (const Entity ground : grounds) world_.despawn(ground);
    }

    [[nodiscard]] std::string caption() const override {
        const std::size_t all = list_.regions.size();
        const auto awake =
            static_cast<std::size_t>(std::ranges::count(list_.regions, RegionState::awake, &RegionInfo::state));
        const auto broken = std::ranges::count_if(list_.regions, [](const auto& one) { return !one.error.empty(); });
        std::string text = awake < all ? std::to_string(awake) + " of " : "";
        text += std::to_string(all) + (is_of_scenes() ? " region" : " map") + (all == 1 ? "" : "s");
        if (broken > 0) text += ", " + std::to_string(broken) + " broken";
        if (const MapWorld* maps = asset().as<MapWorld>().get(); maps != nullptr && maps->world_names.size() > 1)
            text += ", one of " + std::to_string(maps->world_names.size()) + " worlds";
        return text + (is_of_scenes() ? "" : "   O: objects") + camera_->hint();
    }

private:
    [[nodiscard]] bool is_of_scenes() const { return asset().type() == type_id<SceneWorld>(); }

    [[nodiscard]] const RegionInfo* find_start() const {
        const std::string& name = options_.region;
        const auto found = std::ranges::find_if(list_.regions, [&](const RegionInfo& region) {
            return ('/' + region.name).ends_with('/' + name) || std::ranges::count(short_names(region), name) > 0;
        });
        return !name.empty() && found != list_.regions.end() ? &*found : nullptr;
    }

    [[nodiscard]] WorldBox whole_box() const {
        WorldBox whole = list_.regions.empty() ? WorldBox{} : box_of(list_.regions.front());
        for (const RegionInfo& region : list_.regions)
            whole = {glm::min(whole.low, box_of(region).low), glm::max(whole.high, box_of(region).high)};
        return whole;
    }

    bool place_anchors(glm::vec2 pixels) {
        return anchors_.place(world_, list_, camera_->focus(), camera_->reach(pixels));
    }

    void load_view(glm::vec2 pixels) {
        do {
            place_anchors(pixels);
            wait_for_regions(world_);
        } while (anchors_.adapt_cap(*assets_));
        end_step(world_, 0);
        list();
    }

    void list() {
        const bool was_3d = list_.is_3d;
        list_ = list_regions(world_);
        if (!camera_ || list_.is_3d != was_3d) camera_ = flying_camera(list_.is_3d);
        steps_until_listing_ = steps_between_listings;
        is_settled_ = true;
        region_error_ = {list_.error};
        order_.clear();
        for (RegionInfo& region : list_.regions) {
            if (region.state == RegionState::awake) note_awake(region);
            is_settled_ = is_settled_ && (region.state == RegionState::awake || region.state == RegionState::asleep ||
                                          region.state == RegionState::failed);
            if (region_error_.message.empty()) region_error_.message = region.error;
        }
    }

    void note_awake(RegionInfo& region) {
        order_.emplace(region.name, std::pair{region.depth, order_.size()});
        // After a reload that fails, a region stays as it was, and only its asset has the error.
        const AnyHandle file = is_of_scenes() ? AnyHandle{assets_->load<Scene>(region.path)}
                                              : AnyHandle{assets_->load<TileMap>(region.path)};
        if (const Error* error = file.error(); error != nullptr && region.error.empty()) region.error = error->message;
    }

    /// Gives each map layers of its own, those of a greater depth in front. Returns the backgrounds that it spawns.
    std::vector<Entity> arrange_levels() {
        std::vector<std::pair<std::pair<int, std::size_t>, Entity>> maps;
        world_.each([&](Entity entity, Level& level) {
            level.parallax = false;
            const auto order = order_.find(region_of(world_, entity));
            if (!is_of_scenes() && order != order_.end() && !world_.parent(entity))
                maps.emplace_back(order->second, entity);
        });
        std::ranges::sort(maps);
        std::vector<Entity> grounds;
        int first_layer = lowest_map_layer;
        for (const auto& [order, entity] : maps) {
            auto& level = world_.get<Level>(entity);
            level.objects = options_.objects;
            level.first_layer = std::exchange(first_layer, first_layer + layers_taken_by(level.map));
            if (const std::optional<Sprite> ground = background_of(level))
                grounds.push_back(world_.spawn(Transform{world_.get<const Transform>(entity).position}, *ground));
        }
        return grounds;
    }

    Assets* assets_;
    SubjectOptions options_;
    World world_;
    Painter painter_;
    Entity camera_entity_;
    std::unique_ptr<FlyingCamera> camera_;
    CappedAnchors anchors_;

    RegionList list_;
    /// The depth of each region that is awake, and its turn in the file.
    std::unordered_map<std::string, std::pair<int, std::size_t>> order_;
    Error region_error_;  ///< The first.
    int steps_until_listing_ = 0;
    bool is_settled_ = false;
    bool has_stepped_ = false;  ///< From then on, `fit` shows all, and not the region to start at.
};

}  // namespace

std::unique_ptr<Subject> flyover_subject(Assets& assets, const AnyHandle& world, const SubjectOptions& options) {
    return std::make_unique<Flyover>(assets, world, options);
}

}  // namespace kitloft::tool
