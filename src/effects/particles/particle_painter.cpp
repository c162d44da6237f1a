#include "effects/particles/particle_painter.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include <kitloft/core/detail/fnv.hpp>

#include "draw/asset_view.hpp"
#include "effects/noise.hpp"

namespace kitloft::detail {
namespace {

constexpr std::int64_t most_particles_painted = std::int64_t{1} << 21U;

/// A count from a clock, which a damaged save may have set to anything.
std::int64_t whole_above(double value) noexcept {
    return static_cast<std::int64_t>(std::ceil(kept_between(value, -1e15, 1e15)));
}

float area_scale(glm::vec2 x_axis, glm::vec2 y_axis) noexcept {
    return std::sqrt(std::abs(x_axis.x * y_axis.y - x_axis.y * y_axis.x));
}

glm::vec2 measured_from(glm::dvec2 origin, glm::vec2 position) noexcept {
    return glm::dvec2{position} - origin;
}

}  // namespace

void ParticlePainter::add_source(const Source& source, int layer, float depth, std::uint32_t slot) {
    items_.push_back(
        {DrawKey::of(layer, depth, source.order), layer, slot, static_cast<std::uint32_t>(sources_.size())});
    sources_.push_back(source);
}

void ParticlePainter::add_emitter(Source source, std::uint32_t slot) {
    const ParticleEmitter& emitter = *source.emitter;
    if (!emitter.visible) return;
    if (emitter.effect.failed() && slot != 0) add_source(source, emitter.layer.value_or(0), emitter.depth, slot);
    const ParticleParts* const parts = ParticleAccess::parts(emitter.effect);
    if (parts == nullptr) return;
    for (const ParticlePart& part : parts->parts) {
        source.part = &part;
        ++source.salt;
        add_source(source, emitter.layer.value_or(part.layer), emitter.depth + part.depth, slot);
    }
}

void ParticlePainter::add_bursts(const BurstsOfEffect& of_effect) {
    const ParticleParts* const parts = ParticleAccess::parts(of_effect.effect);
    if (parts == nullptr) return;
    // They are drawn over the entities that they tie with, and in an order that does not depend on which effect's
    // bursts began first, since that depends on when each had loaded.
    const std::uint64_t order = UINT64_MAX - fnv1a_32(of_effect.effect.path());
    for (std::span<const LooseBurst> rest = of_effect.bursts; !rest.empty();) {
        const LooseBurst& first = rest.front();
        std::size_t alike = 1;
        while (alike < rest.size() && rest[alike].layer == first.layer && rest[alike].depth == first.depth) ++alike;
        Source source{.order = order, .bursts = rest.first(alike)};
        for (const ParticlePart& part : parts->parts) {
            source.part = &part;
            ++source.salt;
            add_source(source, first.layer.value_or(part.layer), first.depth + part.depth, 0);
        }
        rest = rest.subspan(alike);
    }
}

void ParticlePainter::begin(const EffectsJob& job) {
    job_ = &job;
    list_ = &DrawAccess::recording(job.list);
    moment_ = EffectsMoment::of(job.world, job.fraction);
    allowance_ = most_particles_painted;
    sources_.clear();
    items_.clear();
    job.world.each([this](Entity entity, const ParticleEmitter& emitter, const EmitterTrail& trail,
                          const WorldTransform& transform, const DrawOrder& order) {
        add_emitter({.emitter = &emitter, .trail = &trail, .transform = &transform, .order = order.number},
                    entity.index());
    });
    const auto* loose = job.world.find_resource<LooseParticles>();
    if (loose == nullptr) return;
    for (const ReleasedEmitter& released : loose->released)
        add_emitter({.emitter = &released.emitter, .trail = &released.trail, .order = released.order}, 0);
    for (const BurstsOfEffect& of_effect : loose->effects) add_bursts(of_effect);
}

void ParticlePainter::list_items(const CameraShot& shot, std::vector<EffectsItem>& items) {
    shot_ = &shot;
    for (const EffectsItem& item : items_) {
        // Most of a large level's emitters stand still out of view, and most bursts that are sorted by y are alone.
        const Source& source = sources_[item.index];
        const bool is_one_burst = source.bursts.size() == 1;
        if (source.part != nullptr && (is_one_burst || (source.trail != nullptr && source.trail->legs.size() == 1))) {
            const TrailLeg leg = is_one_burst ? leg_of(source.bursts.front()) : source.trail->legs.front();
            const bool stays = leg.from == leg.to && (is_one_burst || !source.part->local);
            const Stretch stretch = in_pixels(*source.part, leg, 0, shot.local_view.transform, shot.origin);
            if (stays && !reach_of(*source.part, stretch).overlaps(Bounds::around(corners_of(shot.view.viewport))))
                continue;
        }
        items.push_back(item);
    }
}

TrailLeg ParticlePainter::leg_of(const LooseBurst& burst) noexcept {
    return {0, 0, 1, burst.position, burst.position, burst.x_axis, {-burst.x_axis.y, burst.x_axis.x}};
}

ParticlePainter::Stretch ParticlePainter::in_pixels(const ParticlePart& part, const TrailLeg& leg, double end,
                                                    const Affine& view, glm::dvec2 origin) noexcept {
    const Affine linear{view.x_axis, view.y_axis};
    const float scale = area_scale(leg.x_axis, leg.y_axis);
    return {leg,
            end,
            view * Affine{leg.x_axis, leg.y_axis, measured_from(origin, leg.from)},
            linear * (leg.to - leg.from),
            linear * (part.gravity * scale),
            linear * (part.fall * scale)};
}

Bounds ParticlePainter::reach_of(const ParticlePart& part, const Stretch& stretch) noexcept {
    const Affine& placed = stretch.placed;
    // No less than what the transform stretches any length by.
    const float scale = std::sqrt(glm::dot(placed.x_axis, placed.x_axis) + glm::dot(placed.y_axis, placed.y_axis));
    const glm::vec2 from = placed.translation;
    const Bounds path =
        Bounds::around({from, from + stretch.moved, from + stretch.fall, from + stretch.moved + stretch.fall});
    const float reach = part.reach * scale;
    return {path.left - reach, path.top - reach, path.right + reach, path.bottom + reach};
}

void ParticlePainter::draw_run(const Stretch& stretch, ParticleRun run, double emitted, double interval) {
    run.count = std::min(run.count, allowance_);
    allowance_ -= run.count;
    if (run.count <= 0) return;
    const TrailLeg& leg = stretch.leg;
    const double into_leg = (emitted - leg.emitted) / leg.rate;
    run.first_age = static_cast<float>(now_ - leg.start - into_leg);
    run.interval = static_cast<float>(interval / leg.rate);
    run.placed = stretch.placed;
    if (stretch.moved != glm::vec2{0, 0}) {
        const double length = stretch.end - leg.start;
        run.placed.translation += stretch.moved * static_cast<float>(into_leg / length);
        run.stride = stretch.moved * static_cast<float>(run.interval / length);
    }
    run.scale = area_scale(run.placed.x_axis, run.placed.y_axis);
    run.gravity = stretch.gravity;
    run.tint = tint_;
    add_particle_quads(*list_, *part_, mode_, run);
}

void ParticlePainter::draw_stream(const Stretch& stretch, double from, double to) {
    const double duration = part_->duration == never_ends ? emission_limit_ : part_->duration;
    const bool warm = part_->prewarm && emission_limit_ == never_ends;
    const std::int64_t first = whole_above(std::max(from - part_->delay, warm ? -never_ends : 0) * part_->rate);
    const std::int64_t end = whole_above(std::min(to - part_->delay, duration) * part_->rate);
    draw_run(stretch, {.seed = seed_, .first = first, .count = std::max<std::int64_t>(end - first, 0)},
             part_->delay + static_cast<double>(first) / part_->rate, 1 / part_->rate);
}

void ParticlePainter::draw_timed_bursts(const Stretch& stretch, double from, double to) {
    std::uint64_t which = 0;
    for (const TimedBurst& burst : part_->bursts) {
        const double times = burst.times == never_ends ? emission_limit_ / burst.every : burst.times;
        const std::int64_t end = whole_above(std::min((to - burst.at) / burst.every, times));
        const std::uint64_t seed = random_bits(~seed_, which++);
        for (std::int64_t time = whole_above(std::max((from - burst.at) / burst.every, 0.0));
             time < end && allowance_ > 0; ++time) {
            draw_run(stretch, {.seed = random_bits(seed, static_cast<std::uint64_t>(time)), .count = burst.count},
                     burst.at + static_cast<double>(time) * burst.every, 0);
        }
    }
}

void ParticlePainter::draw_stretch(const Stretch& stretch, double since) {
    const double from = emitted_at(stretch.leg, std::max(since, now_ - part_->lifetime.most));
    const double to = emitted_at(stretch.leg, std::min(stretch.end, now_));
    const bool emits = stretch.leg.rate > 0 && stretch.leg.rate <= most_rate_scale && from < to;
    if (!emits || !reach_of(*part_, stretch).overlaps(list_->visible)) return;
    if (part_->rate > 0) draw_stream(stretch, from, to);
    draw_timed_bursts(stretch, from, to);
}

void ParticlePainter::draw_emitter(const Source& source, const EffectsPlacing& placing) {
    const ParticleEmitter& emitter = *source.emitter;
    const EmitterTrail& trail = *source.trail;
    now_ = std::max(trail.seconds - moment_.behind, 0.0);
    emission_limit_ = never_ends;
    tint_ = emitter.tint * placing.tint;
    seed_ = random_bits(emitter.seed != 0 ? emitter.seed : ~source.order, source.salt);

    // One that has not been stepped yet may be prewarmed.
    const Affine here = source.transform != nullptr ? source.transform->affine() : Affine{};
    const TrailLeg unstepped = next_leg(emitter, {}, here.translation, here);
    const std::span<const TrailLeg> legs = trail.legs.empty() ? std::span{&unstepped, 1} : std::span{trail.legs};
    const auto stretch_of = [&](TrailLeg leg, double end) {
        if (!part_->local) return in_pixels(*part_, leg, end, shot_->local_view.transform, shot_->origin);
        const bool placed = source.transform != nullptr;
        leg.from = leg.to = placed ? placing.placed.translation : legs.back().to;
        leg.x_axis = placed ? placing.placed.x_axis : legs.back().x_axis;
        leg.y_axis = placed ? placing.placed.y_axis : legs.back().y_axis;
        return in_pixels(*part_, leg, end, placing.view.transform, placed ? glm::dvec2{0, 0} : placing.origin);
    };
    if (TrailLeg before = legs.front(); part_->prewarm && before.start == 0) {
        before.to = before.from;
        draw_stretch(stretch_of(before, 0), -never_ends);
    }
    for (std::size_t at = 0; at < legs.size(); ++at) {
        const double end = at + 1 < legs.size() ? legs[at + 1].start : trail.seconds;
        if (end > now_ - part_->lifetime.most) draw_stretch(stretch_of(legs[at], end), legs[at].start);
    }
}

void ParticlePainter::draw_bursts(const Source& source) {
    emission_limit_ = burst_emission_seconds;
    const double last_seen = part_->end_of_emission(burst_emission_seconds) + part_->lifetime.most;
    for (const LooseBurst& burst : source.bursts) {
        now_ = moment_.seconds - burst.born;
        if (now_ > last_seen) continue;
        tint_ = burst.tint;
        seed_ = random_bits(std::uint64_t{burst.number} << 32U, source.salt);
        draw_stretch(in_pixels(*part_, leg_of(burst), now_, shot_->local_view.transform, shot_->origin), 0);
    }
}

void ParticlePainter::draw(std::uint32_t index, const EffectsPlacing& placing) {
    const Source& source = sources_[index];
    part_ = source.part;
    if (part_ == nullptr) {
        job_->list.image_in(ImageRef::placeholder(), placing.placed.bounds({-8, -8, 16, 16}));
        return;
    }
    if (!part_->image.empty() && !drawn_size(part_->image)) return;
    const PictureIndex picture = part_->image.empty() ? no_picture : list_->hold(part_->image, part_->filter);
    mode_ = PrimitiveMode::of(picture, part_->filter, part_->blend);
    const std::size_t first = list_->primitives.size();
    source.emitter != nullptr ? draw_emitter(source, placing) : draw_bursts(source);
    const QuadsCommand quads{first, list_->primitives.size() - first};
    if (quads.count != 0) list_->commands.emplace_back(LikeQuadsCommand{quads, part_->source});
}

}  // namespace kitloft::detail
