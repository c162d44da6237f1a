#include "scene/painting/sprite_gatherer.hpp"

#include <algorithm>
#include <cstddef>
#include <cstring>

#include "draw/asset_view.hpp"
#include "scene/affine4.hpp"

namespace kitloft::detail {
namespace {

constexpr std::uint32_t rows_per_block = 32;

/// Two corners each, in the order of `corners_of`.
struct QuadCorners {
    Float4 top;
    Float4 bottom;
};

/// `corners_of`, for a cutout that is not rotated.
KITLOFT_ALWAYS_INLINE QuadCorners corners_of(const Sprite& sprite, Float4 area, const Affine4& placed) noexcept {
    static constexpr std::array<std::array<float, 4>, 4> flips{
        {{1, 1, 1, 1}, {-1, -1, 1, 1}, {1, 1, -1, -1}, {-1, -1, -1, -1}}};
    const Float4 axes = placed.axes * Float4::load(flips[(sprite.flip_x ? 1 : 0) + (sprite.flip_y ? 2 : 0)].data());
    const Float4 to_corner = axes * area.pick<0, 0, 1, 1>();
    const Float4 sides = axes * area.pick<2, 2, 3, 3>();
    const Float4 top_left = placed.translation + to_corner.pick<0, 1, 0, 1>() + to_corner.pick<2, 3, 2, 3>();
    const Float4 top = top_left + low_halves(Float4::all(0), sides);
    return {top, top.pick<2, 3, 0, 1>() + sides.pick<2, 3, 2, 3>()};
}

static_assert(offsetof(Sprite, origin) == offsetof(Sprite, size) + sizeof(glm::vec2));

/// Whether the sprite shows its own image just as it last did.
KITLOFT_ALWAYS_INLINE bool shows_as_before(const Sprite& sprite, const LastPicture& last,
                                           const glm::ivec2& image_size) noexcept {
    const KeptCutout* const kept = last.cutout.get();
    return kept != nullptr && last.image == sprite.image &&
           std::memcmp(&kept->inputs.image_size, &image_size, sizeof image_size) == 0 &&
           same_bits(Float4::load(&sprite.source.x), Float4::load(&kept->cutout.source.x)) &&
           same_bits(Float4::load(&sprite.size.x), Float4::load(&kept->inputs.size.x));
}

KITLOFT_ALWAYS_INLINE std::uint32_t style_of(const Sprite& sprite) noexcept {
    return static_cast<std::uint32_t>(sprite.filter) | static_cast<std::uint32_t>(sprite.blend) << 8U;
}

KITLOFT_ALWAYS_INLINE void write_quad(Primitive& quad, const QuadCorners& corners, const Sprite& sprite,
                                      const Rect& source, PrimitiveMode mode) noexcept {
    corners.top.store(&quad.corners[0].x);
    corners.bottom.store(&quad.corners[2].x);
    quad.source = source;
    // g++ would copy a colour byte by byte.
    std::memcpy(quad.colors.data(), &sprite.tint, sizeof(Color));
    std::memcpy(&quad.colors[1], &sprite.flash, sizeof(Color));
    std::memset(static_cast<void*>(&quad.colors[2]), 0, sizeof(Color));
    quad.mode = mode;
}

}  // namespace

struct SpriteGatherer::RowColumns {
    const Sprite* sprites;
    const WorldTransform* placements;
    const DrawOrder* orders;
    LastPicture* last_pictures;
    const Animation* animations;
    const SpriteTarget* targets;
    bool in_parts;  ///< They have a nine-patch or tiling.
};

void SpriteGatherer::begin(const GatherJob& job, Primitive* quads, DrawKey* keys) noexcept {
    job_ = &job;
    quads_ = quads;
    keys_ = keys;
    count_ = examined_ = 0;
    special_.clear();
    descents_.clear();
    for (KnownImage* const used : used_images_) *used = {};
    used_images_.clear();
}

/// Takes sprites to the camera's pixels.
struct SpriteGatherer::Lens {
    explicit Lens(const GatherJob& job) noexcept
        : view(Affine4::load(job.shot.local_view.transform)),
          origin(Float4::twice(job.shot.origin)),
          view_scale(view.axes.pick<0, 3, 0, 3>()),
          visible(Float4::load(&job.list.visible.left)),
          fraction(Float4::all(job.fraction)),
          interpolates(job.fraction < 1),
          upright(job.shot.view.transform.x_axis.y == 0 && job.shot.view.transform.y_axis.x == 0) {}

