#include "effects/tweens/stepping.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/quote.hpp"
#include "effects/tweens/fields.hpp"
#include "reflect/schema_state.hpp"

namespace kitloft {

void tween(World& world, Entity entity, Tween added) {
    if (world.alive(entity)) world.get_or_emplace<Tweens>(entity).list.push_back(std::move(added));
}

namespace detail {
namespace {

/// A resource, so that each is logged once.
struct ReportedTweens {
    static constexpr auto in_snapshots = InSnapshots::skip;

    std::set<std::string> messages;
};

double length_of_pass(const Tween& tween) noexcept {
    return tween.seconds > 0 ? tween.seconds : 0;
}

double delay_of(const Tween& tween) noexcept {
    return tween.delay > 0 ? tween.delay : 0;
}

double end_of(const Tween& tween) noexcept {
    if (tween.repeats < 0) return std::numeric_limits<double>::infinity();
    return delay_of(tween) + length_of_pass(tween) * (tween.yoyo ? 2 : 1) * (tween.repeats + 1.0);
}

/// How far it is from its first value to its last at that time, which is before its end.
double share_at(const Tween& tween, double seconds) noexcept {
    if (length_of_pass(tween) == 0) return tween.yoyo ? 0 : 1;
    const double passes = (seconds - delay_of(tween)) / length_of_pass(tween);
    if (!tween.yoyo) return eased(tween.ease, passes - std::floor(passes));
    return eased(tween.ease, 1 - std::abs(passes - 2 * std::floor(passes / 2) - 1));
}

TweenNumbers numbers_of(const TweenValue& value) noexcept {
    const double first = value.parts[0];
    return value.size == 1 ? TweenNumbers{first, first, first, first} : value.parts;
}

/// Says why the tween's values do not suit its field, or is empty.
std::string misfit_of(const Tween& tween, TweenShape shape) {
    if (tween.relative && shape.whole == TweenShape::Whole::quaternion)
        return "a tween of a quaternion cannot be relative. Give the rotation to end at.";
    for (const TweenValue& value : {tween.to, tween.from.value_or(tween.to)}) {
        if (!std::isfinite(value.parts[0] + value.parts[1] + value.parts[2] + value.parts[3]))
            return "its value is not finite.";
        if (value.size == shape.count || (value.size == 1 && shape.whole == TweenShape::Whole::numbers)) continue;
        return "the field has " + std::to_string(shape.count) + (shape.count == 1 ? " number" : " numbers") +
               ", and the value " + std::to_string(value.size) + ". Give as many, or name one part of the field.";
    }
    return {};
}

/// The length of the run at the start of `tweens` in which all but the first satisfy `joins`.
template <class Joins>
std::size_t joined_length(std::span<const Tween> tweens, Joins joins) {
    std::size_t length = 1;
    while (length < tweens.size() && joins(tweens[length].start)) ++length;
    return length;
}

std::size_t sequence_length(std::span<const Tween> tweens) {
    return joined_length(tweens, [](TweenStart start) { return start != TweenStart::now; });
}

class TweenStepper {
public:
    TweenStepper(World& world, const SchemaState& schema, const Log& log) noexcept
        : world_(world), schema_(schema), log_(log) {}

    void step(Entity entity, Tweens& tweens, double seconds) {
        entity_ = entity;
        all_ = tweens.list;
        despawns_ = false;
        for (std::span<Tween> rest = all_; !rest.empty();) {
            const std::span<Tween> sequence = rest.first(sequence_length(rest));
            step_sequence(sequence, seconds);
            rest = rest.subspan(sequence.size());
        }
        erase_ended(tweens.list);
        if (despawns_) {
            world_.despawn(entity);
        } else if (tweens.list.empty()) {
            world_.remove<Tweens>(entity);
        }
    }

private:
    static bool has_ended(const Tween& tween) noexcept { return tween.progress.ended; }

    static void erase_ended(std::vector<Tween>& list) {
        std::size_t kept = 0;
        for (std::size_t at = 0; at < list.size();) {
            const std::span<Tween> sequence = std::span{list}.subspan(at, sequence_length(std::span{list}.subspan(at)));
            if (!std::ranges::all_of(sequence, has_ended)) {
                if (kept != at) std::ranges::move(sequence, list.data() + kept);
                kept += sequence.size();
            }
            at += sequence.size();
        }
        list.resize(kept);
    }

    void step_sequence(std::span<Tween> sequence, double seconds) {
        // A loop that is far shorter than a step runs slow, and does not hang.
        constexpr int most_loops = 16;
        for (int loops = 0; loops < most_loops; ++loops) {
            for (std::span<Tween> rest = sequence; !rest.empty();) {
                const std::span<Tween> together = rest.first(
                    joined_length(rest, [](TweenStart start) { return start == TweenStart::with_previous; }));
                double left = seconds;
                for (Tween& each : together) left = has_ended(each) ? left : std::min(left, advance(each, seconds));
                if (!std::ranges::all_of(together, has_ended)) return;
                seconds = left;
                rest = rest.subspan(together.size());
            }
            if (std::ranges::none_of(sequence, &Tween::loop)) return;
            for (Tween& each : sequence) each.progress = {};
            if (seconds <= 0) return;
        }
    }

