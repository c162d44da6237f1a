#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "cooked/record.hpp"

namespace kitloft::detail {

template <class T, class Put>
void put_each(CookedWriter& out, const std::vector<T>& items, Put put) {
    out.count(items.size());
    for (const T& item : items) put(item);
}

template <class Get>
auto get_each(CookedReader& in, std::size_t least_bytes, Get get) {
    std::vector<decltype(get())> items;
    for (std::size_t left = in.count(least_bytes); left > 0 && in.ok(); --left) items.push_back(get());
    return items;
}

/// -1, or an index below `count`.
inline int get_index(CookedReader& in, std::size_t count) {
    const auto index = in.value<std::int32_t>();
    return in.require(index >= -1 && std::cmp_less(index, count), "an index is out of range") ? index : -1;
}

}  // namespace kitloft::detail
