#include "scene/sprite_quad.hpp"

#include <bit>
#include <cstdint>

namespace kitloft::detail {
namespace {

/// The area of a frame of size `whole`, of which only `trimmed` has pixels, once stretched and put on its origin.
Rect area_of(const Sprite& sprite, glm::vec2 origin, glm::vec2 whole, const Rect& trimmed) noexcept {
    if (sprite.size == glm::vec2{0, 0} || whole.x <= 0 || whole.y <= 0) {
        return {trimmed.x - origin.x * whole.x, trimmed.y - origin.y * whole.y, trimmed.width, trimmed.height};
    }
    const glm::vec2 stretch = sprite.size / whole;
    return {trimmed.x * stretch.x - origin.x * sprite.size.x, trimmed.y * stretch.y - origin.y * sprite.size.y,
            trimmed.width * stretch.x, trimmed.height * stretch.y};
}

/// For a picture of that size, with no sheet.
Cutout plain_cutout(const Sprite& sprite, const Rect& source, glm::vec2 size) noexcept {
    if (source != Rect{}) size = {source.width, source.height};
    return {source, area_of(sprite, sprite.origin, size, {0, 0, size.x, size.y})};
}

SpritePicture while_loading(const LastPicture& last) noexcept {
    if (last.image.empty() || !last.cutout) return {.loading = true};
    return {.shows = SpriteShows::picture, .loading = true, .image = &last.image, .cutout = last.cutout->cutout};
}

SpritePicture choose_frame(const Sprite& sprite, const Animation& animation, const LastPicture& last) {
    const SpriteSheet* sheet = animation.sheet.get();
    if (sheet == nullptr && !animation.sheet.failed()) return while_loading(last);
    if (sheet == nullptr || sheet->frames.empty()) {
        return {.shows = SpriteShows::placeholder, .cutout = plain_cutout(sprite, {}, glm::vec2{placeholder_side})};
    }
    const SheetFrame& frame = sheet->frames[static_cast<std::size_t>(animation.frame())];
    const Handle<Image>& image = frame.image.empty() ? sheet->image : frame.image;
    if (!image.ready() && image.state() == AssetState::loading) return while_loading(last);

    const bool by_pivot = frame.pivot && animation.use_pivots && sprite.origin == glm::vec2{0.5F, 0.5F};
    const glm::vec2 origin = by_pivot ? *frame.pivot : sprite.origin;
    const Rect& source = frame.source;
    const Rect trimmed{frame.offset.x, frame.offset.y, frame.rotated ? source.height : source.width,
                       frame.rotated ? source.width : source.height};
    return {.shows = source.empty() || image.empty() ? SpriteShows::nothing : SpriteShows::picture,
            .image = &image,
            .cutout = {source, area_of(sprite, origin, frame.size, trimmed), frame.rotated, frame.upside_down}};
}

using CutoutBits = std::array<std::uint64_t, 7>;

CutoutBits bits_of(const Cutout& cutout, const CutoutInputs& inputs) noexcept {
    struct Numbers {
        Rect source;
        Rect area;
        std::array<float, 4> size_and_origin;
        std::array<int, 2> image_size;
    };
    const auto& [size, origin, image_size] = inputs;
    return std::bit_cast<CutoutBits>(
        Numbers{cutout.source, cutout.area, {size.x, size.y, origin.x, origin.y}, {image_size.x, image_size.y}});
}

}  // namespace

SpritePicture choose_picture(const SpriteParts& parts, const LastPicture& last) {
    const auto& [sprite, animation, target] = parts;
    if (target != nullptr && target->target) {
        return {.shows = SpriteShows::target,
                .target = &target->target,
                .cutout = plain_cutout(sprite, sprite.source, target->target.size())};
    }
    if (animation != nullptr && !animation->sheet.empty()) return choose_frame(sprite, *animation, last);
    if (sprite.image.empty()) return {.shows = SpriteShows::rectangle, .cutout = plain_cutout(sprite, {}, sprite.size)};

    SpritePicture picture{.shows = SpriteShows::picture, .image = &sprite.image};
    const Image* image = sprite.image.get();
    if (image != nullptr) {
        picture.inputs = {sprite.size, sprite.origin, {image->width, image->height}};
    } else if (sprite.image.failed()) {
        image = sprite.image.get_or_fallback();
    } else {
        return while_loading(last);
    }
    const glm::vec2 size = image != nullptr ? glm::vec2{image->width, image->height} : glm::vec2{placeholder_side};
    picture.cutout = plain_cutout(sprite, sprite.source, size);
    return picture;
}

void remember_picture(LastPicture& last, const SpritePicture& picture, CutoutCache& cache) {
    if (picture.loading) return;
    if (picture.image == nullptr) {
        if (!last.image.empty()) last = {};
        return;
    }
    if (last.image != *picture.image) last.image = *picture.image;
    if (last.cutout.unique()) {
        last.cutout->cutout = picture.cutout;
        last.cutout->inputs = picture.inputs;
        return;
    }
    const CutoutBits bits = bits_of(picture.cutout, picture.inputs);
    const auto matches = [&](const IntrusivePtr<KeptCutout>& kept) {
        return kept && bits_of(kept->cutout, kept->inputs) == bits &&
               kept->cutout.quarter_turns() == picture.cutout.quarter_turns();
    };
    if (matches(last.cutout)) return;
    if (last.cutout) {
        last.cutout = IntrusivePtr<KeptCutout>::make(picture.cutout, picture.inputs);
        return;
    }
    std::uint64_t hash = 0;
    for (const std::uint64_t word : bits) hash = (std::rotl(hash, 29) ^ word) * 0x9E3779B97F4A7C15U;
    IntrusivePtr<KeptCutout>& shared = cache[(hash >> 57U) % cache.size()];
    if (!matches(shared)) shared = IntrusivePtr<KeptCutout>::make(picture.cutout, picture.inputs);
    last.cutout = shared;
}

std::array<glm::vec2, 4> corners_of(const Sprite& sprite, const Cutout& cutout, const Affine& placed) noexcept {
    const glm::vec2 across = sprite.flip_x ? -placed.x_axis : placed.x_axis;
    const glm::vec2 down = sprite.flip_y ? -placed.y_axis : placed.y_axis;
    const glm::vec2 top_left = placed.translation + across * cutout.area.x + down * cutout.area.y;
    const glm::vec2 top_right = top_left + across * cutout.area.width;
    const glm::vec2 bottom_left = top_left + down * cutout.area.height;
    const glm::vec2 bottom_right = top_right + down * cutout.area.height;
    std::array corners{top_left, top_right, bottom_right, bottom_left};
    cutout.rotate_corners(corners);
    return corners;
}

}  // namespace kitloft::detail
