#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <glm/fwd.hpp>

#include <kitloft/core/color.hpp>
#include <kitloft/core/rect.hpp>
#include <kitloft/core/type_id.hpp>
#include <kitloft/ecs/entity.hpp>
#include <kitloft/ecs/traits.hpp>
#include <kitloft/effects/detail/tween_target.hpp>
#include <kitloft/effects/ease.hpp>

namespace kitloft {

class World;

/// The field that a tween changes: a number, a glm vector or quaternion, a `Rect` or a `Color`, in a component.
class TweenField {
public:
    /// No field. The tween is then only a timer.
    TweenField() noexcept = default;

    /// By its name in the `Schema`: "Sprite.tint", or a part such as "Transform.position.y", "Text.color.a" or
    /// "Path.points.2". An optional is changed only while it has a value.
    TweenField(std::string_view name) : name_(name) {}
    TweenField(const std::string& name) : name_(name) {}
    TweenField(const char* name) : name_(name) {}

    /// By member pointer: `&Sprite::tint`. The field needs to be described only for the tween to be saved.
    template <std::default_initializable Component, class Field>
    TweenField(Field Component::* member) : target_(detail::tween_target(member)) {}

private:
    friend detail::TweenAccess;

    std::string name_;
    detail::TweenTarget target_;
};

/// One to four numbers, which a tween goes from or to. A single number stands for every part of a vector.
/// The parts of a colour run from 0 to 255.
struct TweenValue {
    TweenValue() noexcept = default;
    template <class Number>
        requires std::is_arithmetic_v<Number>
    TweenValue(Number number) noexcept : parts{static_cast<double>(number)} {}
    TweenValue(double x, double y) noexcept : parts{x, y}, size(2) {}
    template <glm::length_t Size, class Number, glm::qualifier Qualifier>
    TweenValue(const glm::vec<Size, Number, Qualifier>& vector) noexcept : size(Size) {
        for (glm::length_t at = 0; at < Size; ++at)
            parts[static_cast<std::size_t>(at)] = static_cast<double>(vector[at]);
    }
    template <glm::qualifier Qualifier>
    TweenValue(const glm::qua<float, Qualifier>& rotation) noexcept
        : parts{rotation.x, rotation.y, rotation.z, rotation.w}, size(4) {}
    TweenValue(const Rect& rect) noexcept : parts{rect.x, rect.y, rect.width, rect.height}, size(4) {}
    TweenValue(Color color) noexcept : parts{1. * color.r, 1. * color.g, 1. * color.b, 1. * color.a}, size(4) {}

    std::array<double, 4> parts{};
    int size = 1;

    friend bool operator==(const TweenValue&, const TweenValue&) noexcept = default;
};

/// When a tween's delay starts to run. The last two join it to the tween before it, in a sequence.
enum class TweenStart : std::uint8_t {
    now,
    after_previous,  ///< When all before it in its sequence have ended.
    with_previous,
};

/// Changes one field over time. Integers are rounded, and kept inside their type's range.
struct Tween {
    static constexpr int forever = -1;

    TweenField field{};
    std::optional<TweenValue> from{};  ///< By default, what the field holds when the delay ends.
    TweenValue to{};
    float seconds = 1;  ///< For one pass.
    Ease ease = Ease::linear;
    /// `from` and `to` are offsets, and `from` is 0 by default. Each step adds its share to the field, so the game and
    /// other tweens may change that meanwhile. For a quaternion it is an error.
    bool relative = false;
    float delay = 0;    ///< In seconds, before the first pass.
    int repeats = 0;    ///< How many more times it plays, or `forever`.
    bool yoyo = false;  ///< Each play goes there and back, and so takes twice `seconds`.
    TweenStart start = TweenStart::now;
    bool loop = false;     ///< When its sequence ends, that starts again.
    bool despawn = false;  ///< Despawns the entity when this tween ends.

    detail::TweenProgress progress{};  ///< Kept by `step_effects`.
};

/// An entity's tweens, which all run at once except as their `Tween::start` says. A sequence is erased when it ends,
/// and the component is removed with the last. Remove it to stop them all.
///
/// When a tween that is not relative begins, it stops any earlier such tween of its field that is under way and in no
/// sequence, so a hit flash can be started again and again. One that was to despawn the entity still does.
struct Tweens {
    static constexpr auto storage = Storage::sparse;
    static constexpr auto in_snapshots = InSnapshots::copy;

    std::vector<Tween> list{};
    float speed = 1;  ///< Multiplies the time; 0 pauses them.
};

/// Adds a tween to the entity's `Tweens`. Does nothing if the entity is dead. Allowed inside loops.
void tween(World& world, Entity entity, Tween added);

}  // namespace kitloft
