// Four particles at a time, with no branch that depends on one of them.

#include "effects/particles/quads.hpp"

#include <array>
#include <cstring>
#include <numbers>

#include "draw/float4.hpp"
#include "effects/noise.hpp"

namespace kitloft::detail {
namespace {

constexpr unsigned dice_bits = 12;
constexpr std::size_t dice_faces = std::size_t{1} << dice_bits;

/// Evenly spread numbers between 0 and 1, shuffled. Twelve random bits pick four neighbours with one load.
constexpr std::array<float, dice_faces + 3> dice = [] {
    std::array<float, dice_faces + 3> faces{};
    for (std::size_t at = 0; at < dice_faces; ++at) {
        const auto other = static_cast<std::size_t>(random_bits(0, at) % (at + 1));
        faces[at] = faces[other];
        faces[other] = (static_cast<float>(at) + 0.5F) / dice_faces;
    }
    for (std::size_t at = 0; at < 3; ++at) faces[dice_faces + at] = faces[at];
    return faces;
}();

/// `which` is from 0 to 4.
KITLOFT_ALWAYS_INLINE const float* rolled(std::uint64_t bits, unsigned which) noexcept {
    return dice.data() + (bits >> (which * dice_bits) & (dice_faces - 1));
}

KITLOFT_ALWAYS_INLINE Float4 four(float value) noexcept {
    return Float4::all(value);
}

KITLOFT_ALWAYS_INLINE Float4 magnitude(Float4 value) noexcept {
    return greater(value, four(0) - value);
}

/// Four vectors.
struct Vector4 {
    Float4 x;
    Float4 y;

    KITLOFT_ALWAYS_INLINE static Vector4 all(glm::vec2 value) noexcept { return {four(value.x), four(value.y)}; }
    KITLOFT_ALWAYS_INLINE Vector4 operator+(Vector4 other) const noexcept { return {x + other.x, y + other.y}; }
    KITLOFT_ALWAYS_INLINE Vector4 operator-(Vector4 other) const noexcept { return {x - other.x, y - other.y}; }
    KITLOFT_ALWAYS_INLINE Vector4 operator*(Float4 factor) const noexcept { return {x * factor, y * factor}; }
    [[nodiscard]] KITLOFT_ALWAYS_INLINE Vector4 quarter_turned() const noexcept { return {four(0) - y, x}; }
    [[nodiscard]] KITLOFT_ALWAYS_INLINE Vector4 normalized() const noexcept {
        // The nudge gives a direction to a vector of no length.
        const Float4 nudged = x + four(1e-12F);
        return Vector4{nudged, y} * (four(1) / square_root(nudged * nudged + y * y));
    }
};

/// The cosines and sines, by series for half of each angle.
KITLOFT_ALWAYS_INLINE Vector4 directions_of(Float4 turns) noexcept {
    const Float4 drops_fraction = four(0x1.8p23F);
    const Float4 half = (turns - ((turns + drops_fraction) - drops_fraction)) * four(std::numbers::pi_v<float>);
    const Float4 square = half * half;
    const Float4 sine =
        half * (four(1) + square * (four(-1.F / 6) + square * (four(1.F / 120) + square * four(-1.F / 5220))));
    const Float4 cosine = four(1) + square * (four(-1.F / 2) + square * (four(0.041640F) + square * four(-0.001292F)));
    const Float4 twice = sine + sine;
    return {four(1) - twice * sine, twice * cosine};
}

struct Range4 {
    Range4(float from, float to) noexcept : least(four(from)), width(four(to - from)) {}
    explicit Range4(ParticleRange range) noexcept : Range4(range.least, range.most) {}
    [[nodiscard]] KITLOFT_ALWAYS_INLINE Float4 at(const float* shares) const noexcept {
        return least + width * Float4::load(shares);
    }

    Float4 least;
    Float4 width;
};

/// Four particles, as parallelograms.
struct Particles4 {
    Vector4 center;
    Vector4 across;  ///< From the centre to the middle of the right side.
    Vector4 down;
};

class QuadWriter {
public:
    QuadWriter(const ParticlePart& part, const ParticleRun& run) noexcept
        : part_(part),
          run_(run),
          x_axis_(Vector4::all(run.placed.x_axis)),
          y_axis_(Vector4::all(run.placed.y_axis)),
          rotates_(part.rotation.least != 0 || part.rotation.most != 0 || part.spin.least != 0 || part.spin.most != 0) {
    }

