// Flies a camera over every region of a large world, and compares its frames with those of the camera standing still.

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <thread>
#include <unordered_set>
#include <vector>

#include <kitloft/assets.hpp>
#include <kitloft/draw.hpp>
#include <kitloft/ecs.hpp>
#include <kitloft/formats.hpp>
#include <kitloft/scene.hpp>
#include <kitloft/stream.hpp>

#include "continent.hpp"
#include "support/compare.hpp"
#include "support/memory_use.hpp"

namespace bench {
namespace {

using namespace kitloft;

constexpr glm::ivec2 screen_size{1920, 1080};
constexpr float anchor_radius = 1200;
constexpr float step_seconds = 1.F / 60;
constexpr double allowed_seconds = 0.002;
constexpr double mebibyte = 1 << 20;

struct Plan {
    int rows = 6;  ///< Of regions, from the top.
    float pixels_per_frame = 12;
    StreamOptions options{};
};

struct Coin {
    int worth = 1;
};
struct Animal {
    glm::vec2 speed{0};
};

Schema game_schema() {
    Schema schema;
    describe_streaming(schema);
    schema.component<Coin>("Coin").field("worth", &Coin::worth);
    schema.component<Animal>("Animal").field("speed", &Animal::speed);
    return schema;
}

/// Its animals walk and the camera takes the coins that it passes, so that every region has something to remember.
class Flight {
public:
    Flight(glm::vec2 start, const StreamOptions& options) {
        assets_.mount(continent_files());
        add_format_loaders(assets_);
        add_scene_loader(assets_, schema_);
        tiles_ = assets_.insert("tiles.png", Image::filled(128, 128, {90, 160, 70, 255}));
        stream_world(world_, assets_, schema_, "continent.world", options);
        camera_ = world_.spawn(Transform{start}, Camera{}, StreamAnchor{.radius = anchor_radius});
        world_.on_event<RegionEvent>([this](const RegionEvent& event) {
            if (event.kind == RegionEvent::Kind::failed) std::abort();
            if (event.kind == RegionEvent::Kind::awake) woken_.emplace(event.region);
        });
        wait_for_regions(world_);
    }

    /// Returns the seconds that the main thread took.
    double frame(glm::vec2 position) {
        const double taken = seconds([&] {
            assets_.update();
            begin_step(world_);
            world_.get<Transform>(camera_).position = position;
            update_streaming(world_);
            play(position);
            end_step(world_, step_seconds);
            list_.reset();
            painter_.paint(world_, list_, Canvas{screen_size});
            static_cast<void>(renderer_.render(list_, screen_size));
        });
        // The rest of the frame is skipped unless the workers need it.
        if (assets_.stats().loading != 0)
            std::this_thread::sleep_for(std::chrono::duration<double>{step_seconds - taken});
        return taken;
    }

    [[nodiscard]] bool view_is_awake(glm::vec2 position) const {
        return stream_progress(world_, position, glm::length(glm::vec2{screen_size}) / 2).done();
    }
    [[nodiscard]] std::size_t regions_woken() const noexcept { return woken_.size(); }
    [[nodiscard]] const World& world() const noexcept { return world_; }

private:
    void play(glm::vec2 position) {
        world_.each(
            [](Transform& transform, const Animal& animal) { transform.position += animal.speed * step_seconds; });
        world_.each([&](Entity entity, const Transform& transform, const Coin&) {
            if (glm::distance(transform.position, position) < 100) world_.despawn(entity);
        });
    }

