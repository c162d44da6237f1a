#include "effects/tweens/values.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <optional>
#include <span>
#include <type_traits>

#include <glm/gtc/quaternion.hpp>

#include "core/color_text.hpp"
#include "core/quote.hpp"
#include "json/parse.hpp"
#include "json/print.hpp"

namespace kitloft::detail {
namespace {

/// Calls `visit` with a zero of the type of the shape's numbers.
template <class Visit>
void with_number_type(TweenShape shape, Visit visit) {
    const bool has_sign = shape.number == TweenShape::Number::with_sign;
    if (shape.number == TweenShape::Number::floating) {
        shape.width_bytes == sizeof(float) ? visit(float{}) : visit(double{});
    } else if (shape.width_bytes == 1) {
        has_sign ? visit(std::int8_t{}) : visit(std::uint8_t{});
    } else if (shape.width_bytes == 2) {
        has_sign ? visit(std::int16_t{}) : visit(std::uint16_t{});
    } else if (shape.width_bytes == 4) {
        has_sign ? visit(std::int32_t{}) : visit(std::uint32_t{});
    } else {
        has_sign ? visit(std::int64_t{}) : visit(std::uint64_t{});
    }
}

template <class Number>
Number nearest_number(double value) noexcept {
    using Limits = std::numeric_limits<Number>;
    if constexpr (std::is_integral_v<Number>) value = std::round(value);
    if (value >= static_cast<double>(Limits::max())) return Limits::max();
    if (value <= static_cast<double>(Limits::lowest())) return Limits::lowest();
    return std::isnan(value) ? Number{} : static_cast<Number>(value);
}

}  // namespace

TweenNumbers TweenedField::read() const noexcept {
    if (shape.whole == TweenShape::Whole::quaternion) return TweenValue{*static_cast<const glm::quat*>(address)}.parts;
    TweenNumbers numbers{};
    with_number_type(shape, [&](auto number) {
        for (std::size_t at = 0; at < shape.count; ++at) {
            std::memcpy(&number, static_cast<const std::byte*>(address) + at * sizeof number, sizeof number);
            numbers[at] = static_cast<double>(number);
        }
    });
    return numbers;
}

void TweenedField::write(const TweenNumbers& numbers) const noexcept {
    if (shape.whole == TweenShape::Whole::quaternion) {
        const auto [x, y, z, w] = numbers;
        const double length = std::sqrt(x * x + y * y + z * z + w * w);
        if (!(length > 0)) return;
        auto& rotation = *static_cast<glm::quat*>(address);
        rotation.x = static_cast<float>(x / length);
        rotation.y = static_cast<float>(y / length);
        rotation.z = static_cast<float>(z / length);
        rotation.w = static_cast<float>(w / length);
        return;
    }
    with_number_type(shape, [&](auto number) {
        for (std::size_t at = 0; at < shape.count; ++at) {
            number = nearest_number<decltype(number)>(numbers[at]);
            std::memcpy(static_cast<std::byte*>(address) + at * sizeof number, &number, sizeof number);
        }
    });
}

std::string write_tween_value(const TweenValue& value) {
    Node list{Node::Kind::array};
    for (int at = 0; at < std::clamp(value.size, 1, 4); ++at) {
        const double part = value.parts[static_cast<std::size_t>(at)];
        list.add({}, json_number(std::isfinite(part) ? part : 0));
    }
    std::string text;
    print_json(list.children.size() == 1 ? list.children.front() : list, text, JsonLayout::compact);
    return text;
}

Result<void> read_tween_value(std::string_view text, TweenValue& value) {
    if (const std::optional<Color> color = color_in_text(text)) {
        value = *color;
        return {};
    }
    constexpr std::size_t longest = 256;
    Node parsed;
    if (text.size() <= longest && parse_json(text, parsed, {.integers_as_numbers = true})) {
        const std::span<const Node> parts =
            parsed.kind == Node::Kind::array ? std::span<const Node>{parsed.children} : std::span{&parsed, 1};
        const auto is_number = [](const Node& part) { return part.kind == Node::Kind::number; };
        if (!parts.empty() && parts.size() <= value.parts.size() && std::ranges::all_of(parts, is_number)) {
            value = {};
            value.size = static_cast<int>(parts.size());
            for (std::size_t at = 0; at < parts.size(); ++at) value.parts[at] = parts[at].number;
            return {};
        }
    }
    return Error{R"(expected a number, a list of up to four, or a colour as "#rrggbb", but found )" + in_quotes(text) +
                 "."};
}

}  // namespace kitloft::detail