    /// Whether more than a particle's age decides its colour and its frame.
    [[nodiscard]] bool is_varied() const noexcept { return tints_ || hues_ != 1 || part_.random_frame; }

    template <bool varied>
    Primitive* write(Primitive* out, const Bounds& visible, PrimitiveMode mode) const noexcept {
        const Range4 lifetime{part_.lifetime};
        const Range4 size{part_.size};
        const Float4 count = four(static_cast<float>(run_.count) - 0.5F);
        // A particle's dice depend on its number alone, so groups start at multiples of four.
        const std::int64_t start = run_.first & ~std::int64_t{3};
        Float4 place = Float4::of(0, 1, 2, 3) - four(static_cast<float>(run_.first - start));
        for (std::int64_t number = start; number < run_.first + run_.count; number += 4, place = place + four(4)) {
            const std::uint64_t motion = random_bits(run_.seed, static_cast<std::uint64_t>(number));
            const std::uint64_t look = random_bits(run_.seed, static_cast<std::uint64_t>(number) + 1);
            const Float4 age = greater(four(run_.first_age) - place * four(run_.interval), four(0));
            const Float4 lived = age / lifetime.at(rolled(motion, 0));
            unsigned shown = less_bits(four(-0.5F), place) & less_bits(place, count) & less_bits(lived, four(1));
            if (shown == 0) continue;

            const std::array<std::int32_t, 4> moments =
                truncated(lesser(lived, four(1)) * four(life_moments) + four(0.5F));
            const float* const sizes = part_.sizes.data();
            const Float4 width = size.at(rolled(look, 0)) *
                                 Float4::of(sizes[moments[0]], sizes[moments[1]], sizes[moments[2]], sizes[moments[3]]);
            const Particles4 particles = place_particles(motion, look, place, age, width);
            shown &= in_view(particles, visible);

            const Vector4 top = particles.center - particles.down;
            const Vector4 bottom = particles.center + particles.down;
            const std::array<Float4, 4> tops = pairs_of(top - particles.across, top + particles.across);
            const std::array<Float4, 4> bottoms = pairs_of(bottom + particles.across, bottom - particles.across);
            const auto write_lane = [&](std::size_t lane) {
                tops[lane].store(&out->corners[0].x);
                bottoms[lane].store(&out->corners[2].x);
                dress<varied>(*out, look, lane, static_cast<std::size_t>(moments[lane]));
                out->mode = mode;
                out += shown >> lane & 1U;
            };
            write_lane(0);
            write_lane(1);
            write_lane(2);
            write_lane(3);
        }
        return out;
    }

private:
    /// For each particle, its x and y of both.
    KITLOFT_ALWAYS_INLINE static std::array<Float4, 4> pairs_of(Vector4 first, Vector4 second) noexcept {
        return transposed(first.x, first.y, second.x, second.y);
    }

    KITLOFT_ALWAYS_INLINE static unsigned in_view(const Particles4& particles, const Bounds& visible) noexcept {
        const Vector4 half{magnitude(particles.across.x) + magnitude(particles.down.x),
                           magnitude(particles.across.y) + magnitude(particles.down.y)};
        const Vector4 low = particles.center - half;
        const Vector4 high = particles.center + half;
        // The order of the operands lets NaN through to the comparisons, which then fail.
        return less_bits(greater(four(visible.left), low.x), lesser(four(visible.right), high.x)) &
               less_bits(greater(four(visible.top), low.y), lesser(four(visible.bottom), high.y)) &
               less_bits(half.x + half.y, four(1e12F));
    }

    [[nodiscard]] KITLOFT_ALWAYS_INLINE Vector4 in_pixels(Vector4 own) const noexcept {
        return x_axis_ * own.x + y_axis_ * own.y;
    }

