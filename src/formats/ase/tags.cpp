#include "formats/ase/tags.hpp"

#include <algorithm>
#include <climits>
#include <cstdint>

#include "core/quote.hpp"

namespace kitloft::detail::ase {
namespace {

glm::vec2 read_point(Cursor& in) {
    const auto x = static_cast<float>(in.i32());
    return {x, static_cast<float>(in.i32())};
}

Rect read_rect(Cursor& in) {
    const glm::vec2 corner = read_point(in);
    const glm::vec2 size = read_point(in);
    return {corner.x, corner.y, size.x, size.y};
}

}  // namespace

void read_tags(Cursor& in, std::vector<SheetTag>& tags) {
    int count = in.u16();
    in.take(8);
    for (; count > 0 && !in.overran(); --count) {
        SheetTag& tag = tags.emplace_back();
        tag.first = in.u16();
        tag.last = in.u16();
        const auto direction = static_cast<PlayDirection>(in.u8());
        if (direction <= PlayDirection::ping_pong_reverse) tag.direction = direction;
        tag.repeats = in.u16();
        in.take(6);
        tag.color = in.rgb();
        in.take(1);
        tag.name = in.text();
    }
}

SheetSlice read_slice(Cursor& in) {
    std::uint32_t count = in.u32();
    const std::uint32_t flags = in.u32();
    in.take(4);
    SheetSlice slice{.name = std::string{in.text()}};
    for (; count > 0 && !in.overran(); --count) {
        SliceKey& key = slice.keys.emplace_back();
        key.frame = static_cast<int>(std::min<std::uint32_t>(in.u32(), INT_MAX));
        key.bounds = read_rect(in);
        // The flags are for all keys, so one that has no centre has an empty one.
        if (const Rect center = (flags & 1U) != 0 ? read_rect(in) : Rect{}; !center.empty()) key.center = center;
        if ((flags & 2U) != 0) key.pivot = read_point(in);
    }
    std::ranges::stable_sort(slice.keys, {}, &SliceKey::frame);
    return slice;
}

void fit_tags(SpriteSheet& sheet, std::vector<std::string>& warnings) {
    const int last = sheet.main_tag.last;
    const auto misfit =
        std::ranges::find_if(sheet.tags, [&](const SheetTag& tag) { return tag.last > last || tag.first > tag.last; });
    if (misfit == sheet.tags.end()) return;
    warnings.push_back("tag " + in_quotes(misfit->name) + " plays frames " + std::to_string(misfit->first) + " to " +
                       std::to_string(misfit->last) + ", but the sprite has frames 0 to " + std::to_string(last) +
                       ". It keeps only those, or is left out. Set its range again.");
    for (SheetTag& tag : sheet.tags) tag.last = std::min(tag.last, last);
    std::erase_if(sheet.tags, [](const SheetTag& tag) { return tag.first > tag.last; });
}

}  // namespace kitloft::detail::ase