    [[nodiscard]] KITLOFT_ALWAYS_INLINE QuadCorners project(const Sprite& sprite, const WorldTransform& placement,
                                                            const Rect& area) const noexcept {
        const auto& state = Placer2d::state(placement);
        Affine4 placed = local(state.now);
        if (state.moved && interpolates) placed = interpolated(local(state.before), placed, fraction);
        const auto [top, bottom] = corners_of(sprite, Float4::load(&area.x), placed);
        if (upright) [[likely]] {
            return {top * view_scale + view.translation, bottom * view_scale + view.translation};
        }
        return {view * top, view * bottom};
    }

    [[nodiscard]] KITLOFT_ALWAYS_INLINE Affine4 local(const Affine& in_world) const noexcept {
        const Affine4 placed = Affine4::load(in_world);
        return {placed.axes, placed.translation - origin};
    }

    Affine4 view;
    Float4 origin;
    Float4 view_scale;
    Float4 visible;
    Float4 fraction;
    bool interpolates;
    bool upright;
};

KITLOFT_ALWAYS_INLINE SpriteGatherer::KnownImage& SpriteGatherer::entry_for(const Handle<Image>& image,
                                                                            std::uint32_t style) noexcept {
    const auto address = static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(identity(image)));
    return images_[(address + style) * 0x9E3779B1U >> 22U];
}

SpriteGatherer::KnownImage& SpriteGatherer::known(const Handle<Image>& image, const Sprite& sprite) {
    KnownImage& entry = entry_for(image, style_of(sprite));
    if (entry.identity != identity(image) || entry.style != style_of(sprite)) {
        if (entry.identity == nullptr) used_images_.push_back(&entry);
        entry = {.identity = identity(image), .style = style_of(sprite)};
        if (const Image* ready = image.get()) entry.size = {ready->width, ready->height};
    }
    return entry;
}

PictureIndex SpriteGatherer::hold(ImageRef picture, Filter filter) {
    std::unique_lock<std::mutex> lock;
    if (job_->list_mutex != nullptr) lock = std::unique_lock{*job_->list_mutex};
    return job_->list.hold(picture, filter);
}

PrimitiveMode SpriteGatherer::mode_of(const SpritePicture& picture, const Sprite& sprite) {
    if (picture.shows == SpriteShows::rectangle) return PrimitiveMode::of(no_picture, sprite.filter, sprite.blend);
    PrimitiveMode unknown;
    PrimitiveMode& mode = picture.image != nullptr ? known(*picture.image, sprite).mode : unknown;
    if (mode.bits == 0) mode = PrimitiveMode::of(hold(picture.ref(), sprite.filter), sprite.filter, sprite.blend);
    return mode;
}

void SpriteGatherer::find_descents(std::size_t from) {
    for (const DrawKey* key = keys_ + (from > 0 ? from - 1 : 0); descents_.size() < most_merged_runs;) {
        key = std::is_sorted_until(key, static_cast<const DrawKey*>(keys_ + count_));
        if (key == keys_ + count_) return;
        descents_.push_back(static_cast<std::size_t>(key - keys_));
    }
}

// The corners are worked out in a loop of their own, on the guess that each sprite shows what it last did. That is a
// long chain of arithmetic, and only in a short loop can the processor work on several sprites' chains at once.
template <bool looks_at_slots>
void SpriteGatherer::gather_plain(SpriteRows& part, const RowColumns& columns, std::uint32_t first,
                                  std::uint32_t count) {
    const GatherJob& job = *job_;
    const Lens lens{job};
    const Sprite* const sprites = columns.sprites + first;
    const WorldTransform* const placements = columns.placements + first;
    const LastPicture* const last_pictures = columns.last_pictures + first;
    const DrawOrder* const orders = columns.orders + first;
    std::array<QuadCorners, rows_per_block> corners;
    for (std::size_t row = 0; row < count; ++row) {
        prefetch_ahead(sprites + row);
        prefetch_ahead(placements + row);
        prefetch_ahead(quads_ + count_ + row);
        const KeptCutout* const kept = last_pictures[row].cutout.get();
        if (kept != nullptr) corners[row] = lens.project(sprites[row], placements[row], kept->cutout.area);
    }

    int first_drawn = 0;  // Of the layers that the part is already known to have.
    int last_drawn = 0;
    Primitive* quad = nullptr;
    DrawKey* key = nullptr;
    const auto resume = [&] {
        first_drawn = std::max(job.shot.camera->first_layer, part.least_layer);
        last_drawn = std::min(job.shot.camera->last_layer, part.most_layer);
        quad = quads_ + count_;
        key = keys_ + count_;
    };
    resume();
    const auto gather_as_before = [&](std::size_t row) {
        const Sprite& sprite = sprites[row];
        const KnownImage& image = entry_for(sprite.image, style_of(sprite));
        if (image.identity != identity(sprite.image) || image.style != style_of(sprite) ||
            !shows_as_before(sprite, last_pictures[row], image.size)) {
            return false;
        }
        if constexpr (looks_at_slots) {
            const std::uint32_t slot = part.rows.slots[first + row];
            if (job.pinned.contains(slot) || (job.groups.any() && job.groups.may_hold(slot))) return false;
        }
        const int layer = sprite.layer;
        if (layer < first_drawn || layer > last_drawn) return layer >= part.least_layer && layer <= part.most_layer;
        const auto [top, bottom] = corners[row];
        if (!sprite.visible || !quad_overlaps(top, bottom, lens.visible)) return true;
        if (image.mode.bits == 0 || sprite.effect) return false;
        write_quad(*quad++, {top, bottom}, sprite, sprite.source, image.mode);
        *key++ = DrawKey::of(layer, sprite.depth, orders[row].number);
        return true;
    };
    for (std::size_t row = 0; row < count; ++row) {
        if (gather_as_before(row)) [[likely]] {
            continue;
        }
        count_ = static_cast<std::size_t>(quad - quads_);
        gather_any(part, columns, lens, first + static_cast<std::uint32_t>(row));
        resume();
    }
    count_ = static_cast<std::size_t>(quad - quads_);
}

