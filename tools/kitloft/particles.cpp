#include "particles.hpp"

#if KITLOFT_HAS_EFFECTS
#include <cmath>

#include <kitloft/effects/particle_effect.hpp>

#include "inspect/asset_facts.hpp"
#else
#include "formats/errors.hpp"
#endif

namespace kitloft::tool {

#if KITLOFT_HAS_EFFECTS

void add_particle_reading(Assets& assets) {
    add_particle_loader(assets);
}

AnyHandle load_particles(Assets& assets, const std::string& path) {
    return assets.load<ParticleEffect>(path);
}

Result<Facts> particle_facts(Assets& assets, const std::string& path) {
    return load_facts<ParticleEffect>(assets, path, [](const ParticleEffect& effect) {
        const Rect bounds = effect.bounds();
        Facts facts{{"kind", "particles"},
                    {"emitters", static_cast<std::int64_t>(effect.emitter_count())},
                    {"most_particles", static_cast<std::int64_t>(effect.most_particles())},
                    {"width", static_cast<std::int64_t>(std::ceil(bounds.width))},
                    {"height", static_cast<std::int64_t>(std::ceil(bounds.height))},
                    {"endless", std::isinf(effect.seconds())}};
        if (!std::isinf(effect.seconds())) facts.push_back({"seconds", rounded(effect.seconds())});
        return facts;
    });
}

#else

namespace {
struct UnreadableParticles {};
}  // namespace

void add_particle_reading(Assets& assets) {
    assets.add_loader<UnreadableParticles>([](LoadContext&) -> Result<UnreadableParticles> {
        return detail::missing_library("reading a particle effect", "kitloft::effects");
    });
}

AnyHandle load_particles(Assets& assets, const std::string& path) {
    return assets.load<UnreadableParticles>(path);
}

Result<Facts> particle_facts(Assets& assets, const std::string& path) {
    return *assets.load_now<UnreadableParticles>(path).error();
}

#endif

}  // namespace kitloft::tool
