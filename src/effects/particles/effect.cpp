#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "effects/particles/parts.hpp"

namespace kitloft {
namespace detail {

double ParticlePart::most_alive() const noexcept {
    double most = std::ceil(rate * (prewarm ? lifetime.most : std::min<double>(lifetime.most, duration)));
    for (const TimedBurst& burst : bursts)
        most += static_cast<double>(burst.count) * std::min(burst.times, std::ceil(lifetime.most / burst.every));
    return most;
}

double ParticlePart::end_of_emission(double limit) const noexcept {
    double end = rate > 0 ? delay + (duration == never_ends ? limit : duration) : 0;
    for (const TimedBurst& burst : bursts)
        end = std::max(end, burst.at + (burst.times == never_ends ? limit : (burst.times - 1) * burst.every));
    return end;
}

ParticleEffect ParticleAccess::make(std::vector<ParticlePart> parts) {
    ParticleParts whole;
    for (ParticlePart& part : parts) {
        const DragTerms<float> terms = drag_terms(part.drag, part.lifetime.most, [](float value) { return value; });
        const float start = part.shape == EmitterShape::box ? glm::length(part.half_extent) : part.half_extent.x;
        const float speed = std::max(std::abs(part.speed.least), std::abs(part.speed.most));
        const float corner = glm::length(part.half_sides) * part.size.most * std::ranges::max(part.sizes);
        part.reach = (start + speed * terms.travel + corner) * 1.001F;
        part.fall = part.gravity * (terms.fall * 1.001F);
        for (std::size_t moment = 0; moment <= life_moments; ++moment)
            part.frames_over_life[moment] = part.frames[moment * part.frames.size() / (life_moments + 1)];
        whole.longest_life = std::max(whole.longest_life, part.lifetime.most);
        whole.burst_seconds =
            std::max(whole.burst_seconds, part.end_of_emission(burst_emission_seconds) + part.lifetime.most);
    }
    whole.parts = std::move(parts);
    ParticleEffect effect;
    effect.parts_ = std::make_shared<const ParticleParts>(std::move(whole));
    return effect;
}

}  // namespace detail

std::size_t ParticleEffect::emitter_count() const noexcept {
    return parts_ ? parts_->parts.size() : 0;
}

std::size_t ParticleEffect::most_particles() const noexcept {
    double most = 0;
    for (std::size_t at = 0; at < emitter_count(); ++at) most += parts_->parts[at].most_alive();
    return static_cast<std::size_t>(most);
}

float ParticleEffect::seconds() const noexcept {
    double end = 0;
    for (std::size_t at = 0; at < emitter_count(); ++at) {
        const detail::ParticlePart& part = parts_->parts[at];
        end = std::max(end, part.end_of_emission(detail::never_ends) + part.lifetime.most);
    }
    return static_cast<float>(end);
}

Rect ParticleEffect::bounds() const noexcept {
    glm::vec2 low{0, 0};
    glm::vec2 high{0, 0};
    for (std::size_t at = 0; at < emitter_count(); ++at) {
        const detail::ParticlePart& part = parts_->parts[at];
        low = glm::min(low, glm::min(part.fall, 0.F) - part.reach);
        high = glm::max(high, glm::max(part.fall, 0.F) + part.reach);
    }
    return {low.x, low.y, high.x - low.x, high.y - low.y};
}

}  // namespace kitloft
