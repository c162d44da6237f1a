#include "scene/painting/sprite_drawing.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "draw/recording.hpp"

namespace kitloft::detail {
namespace {

float at_least_zero(float value) noexcept {
    return value > 0 ? value : 0;
}

/// None for what is drawn whole in place of the picture, or not at all.
std::optional<Rect> source_to_slice(const SpritePicture& picture) noexcept {
    const Image* image = picture.image != nullptr ? picture.image->get() : nullptr;
    if (image == nullptr && picture.target == nullptr) return {};
    if (picture.cutout.source != Rect{}) return picture.cutout.source;
    const glm::vec2 size = image != nullptr ? glm::ivec2{image->width, image->height} : picture.target->size();
    return Rect{0, 0, size.x, size.y};
}

void draw_rectangle(DrawList& list, const Corners& in_world, const ImageStyle& style) {
    Recording& recording = DrawAccess::recording(list);
    const Corners corners = list.view().transform * in_world;
    if (!Bounds::around(corners).overlaps(recording.visible)) return;
    const auto mode = PrimitiveMode::of(no_picture, style.filter, style.blend);
    recording.primitives.push_back(Primitive::quad(corners, {}, style.tint, style.flash, mode));
    recording.draw_quads(recording.primitives.size() - 1, 1);
}

}  // namespace

/// One axis of a sprite. The source's pixels count from 0, and the rest is in the sprite's own units.
struct SpriteDrawer::Axis {
    float source_length;
    float start;
    float length;  ///< Negative if it is mirrored.
    float first_border;
    float last_border;
    float border_scale;
    float repeat_scale;  ///< Unless it is positive, the middle is stretched.
    float repeat_offset;
    float visible_from;
    float visible_to;
};

void SpriteDrawer::slice(const Axis& axis, std::vector<Slice>& slices) {
    slices.clear();
    const float way = axis.length < 0 ? -1 : 1;
    const float length = std::abs(axis.length);
    const auto add = [&](float source_from, float source_to, double from, double to) {
        if (!(source_from < source_to && from < to)) return;
        slices.push_back({source_from, source_to, axis.start + way * static_cast<float>(from),
                          axis.start + way * static_cast<float>(to)});
    };
    const float first = std::min(at_least_zero(axis.first_border), axis.source_length);
    const float last = std::min(at_least_zero(axis.last_border), axis.source_length - first);
    const float scale = first + last > 0 ? std::min(at_least_zero(axis.border_scale), length / (first + last)) : 0;
    const double middle_from = first * scale;
    const double middle_to = std::max<double>(middle_from, length - last * scale);
    const float pattern = axis.source_length - first - last;

    add(0, first, 0, middle_from);
    const double seen_from =
        std::max<double>(middle_from, way * ((way > 0 ? axis.visible_from : axis.visible_to) - axis.start));
    const double seen_to =
        std::min<double>(middle_to, way * ((way > 0 ? axis.visible_to : axis.visible_from) - axis.start));
    double period = static_cast<double>(pattern) * axis.repeat_scale;
    if (!(period > 0) || !std::isfinite(period) || !std::isfinite(axis.repeat_offset)) {
        // Borders that meet leave no middle, so the pixels on both sides of that line fill it.
        const float widen = pattern > 0 ? 0 : 0.5F;
        add(at_least_zero(first - widen), std::min(first + pattern + widen, axis.source_length), middle_from,
            middle_to);
    } else if (seen_from < seen_to && std::isfinite(seen_to)) {
        constexpr int most_repeats = 512;
        while (seen_to - seen_from > most_repeats * period) period *= 2;
        const double origin = middle_from - std::fmod(axis.repeat_offset, pattern) / pattern * period;
        const double first_repeat = std::floor((seen_from - origin) / period);
        for (int repeat = 0; repeat <= most_repeats; ++repeat) {
            const double from = origin + (first_repeat + repeat) * period;
            const double to = origin + (first_repeat + repeat + 1) * period;
            if (from >= seen_to) break;
            const auto in_source = [&](double at) {
                return first + pattern * static_cast<float>((at - from) / (to - from));
            };
            const double kept_from = std::max(from, middle_from);
            const double kept_to = std::min(to, middle_to);
            add(in_source(kept_from), in_source(kept_to), kept_from, kept_to);
        }
    }
    add(axis.source_length - last, axis.source_length, middle_to, length);
}

void SpriteDrawer::draw_in_parts(DrawList& list, const SpriteDrawing& drawing, Rect source, ImageStyle style,
                                 const Rect& visible) {
    const Cutout& cutout = drawing.picture.cutout;
    const Affine own = drawing.placed * Affine::scale({drawing.sprite.flip_x ? -1 : 1, drawing.sprite.flip_y ? -1 : 1});
    const Rect seen = own.inverse().bounds(visible);
    const NinePatch patch = drawing.nine_patch != nullptr ? *drawing.nine_patch : NinePatch{};
    const Tiling tiling = drawing.tiling != nullptr ? *drawing.tiling : Tiling{.scale = {0, 0}};
    const glm::vec2 size =
        cutout.rotated ? glm::vec2{source.height, source.width} : glm::vec2{source.width, source.height};
    slice({size.x, cutout.area.x, cutout.area.width, patch.left, patch.right, patch.scale, tiling.scale.x,
           tiling.offset.x, seen.x, seen.right()},
          columns_);
    slice({size.y, cutout.area.y, cutout.area.height, patch.top, patch.bottom, patch.scale, tiling.scale.y,
           tiling.offset.y, seen.y, seen.bottom()},
          rows_);

    for (const Slice& row : rows_) {
        for (const Slice& column : columns_) {
            Corners corners =
                own *
                Corners{{{column.from, row.from}, {column.to, row.from}, {column.to, row.to}, {column.from, row.to}}};
            const glm::vec2 part{column.source_to - column.source_from, row.source_to - row.source_from};
            if (cutout.rotated) {
                style.source = {source.right() - row.source_to, source.y + column.source_from, part.y, part.x};
            } else {
                style.source = {source.x + column.source_from, source.y + row.source_from, part.x, part.y};
            }
            if (cutout.upside_down) {
                style.source.x = source.x + source.right() - style.source.right();
                style.source.y = source.y + source.bottom() - style.source.bottom();
            }
            cutout.rotate_corners(corners);
            list.image_quad(drawing.picture.ref(), corners, style);
        }
    }
}

void SpriteDrawer::draw(DrawList& list, const SpriteDrawing& drawing, const Rect& visible) {
    const SpritePicture& picture = drawing.picture;
    if (picture.shows == SpriteShows::nothing) return;
    list.set_effect(drawing.sprite.effect);
    const ImageStyle style{picture.cutout.source, drawing.tint,         {},
                           drawing.sprite.filter, drawing.sprite.blend, drawing.flash};
    const std::optional<Rect> source = drawing.nine_patch || drawing.tiling ? source_to_slice(picture) : std::nullopt;
    if (source) {
        if (!source->empty()) draw_in_parts(list, drawing, *source, style, visible);
    } else if (picture.shows == SpriteShows::rectangle) {
        draw_rectangle(list, corners_of(drawing.sprite, picture.cutout, drawing.placed), style);
    } else {
        list.image_quad(picture.ref(), corners_of(drawing.sprite, picture.cutout, drawing.placed), style);
    }
}

}  // namespace kitloft::detail