    /// Returns the time that is left over, if it ends.
    double advance(Tween& tween, double seconds) {
        TweenProgress& progress = tween.progress;
        const double before = progress.seconds;
        const double end = end_of(tween);
        progress.seconds += seconds;
        // Steps are floats, so those that should add up to a length may fall just short of it.
        constexpr double nearly = 1 - 1e-6;
        progress.ended = progress.seconds >= end * nearly;
        despawns_ = despawns_ || (progress.ended && tween.despawn);
        if (progress.ended || progress.seconds >= delay_of(tween)) apply(tween, before);
        return progress.ended ? std::max(progress.seconds - end, 0.0) : 0;
    }

    void report(std::string message) {
        auto* reported = world_.find_resource<ReportedTweens>();
        if (reported == nullptr) reported = &world_.set_resource(ReportedTweens{});
        constexpr std::size_t most_reports = 256;
        if (reported->messages.size() == most_reports) return;
        const auto [kept, is_new] = reported->messages.insert(std::move(message));
        if (is_new) log_.write(LogLevel::error, *kept);
    }

    void report(const Tween& tween, const std::string& cause) {
        std::string name = name_of_field(schema_, tween.field);
        if (name == undescribed_field) name = TweenAccess::target(tween.field).component.name();
        report("cannot tween " + in_quotes(name) + ": " + cause);
    }

    /// Stops the earlier tweens of the field that are under way by themselves.
    void take_over(const Tween& later, const TweenedField& field) {
        for (Tween* other = all_.data(); other != &later; ++other) {
            const bool alone = other->start == TweenStart::now && other[1].start == TweenStart::now;
            if (!alone || !other->progress.begun || other->relative) continue;
            const Result<TweenedField> its = find_field(world_, entity_, schema_, other->field);
            if (!its || its->address != field.address || its->shape != field.shape) continue;
            other->field = {};
            other->progress.ended = other->progress.ended || !other->despawn;
        }
    }

    /// Returns false, and makes it a timer, if it is at fault. So what it was to despawn still goes.
    bool begin(Tween& tween, const TweenedField& field) {
        if (const std::string misfit = misfit_of(tween, field.shape); !misfit.empty()) {
            report(tween, misfit);
            tween.field = {};
            return false;
        }
        tween.progress.first = tween.from ? numbers_of(*tween.from) : tween.relative ? TweenNumbers{} : field.read();
        tween.progress.begun = true;
        if (!tween.relative) take_over(tween, field);
        return true;
    }

    void apply(Tween& tween, double seconds_before) {
        const Result<TweenedField> field = find_field(world_, entity_, schema_, tween.field);
        if (!field) {
            report(field.error().message);
            tween.field = {};
            return;
        }
        const bool had_begun = tween.progress.begun;
        if (field->address == nullptr) {
            if (field->shape.count != 0 && !had_begun)
                report(tween, "the entity lacks that component, or the field has no value. Add it first.");
            return;
        }
        if (!had_begun && !begin(tween, *field)) return;
        write(tween, *field, had_begun ? std::optional{seconds_before} : std::nullopt);
    }

    static void write(const Tween& tween, const TweenedField& field, std::optional<double> written_at) noexcept {
        const TweenNumbers& first = tween.progress.first;
        TweenNumbers last = numbers_of(tween.to);
        if (field.shape.whole == TweenShape::Whole::quaternion) {
            // Both signs are one rotation, and the nearer is the short way round.
            const double along = first[0] * last[0] + first[1] * last[1] + first[2] * last[2] + first[3] * last[3];
            for (double& part : last) part = along < 0 ? -part : part;
        }
        const auto numbers_at = [&](double share) {
            TweenNumbers numbers = last;
            for (std::size_t at = 0; at < field.shape.count; ++at) {
                if (share != 1) numbers[at] = first[at] + (last[at] - first[at]) * share;
                if (field.shape.number != TweenShape::Number::floating) numbers[at] = std::round(numbers[at]);
            }
            return numbers;
        };
        const double at_end = tween.yoyo ? 0 : 1;
        TweenNumbers numbers = numbers_at(tween.progress.ended ? at_end : share_at(tween, tween.progress.seconds));
        if (tween.relative) {
            const TweenNumbers held = field.read();
            const TweenNumbers added = written_at ? numbers_at(share_at(tween, *written_at)) : TweenNumbers{};
            for (std::size_t at = 0; at < field.shape.count; ++at) numbers[at] = held[at] + (numbers[at] - added[at]);
        }
        field.write(numbers);
    }

    World& world_;
    const SchemaState& schema_;
    const Log& log_;
    Entity entity_;
    std::span<Tween> all_;
    bool despawns_ = false;
};

}  // namespace

void step_tweens(World& world, const Schema& schema, float seconds, const Log& log) {
    TweenStepper stepper{world, *SchemaAccess::state(schema), log};
    world.each([&](Entity entity, Tweens& tweens) {
        const double scaled = static_cast<double>(seconds) * tweens.speed;
        if (scaled > 0 && std::isfinite(scaled)) stepper.step(entity, tweens, scaled);
    });
}

}  // namespace detail
}  // namespace kitloft
