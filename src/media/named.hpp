#pragma once

#include <string_view>
#include <vector>

namespace kitloft::detail {

/// The first item with that name, or null.
template <class T>
const T* find_named(const std::vector<T>& items, std::string_view name) noexcept {
    for (const T& item : items) {
        if (item.name == name) return &item;
    }
    return nullptr;
}

}  // namespace kitloft::detail
