// Finds how many moving sprites this machine draws at 60 frames a second, and prints the number.

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <iostream>
#include <random>
#include <string>
#include <vector>

#include <kitloft/app.hpp>
#include <kitloft/core/worker_pool.hpp>

using namespace kitloft;

namespace {

constexpr glm::vec2 field{1280, 720};

struct Bee {
    glm::vec2 velocity;
};

void fly(Query<Transform, Bee> bees, Resource<const Time> time) {
    bees.each_parallel([seconds = time->step_seconds](Transform& at, Bee& bee) {
        bee.velocity += (field / 2.F - at.position) * glm::vec2{0.3F, 0.5F} * seconds;
        at.position += bee.velocity * seconds;
    });
}

Image glow(Color color) {
    constexpr int side = 8;
    Image image = Image::filled(side, side, color);
    for (int at = 0; at < side * side; ++at) {
        const glm::vec2 from_middle = (glm::vec2{glm::ivec2{at % side, at / side}} + 0.5F) / (side / 2.F) - 1.F;
        image.pixels[at].a = static_cast<std::uint8_t>(255 * std::clamp(2 - 2 * glm::length(from_middle), 0.F, 1.F));
    }
    return image;
}

/// Doubles the swarm until frames are late, and then closes in on the most that are not.
class Swarm {
public:
    void set_up(App& app) {
        const std::array<Color, 4> colors{{{255, 196, 61}, {255, 120, 70}, {90, 200, 250}, {190, 140, 255}}};
        for (const Color color : colors) {
            images_.push_back(app.assets().insert("glow " + std::to_string(images_.size()), glow(color)));
        }
        label_ = app.world().spawn(Transform{.position = {16, 16}, .scale = {3, 3}},
                                   Text{.outline = {0, 0, 0}, .layer = hud_layer});
        app.schedule().add("fly", fly);
        app.on_draw([this](DrawList& /*list*/) { count_frame(); });
        app.on_step([this, &app] { resize(app.world()); });
    }

    void print_if_unfinished() const {
        if (!is_settled()) std::cout << verdict() << '\n';
    }

private:
    using Clock = std::chrono::steady_clock;

    [[nodiscard]] std::string verdict() const {
        if (holds_ == 0 && too_many_ == 0) return "Trying " + std::to_string(wanted_) + " moving sprites";
        return std::to_string(holds_) + " moving sprites hold 60 frames a second" +
               (is_settled() ? "" : ", and perhaps more");
    }

    [[nodiscard]] bool is_settled() const {
        return too_many_ != 0 && too_many_ - holds_ <= std::max<std::size_t>(holds_ / 30, 100);
    }

    void count_frame() {
        // The first frames after a change pay for the spawning.
        constexpr int skipped = 10;
        constexpr int timed = 40;
        if (is_settled() || ++frames_ < skipped) return;
        if (frames_ == skipped) started_ = Clock::now();
        if (frames_ < skipped + timed) return;
        const double rate = timed / std::chrono::duration<double>{Clock::now() - started_}.count();
        (rate >= 60 ? holds_ : too_many_) = wanted_;
        wanted_ = is_settled() ? holds_ : too_many_ == 0 ? 2 * holds_ : (holds_ + too_many_) / 2;
        frames_ = 0;
        if (is_settled()) std::cout << verdict() << '\n' << std::flush;
    }

    void resize(World& world) {
        for (; bees_.size() > wanted_; bees_.pop_back()) world.despawn(bees_.back());
        const auto spread = [this] { return std::uniform_real_distribution{-1.F, 1.F}(random_); };
        while (bees_.size() < wanted_) {
            const glm::vec2 from_middle = glm::vec2{spread(), spread()} * field * 0.33F;
            const Bee bee{glm::vec2{-from_middle.y, from_middle.x * 0.4F} * (0.7F + 0.2F * spread())};
            bees_.push_back(
                world.spawn(Transform{field / 2.F + from_middle}, Sprite{images_[bees_.size() % images_.size()]}, bee));
        }
        world.get<Text>(label_).text = verdict();
    }

    std::vector<Handle<Image>> images_;
    std::vector<Entity> bees_;
    Entity label_;
    std::mt19937 random_{1};
    std::size_t wanted_ = 2000;
    std::size_t holds_ = 0;
    std::size_t too_many_ = 0;
    int frames_ = 0;
    Clock::time_point started_;
};

}  // namespace

int main(int argc, char** argv) {
    Swarm swarm;
    // With no vsync, a frame takes only as long as its work.
    const AppOptions options{.title = "Swarm",
                             .window = {.vsync = false, .keep_gl_state = false},
                             .logical_size = field,
                             .scaling = Scaling::fit,
                             .system_workers = std::max(WorkerPool::default_workers(), 1U) - 1};
    return run_app(
        argc, argv, options, [&](App& app) { swarm.set_up(app); }, [&](App& /*app*/) { swarm.print_if_unfinished(); });
}
