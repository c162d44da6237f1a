#include "effects/painter.hpp"

#include "effects/lights/light_painter.hpp"
#include "effects/particles/particle_painter.hpp"

namespace kitloft::detail {
namespace {

class ParticlesAndLights final : public EffectsPainter {
public:
    void begin(const EffectsJob& job) override {
        particles_.begin(job);
        lights_.begin(job);
    }

    void list_items(std::span<const CameraShot> shots, std::vector<EffectsItem>& items) override {
        particles_.list_items(shots.back(), items);
        const std::size_t first = items.size();
        lights_.list_items(shots, items);
        for (EffectsItem& item : std::span{items}.subspan(first)) item.index |= light_bit;
    }

    void draw(std::uint32_t index, const EffectsPlacing& placing) override {
        (index & light_bit) != 0 ? lights_.draw(index & ~light_bit) : particles_.draw(index, placing);
    }

private:
    static constexpr std::uint32_t light_bit = 1U << 31U;

    ParticlePainter particles_;
    LightPainter lights_;
};

}  // namespace

std::unique_ptr<EffectsPainter> make_effects_painter() {
    return std::make_unique<ParticlesAndLights>();
}

}  // namespace kitloft::detail