    Schema schema_ = game_schema();
    Assets assets_{{.budget_bytes = std::size_t{128} << 20U}};
    Handle<Image> tiles_;
    World world_;
    Entity camera_;
    Painter painter_;
    DrawList list_;
    Renderer renderer_ = make_null_renderer();
    std::unordered_set<std::string> woken_;
};

/// To and fro along every third row of regions, which wakes the rows on both sides too.
std::vector<glm::vec2> route_of(const Plan& plan) {
    constexpr float west = region_side;
    constexpr float east = (regions_across - 1) * region_side;
    std::vector<glm::vec2> corners;
    for (int row = 1; row < plan.rows + 1; row += 3) {
        const float y = (static_cast<float>(std::min(row, regions_across - 2)) + 0.5F) * region_side;
        const bool eastwards = corners.size() % 4 == 0;
        corners.emplace_back(eastwards ? west : east, y);
        corners.emplace_back(eastwards ? east : west, y);
    }
    std::vector<glm::vec2> route;
    for (std::size_t leg = 1; leg < corners.size(); ++leg) {
        const auto frames = static_cast<int>(glm::distance(corners[leg - 1], corners[leg]) / plan.pixels_per_frame);
        for (int frame = 0; frame < frames; ++frame)
            route.push_back(
                glm::mix(corners[leg - 1], corners[leg], static_cast<float>(frame) / static_cast<float>(frames)));
    }
    return route;
}

double percentile_ms(const std::vector<double>& sorted, double share) {
    return 1000 * sorted[static_cast<std::size_t>(share * static_cast<double>(sorted.size() - 1))];
}

template <class... Numbers>
std::string printed(const char* format, Numbers... numbers) {
    std::array<char, 256> text{};
    std::snprintf(text.data(), text.size(), format, numbers...);
    return text.data();
}

std::vector<double> stand_still() {
    constexpr glm::vec2 place{32.25F * region_side, 31.5F * region_side};
    Flight flight{place, {}};
    for (int frame = 0; frame < 100; ++frame) flight.frame(place);
    std::vector<double> frames(1000);
    for (double& frame : frames) frame = flight.frame(place);
    std::ranges::sort(frames);
    return frames;
}

void fly(const std::string& title, const Plan& plan) {
    if (!selected(title)) return;
    const std::vector<double> still = stand_still();
    const std::vector<glm::vec2> route = route_of(plan);
    std::vector<double> frames(route.size());
    std::string memory;
    std::size_t late = 0;
    Flight flight{route.front(), plan.options};
    for (std::size_t frame = 0; frame < route.size(); ++frame) {
        frames[frame] = flight.frame(route[frame]);
        late += flight.view_is_awake(route[frame]) ? 0 : 1;
        if ((frame + 1) % (route.size() / 8) == 0)
            memory += printed(" %.0f", static_cast<double>(support::process_bytes("VmRSS:")) / mebibyte);
    }
    std::ranges::sort(frames);
    const auto within = std::ranges::upper_bound(frames, still[still.size() / 2] + allowed_seconds) - frames.begin();
    double remembered = 0;
    double spilled = 0;
    for (const RegionInfo& region : list_regions(flight.world()).regions) {
        remembered += static_cast<double>(region.remembered_bytes) / mebibyte;
        spilled += static_cast<double>(region.spilled_bytes) / mebibyte;
    }
    report(title, printed("%zu regions woken in %zu frames, of which %zu had one in view that was not awake",
                          flight.regions_woken(), frames.size(), late));
    report(title + ", standing still",
           printed("median %.2f ms, 99th percentile %.2f", percentile_ms(still, 0.5), percentile_ms(still, 0.99)));
    report(title + ", flying", printed("median %.2f ms, 99th percentile %.2f, slowest %.2f", percentile_ms(frames, 0.5),
                                       percentile_ms(frames, 0.99), percentile_ms(frames, 1)));
    report(title + ", frames within 2 ms of the median standing still",
           printed("%.2f%% (target 99%%)", 100 * static_cast<double>(within) / static_cast<double>(frames.size())));
    report(title + ", resident MiB after each eighth", memory);
    report(title + ", remembered", printed("%.1f MiB in memory, %.1f MiB spilled", remembered, spilled));
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
    bench::select_rows(argc, argv);
    bench::fly("a short flight over 384 regions", {});
    bench::fly("twice as fast, with twice the entities_per_step",
               {.pixels_per_frame = 24, .options = {.entities_per_step = 180}});
    bench::fly("a long flight over 4,096 regions", {.rows = bench::regions_across});
}