KITLOFT_NOINLINE void SpriteGatherer::gather_any(SpriteRows& part, const RowColumns& columns, const Lens& lens,
                                                 std::uint32_t row) {
    const GatherJob& job = *job_;
    const Camera& camera = *job.shot.camera;
    const Sprite& sprite = columns.sprites[row];
    const std::uint32_t slot = part.rows.slots[row];
    const bool grouped = job.groups.any() && job.groups.may_hold(slot);
    part.least_layer = grouped ? INT_MIN : std::min(part.least_layer, sprite.layer);
    part.most_layer = grouped ? INT_MAX : std::max(part.most_layer, sprite.layer);

    LastPicture& last = columns.last_pictures[row];
    const SpritePicture picture = choose_picture({sprite, columns.animations ? columns.animations + row : nullptr,
                                                  columns.targets ? columns.targets + row : nullptr},
                                                 last);
    remember_picture(last, picture, cutouts_);
    if (picture.image == &sprite.image) known(sprite.image, sprite);
    if (picture.shows == SpriteShows::nothing || (picture.target && *picture.target == camera.target)) return;
    if (!sprite.visible || (!grouped && (sprite.layer < camera.first_layer || sprite.layer > camera.last_layer)))
        return;

    const QuadCorners corners = lens.project(sprite, columns.placements[row], picture.cutout.area);
    if (!quad_overlaps(corners.top, corners.bottom, lens.visible)) return;
    if (sprite.effect || grouped || columns.in_parts || job.pinned.contains(slot)) {
        special_.push_back(slot);
        return;
    }
    Primitive& quad = quads_[count_];
    write_quad(quad, corners, sprite, picture.cutout.source, mode_of(picture, sprite));
    picture.cutout.rotate_corners(quad.corners);
    keys_[count_++] = DrawKey::of(sprite.layer, sprite.depth, columns.orders[row].number);
}

void SpriteGatherer::gather(SpriteRows& part) {
    const StorageView& storage = job_->storage;
    const Rows& rows = part.rows;
    const RowColumns columns{storage.column<Sprite>().in(rows),
                             storage.column<WorldTransform>().in(rows),
                             storage.column<DrawOrder>().in(rows),
                             storage.column<LastPicture>().in(rows),
                             storage.column<Animation>().in(rows),
                             storage.column<SpriteTarget>().in(rows),
                             storage.column<NinePatch>().in(rows) || storage.column<Tiling>().in(rows)};
    if (columns.last_pictures != nullptr && columns.sprites == nullptr) {
        std::fill_n(columns.last_pictures, rows.count, LastPicture{});
    }
    if (!columns.sprites || !columns.placements || !columns.orders || !columns.last_pictures) return;
    examined_ += rows.count;
    part.least_layer = INT_MAX;
    part.most_layer = INT_MIN;
    const std::size_t gathered_before = count_;
    if (columns.animations || columns.targets || columns.in_parts) {
        const Lens lens{*job_};
        for (std::uint32_t row = 0; row < rows.count; ++row) gather_any(part, columns, lens, row);
    } else {
        const bool looks_at_slots = job_->pinned.any() || job_->groups.any();
        for (std::uint32_t first = 0; first < rows.count; first += rows_per_block) {
            const std::uint32_t count = std::min(rows_per_block, rows.count - first);
            looks_at_slots ? gather_plain<true>(part, columns, first, count)
                           : gather_plain<false>(part, columns, first, count);
        }
    }
    find_descents(gathered_before);
}

}  // namespace kitloft::detail
