#if KITLOFT_HAS_EFFECTS

#include <algorithm>
#include <cmath>
#include <optional>

#include <kitloft/effects.hpp>

#include "preview/subject2d.hpp"

namespace kitloft::tool {
namespace {

/// An effect at (0, 0). One that ends is played again after a pause.
class ParticleSubject final : public Subject2d<ParticleEffect> {
public:
    using Subject2d::Subject2d;

private:
    [[nodiscard]] Rect bounds() const override {
        const Rect exact = value().bounds();
        const glm::vec2 corner{std::floor(exact.x), std::floor(exact.y)};
        return {corner.x, corner.y, std::ceil(exact.right()) - corner.x, std::ceil(exact.bottom()) - corner.y};
    }

    [[nodiscard]] std::string facts() const override {
        return "up to " + std::to_string(value().most_particles()) + " particles   space: play again";
    }

    void advance(App& app, float seconds) override {
        constexpr double pause = 0.4;
        played_ = played_.value_or(0) + seconds;
        if (app.input().pressed(Key::space) || *played_ > value().seconds() + pause) played_ = 0;
    }

    void arrange(World& world, Entity root) const override {
        world.add(root, ParticleEmitter{.effect = asset().as<ParticleEffect>(), .seed = 1});
        // One long step gives what many short ones would. A still picture shows it well under way.
        const float seconds = played_ ? static_cast<float>(*played_) : std::min(value().seconds() / 3, 3.F);
        step_effects(world, schema_, seconds);
        end_step(world, seconds);
    }

    Schema schema_ = Schema::make_empty();
    std::optional<double> played_;
};

}  // namespace

std::unique_ptr<Subject> particle_subject(const AnyHandle& effect) {
    return std::make_unique<ParticleSubject>(effect);
}

}  // namespace kitloft::tool

#endif
