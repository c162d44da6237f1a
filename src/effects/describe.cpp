// The descriptions of this module's types. Their names are in users' files, so they never change.

#include <kitloft/effects/camera_shake.hpp>
#include <kitloft/effects/lights.hpp>
#include <kitloft/effects/particles.hpp>
#include <kitloft/effects/step.hpp>
#include <kitloft/effects/tween.hpp>

#include "effects/clock.hpp"
#include "effects/particles/stepping.hpp"
#include "effects/tweens/fields.hpp"
#include "effects/tweens/values.hpp"
#include "reflect/schema_state.hpp"

namespace kitloft {
namespace detail {
namespace {

void describe_particles(Schema& schema) {
    schema.component<ParticleEmitter>("kitloft.ParticleEmitter")
        .field("effect", &ParticleEmitter::effect)
        .field("emitting", &ParticleEmitter::emitting)
        .field("rate_scale", &ParticleEmitter::rate_scale)
        .field("tint", &ParticleEmitter::tint)
        .field("layer", &ParticleEmitter::layer)
        .field("depth", &ParticleEmitter::depth)
        .field("visible", &ParticleEmitter::visible)
        .field("seed", &ParticleEmitter::seed);
    schema.record<TrailLeg>()
        .field("start", &TrailLeg::start)
        .field("emitted", &TrailLeg::emitted)
        .field("rate", &TrailLeg::rate)
        .field("from", &TrailLeg::from)
        .field("to", &TrailLeg::to)
        .field("x_axis", &TrailLeg::x_axis)
        .field("y_axis", &TrailLeg::y_axis);
    schema.component<EmitterTrail>("kitloft.EmitterTrail")
        .field("seconds", &EmitterTrail::seconds)
        .field("legs", &EmitterTrail::legs)
        .internal();
    schema.record<LooseBurst>()
        .field("born", &LooseBurst::born)
        .field("position", &LooseBurst::position)
        .field("x_axis", &LooseBurst::x_axis)
        .field("tint", &LooseBurst::tint)
        .field("layer", &LooseBurst::layer)
        .field("depth", &LooseBurst::depth)
        .field("number", &LooseBurst::number);
    schema.record<BurstsOfEffect>().field("effect", &BurstsOfEffect::effect).field("bursts", &BurstsOfEffect::bursts);
    schema.record<ReleasedEmitter>()
        .field("emitter", &ReleasedEmitter::emitter)
        .field("trail", &ReleasedEmitter::trail)
        .field("order", &ReleasedEmitter::order);
    schema.resource<LooseParticles>("kitloft.LooseParticles")
        .field("effects", &LooseParticles::effects)
        .field("released", &LooseParticles::released)
        .field("bursts_made", &LooseParticles::bursts_made)
        .internal();
}

void describe_easings(Schema& schema) {
    schema.enumeration<Ease>({{"linear", Ease::linear},
                              {"in_sine", Ease::in_sine},
                              {"out_sine", Ease::out_sine},
                              {"in_out_sine", Ease::in_out_sine},
                              {"in_quad", Ease::in_quad},
                              {"out_quad", Ease::out_quad},
                              {"in_out_quad", Ease::in_out_quad},
                              {"in_cubic", Ease::in_cubic},
                              {"out_cubic", Ease::out_cubic},
                              {"in_out_cubic", Ease::in_out_cubic},
                              {"in_quart", Ease::in_quart},
                              {"out_quart", Ease::out_quart},
                              {"in_out_quart", Ease::in_out_quart},
                              {"in_quint", Ease::in_quint},
                              {"out_quint", Ease::out_quint},
                              {"in_out_quint", Ease::in_out_quint},
                              {"in_expo", Ease::in_expo},
                              {"out_expo", Ease::out_expo},
                              {"in_out_expo", Ease::in_out_expo},
                              {"in_circ", Ease::in_circ},
                              {"out_circ", Ease::out_circ},
                              {"in_out_circ", Ease::in_out_circ},
                              {"in_back", Ease::in_back},
                              {"out_back", Ease::out_back},
                              {"in_out_back", Ease::in_out_back},
                              {"in_elastic", Ease::in_elastic},
                              {"out_elastic", Ease::out_elastic},
                              {"in_out_elastic", Ease::in_out_elastic},
                              {"in_bounce", Ease::in_bounce},
                              {"out_bounce", Ease::out_bounce},
                              {"in_out_bounce", Ease::in_out_bounce}});
}

void describe_tweens(Schema& schema) {
    // The state owns these functions, so it outlives them.
    const SchemaState* const state = SchemaAccess::state(schema).get();
    schema.text<TweenField>(
        [state](const TweenField& field) { return name_of_field(*state, field); },
        [state](std::string_view name, TweenField& field) { return read_field_name(*state, name, field); });
    schema.text<TweenValue>(&write_tween_value, &read_tween_value);
    value_type<TweenValue>(SchemaAccess::state(schema)->types).reads_numbers = true;
    SchemaAccess::state(schema)->before_commit.push_back(
        [state](const World& world) { return expect_tweens_named(*state, world); });
    describe_easings(schema);
    schema.enumeration<TweenStart>({{"now", TweenStart::now},
                                    {"after_previous", TweenStart::after_previous},
                                    {"with_previous", TweenStart::with_previous}});
    schema.record<TweenProgress>()
        .field("seconds", &TweenProgress::seconds)
        .field("begun", &TweenProgress::begun)
        .field("ended", &TweenProgress::ended)
        .field("first", &TweenProgress::first);
    schema.record<Tween>()
        .field("field", &Tween::field)
        .field("from", &Tween::from)
        .field("to", &Tween::to)
        .field("seconds", &Tween::seconds)
        .field("ease", &Tween::ease)
        .field("relative", &Tween::relative)
        .field("delay", &Tween::delay)
        .field("repeats", &Tween::repeats)
        .field("yoyo", &Tween::yoyo)
        .field("start", &Tween::start)
        .field("loop", &Tween::loop)
        .field("despawn", &Tween::despawn)
        .field("progress", &Tween::progress);
    schema.component<Tweens>("kitloft.Tweens").field("list", &Tweens::list).field("speed", &Tweens::speed);
}

template <class Light>
Describer<Light> describe_light(Schema& schema, std::string_view name) {
    return schema.component<Light>(name)
        .field("color", &Light::color)
        .field("radius", &Light::radius)
        .field("intensity", &Light::intensity)
        .field("flicker", &Light::flicker)
        .field("flicker_frequency", &Light::flicker_frequency);
}

}  // namespace
}  // namespace detail

void describe_effects(Schema& schema) {
    if (schema.find_component(type_id<Tweens>()) != nullptr) return;
    detail::describe_particles(schema);
    detail::describe_tweens(schema);
    schema.component<CameraShake>("kitloft.CameraShake")
        .field("strength", &CameraShake::strength)
        .field("offset", &CameraShake::offset)
        .field("rotation", &CameraShake::rotation)
        .field("frequency", &CameraShake::frequency)
        .field("decay", &CameraShake::decay);
    schema.component<AmbientLight>("kitloft.AmbientLight")
        .field("color", &AmbientLight::color)
        .field("first_layer", &AmbientLight::first_layer)
        .field("last_layer", &AmbientLight::last_layer)
        .field("resolution", &AmbientLight::resolution);
    detail::describe_light<PointLight>(schema, "kitloft.PointLight");
    detail::describe_light<ConeLight>(schema, "kitloft.ConeLight")
        .field("angle", &ConeLight::angle)
        .field("softness", &ConeLight::softness);
    schema.resource<detail::EffectsClock>("kitloft.EffectsClock")
        .field("seconds", &detail::EffectsClock::seconds)
        .field("last_step", &detail::EffectsClock::last_step)
        .field("emitters_due", &detail::EffectsClock::emitters_due)
        .internal();
    detail::SchemaAccess::state(schema)->after_load.push_back(&detail::attach_effects);
}

}  // namespace kitloft