    [[nodiscard]] KITLOFT_ALWAYS_INLINE Vector4 start_in_shape(std::uint64_t motion) const noexcept {
        if (part_.shape == EmitterShape::point) return {four(0), four(0)};
        const Vector4 shares{Float4::load(rolled(motion, 3)), Float4::load(rolled(motion, 4))};
        if (part_.shape == EmitterShape::box) {
            return {(shares.x + shares.x - four(1)) * four(part_.half_extent.x),
                    (shares.y + shares.y - four(1)) * four(part_.half_extent.y)};
        }
        const Float4 distance = part_.shape == EmitterShape::ring ? four(1) : square_root(shares.y);
        return directions_of(shares.x) * (distance * four(part_.half_extent.x));
    }

    [[nodiscard]] KITLOFT_ALWAYS_INLINE Particles4 place_particles(std::uint64_t motion, std::uint64_t look,
                                                                   Float4 place, Float4 age,
                                                                   Float4 width) const noexcept {
        const Vector4 start = start_in_shape(motion);
        const Range4 fan{part_.direction - part_.spread / 2, part_.direction + part_.spread / 2};
        Vector4 heading = directions_of(fan.at(rolled(motion, 1)));
        if (part_.outward) {
            const Vector4 outward = start.normalized();
            heading = outward * heading.x + outward.quarter_turned() * heading.y;
        }
        const Vector4 velocity = heading * Range4{part_.speed}.at(rolled(motion, 2));
        const DragTerms<Float4> terms = part_.drag > 0
                                            ? drag_terms(four(part_.drag), age, [](float value) { return four(value); })
                                            : DragTerms<Float4>{four(1), age, age * age * four(0.5F)};
        const Vector4 gravity = Vector4::all(run_.gravity);
        const Vector4 born = Vector4::all(run_.placed.translation) + Vector4::all(run_.stride) * place;
        const Vector4 center = born + in_pixels(start + velocity * terms.travel) + gravity * terms.fall;

        Vector4 across = x_axis_;
        Vector4 down = y_axis_;
        if (part_.face_motion) {
            across = (in_pixels(velocity) * terms.slowing + gravity * terms.travel).normalized() * four(run_.scale);
            down = across.quarter_turned();
        } else if (rotates_) {
            const Vector4 facing = directions_of(Range4{part_.rotation}.at(rolled(look, 1)) +
                                                 Range4{part_.spin}.at(rolled(look, 2)) * age);
            across = in_pixels(facing);
            down = in_pixels(facing.quarter_turned());
        }
        return {center, across * (width * four(part_.half_sides.x)), down * (width * four(part_.half_sides.y))};
    }

    template <bool varied>
    KITLOFT_ALWAYS_INLINE void dress(Primitive& quad, std::uint64_t look, std::size_t lane,
                                     std::size_t moment) const noexcept {
        Color color = colors_[0][moment];
        quad.source = part_.frames_over_life[moment];
        if constexpr (varied) {
            const auto pick = [&](unsigned which, int count) {
                return static_cast<int>(rolled(look, which)[lane] * static_cast<float>(count));
            };
            if (part_.random_frame) quad.source = sources_[pick(3, frames_)];
            color = colors_[pick(4, hues_)][moment];
            if (tints_) color = color * run_.tint;
        }
        quad.colors[0] = color;
        std::memset(static_cast<void*>(&quad.colors[1]), 0, 2 * sizeof(Color));
    }

    const ParticlePart& part_;
    // Copies, which the compiler knows that writing a quad does not change.
    const ParticleRun run_;
    const Vector4 x_axis_;
    const Vector4 y_axis_;
    const bool rotates_;
    const bool tints_ = run_.tint != Color{};
    const int frames_ = static_cast<int>(part_.frames.size());
    const int hues_ = static_cast<int>(part_.colors.size());
    const Rect* const sources_ = part_.frames.data();
    const std::array<Color, life_moments + 1>* const colors_ = part_.colors.data();
};

}  // namespace

void add_particle_quads(Recording& list, const ParticlePart& part, PrimitiveMode mode, const ParticleRun& run) {
    // Those that are not shown are written too, and then overwritten.
    Primitive* const first = list.primitives.room_for(static_cast<std::size_t>(run.count) + 1);
    const Bounds visible = list.visible;
    const QuadWriter writer{part, run};
    const Primitive* const end =
        writer.is_varied() ? writer.write<true>(first, visible, mode) : writer.write<false>(first, visible, mode);
    list.primitives.append(static_cast<std::size_t>(end - first));
}

}  // namespace kitloft::detail
