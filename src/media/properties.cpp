#include <limits>

#include <kitloft/media/properties.hpp>

#include "media/named.hpp"

namespace kitloft {
namespace {

bool is(const Property* property, PropertyType type) {
    return property != nullptr && property->type == type;
}

template <class T>
T narrowed(double value, T fallback) {
    const bool fits = value >= std::numeric_limits<T>::lowest() && value <= std::numeric_limits<T>::max();
    return fits ? static_cast<T>(value) : fallback;
}

}  // namespace

const Property* Properties::find(std::string_view name) const noexcept {
    return detail::find_named(items, name);
}

bool Properties::boolean(std::string_view name, bool fallback) const noexcept {
    const Property* found = find(name);
    return is(found, PropertyType::boolean) ? found->number != 0 : fallback;
}

int Properties::integer(std::string_view name, int fallback) const noexcept {
    const Property* found = find(name);
    const bool whole = is(found, PropertyType::integer) || is(found, PropertyType::object);
    return whole ? narrowed(found->number, fallback) : fallback;
}

float Properties::number(std::string_view name, float fallback) const noexcept {
    const Property* found = find(name);
    const bool numeric = is(found, PropertyType::number) || is(found, PropertyType::integer);
    return numeric ? narrowed(found->number, fallback) : fallback;
}

std::string_view Properties::text(std::string_view name, std::string_view fallback) const noexcept {
    const Property* found = find(name);
    return is(found, PropertyType::text) || is(found, PropertyType::file) ? std::string_view{found->text} : fallback;
}

Color Properties::color(std::string_view name, Color fallback) const noexcept {
    const Property* found = find(name);
    return is(found, PropertyType::color) ? found->color : fallback;
}

}  // namespace kitloft
