#include "draw/batcher.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include <glm/common.hpp>

#include "draw/asset_view.hpp"
#include "draw/float4.hpp"
#include "media/alpha.hpp"

namespace kitloft::detail::inline drawing {
namespace {

Bounds whole(glm::ivec2 size) noexcept {
    return {0, 0, static_cast<float>(size.x), static_cast<float>(size.y)};
}

/// The pixels of `target` whose centres are inside `area`.
PixelBox pixels_in(const Bounds& area, const Texture& target) noexcept {
    if (!area.overlaps(whole(target.size))) return {};
    const Bounds inside = area.within(whole(target.size));
    const glm::ivec2 first{glm::ceil(glm::vec2{inside.left, inside.top} - 0.5F)};
    const glm::ivec2 end{glm::ceil(glm::vec2{inside.right, inside.bottom} - 0.5F)};
    return {first, end - first};
}

Bounds edges_of(const Rect& area) noexcept {
    return {area.x, area.y, area.right(), area.bottom()};
}

/// Whether a source is `Rect{}`, or has some area and lies inside a picture of that size.
KITLOFT_ALWAYS_INLINE bool source_fits(const Rect& source, const glm::vec2& size) noexcept {
    const Float4 numbers = Float4::load(&source.x);
    if (same_bits(numbers, Float4::all(0))) [[likely]] {
        return true;
    }
    const Float4 start = numbers.pick<0, 1, 0, 1>();
    const Float4 end = start + numbers.pick<2, 3, 2, 3>();
    return all_less(start, end) && all_at_most(low_halves(Float4::all(0), end), low_halves(start, Float4::twice(size)));
}

/// The part of a quad whose source is inside the picture.
std::optional<Primitive> cropped(Primitive quad, glm::ivec2 size) noexcept {
    const Rect source = quad.source;
    if (source == Rect{}) return quad;
    if (!Bounds::around(corners_of(source)).overlaps(whole(size)) || source.empty()) return {};
    const Bounds kept = edges_of(source).within(whole(size));
    const auto corner = [&](float x, float y) {
        const float across = (x - source.x) / source.width;
        return glm::mix(glm::mix(quad.corners[0], quad.corners[1], across),
                        glm::mix(quad.corners[3], quad.corners[2], across), (y - source.y) / source.height);
    };
    quad.corners = {corner(kept.left, kept.top), corner(kept.right, kept.top), corner(kept.right, kept.bottom),
                    corner(kept.left, kept.bottom)};
    quad.source = {kept.left, kept.top, kept.right - kept.left, kept.bottom - kept.top};
    return quad;
}

}  // namespace

Result<void> Batcher::build(const Recording& list, Texture screen) {
    list_ = &list;
    screen_ = screen;
    effect_ = nullptr;
    batch_number_ = 0;
    primitive_count_ = 0;
    outcome_ = {};
    uses_.assign(list.pictures.size(), {});
    uses_[no_picture].looked_up = true;
    regions_.assign(list.pictures.size(), {});
    made_.clear();
    runs_.clear();
    steps_.clear();
    effect_textures_.clear();
    models_.clear();

    add(TargetCommand{});
    for (const DrawCommand& command : list.commands) {
        std::visit([this](const auto& kind) { add(kind); }, command);
    }
    if (list.in_scene) add(SceneCommand{list.scenes.size() - 1});

    spans_.clear();
    for (const auto& [made, first, count] : runs_) {
        spans_.emplace_back((made ? made_ : list.primitives).data() + first, count);
    }
    return outcome_;
}

void Batcher::fail(const Error& error) {
    if (outcome_) outcome_ = error;
}

Drawable Batcher::look_up(const Picture& picture) {
    if (!picture.image.empty()) {
        return cache_.image(picture.image, picture.mipmapped && has_shaders_ ? ImageForm::mipmapped : ImageForm::plain);
    }
    if (!picture.target) return cache_.upload_fallback(placeholder());
    const Result<Region> region = cache_.target(picture.target);
    if (!region) fail(region.error());
    return {region ? *region : Region{}};
}

const Region& Batcher::region_of(PictureIndex index) {
    if (!uses_[index].looked_up) {
        const Drawable found = look_up(list_->pictures[index]);
        uses_[index] = {.size = found.region.box.size, .looked_up = true, .is_fallback = found.is_fallback};
        regions_[index] = found.region;
    }
    return regions_[index];
}

PictureIndex Batcher::add_region(const Region& region) {
    if (regions_.size() == most_pictures) {
        fail({"A frame can have 16,777,215 images and glyphs at most. Draw fewer.", ErrorCode::over_limit});
        return no_picture;
    }
    regions_.push_back(region);
    return static_cast<PictureIndex>(regions_.size() - 1);
}

bool Batcher::usable(PictureIndex index) {
    const Region& region = region_of(index);
    if (region.empty()) return index == no_picture;
    if (region.texture.id != target_.id) return true;
    fail({"A render target cannot be drawn into itself. Draw it into a second target, and use the two in turn."});
    return false;
}

Texture Batcher::target_of(const TargetCommand& place) {
    return place.target == no_picture ? screen_ : region_of(place.target).texture;
}

void Batcher::add(const TargetCommand& command) {
    target_ = target_of(command);
    clip_ = pixels_in(command.clip, target_);
    visible_ = edges_of({static_cast<float>(clip_.corner.x), static_cast<float>(clip_.corner.y),
                         static_cast<float>(clip_.size.x), static_cast<float>(clip_.size.y)});
    culled_ = visible_.left <= command.clip.left && visible_.top <= command.clip.top &&
              visible_.right >= command.clip.right && visible_.bottom >= command.clip.bottom;
    end_batch();
}

void Batcher::add(const EffectCommand& command) {
    effect_ = command.effect;
    end_batch();
    if (effect_ == nullptr || !has_shaders_) return;
    std::size_t count = 0;
    for (const EffectUniform& uniform : effect_->uniforms) {
        const auto* given = std::get_if<UniformTexture>(&uniform.value);
        if (given == nullptr || count == max_effect_textures) continue;
        if (count == 0 && !effect_textures_.try_emplace(effect_).second) return;
        // What is drawn with the effect does not wait for this, so it must not be late.
        const Drawable found = given->image.ready() ? cache_.image(given->image, ImageForm::mipmapped, false)
                               : given->target      ? look_up({{}, given->target})
                                                    : Drawable{};
        effect_textures_[effect_][count++] = found.is_fallback ? Texture{} : found.region.texture;
    }
}

void Batcher::add(const ClearCommand& command) {
    if (visible_.overlaps({})) steps_.push_back({target_, clip_, ClearStep{premultiplied(command.color)}});
    end_batch();
}

void Batcher::add(const NativeCommand& command) {
    if (visible_.overlaps({})) steps_.push_back({target_, clip_, NativeStep{command.call.get()}});
    end_batch();
}

void Batcher::add(const SceneCommand& command) {
    const RecordedScene& scene = list_->scenes[command.scene];
    const Texture target = target_of(scene.place);
    const PixelBox clip = pixels_in(scene.place.clip, target);
    if (clip.size.x <= 0 || clip.size.y <= 0) return;
    const SceneStep step = models_.add(*list_, scene, target.size, clip);
    if (step.batch_count > 0) steps_.push_back({target, clip, step});
    end_batch();
}

void Batcher::add(const PreloadCommand& command) {
    region_of(command.picture);
}

void Batcher::end_batch() noexcept {
    batch_ = nullptr;
    ++batch_number_;
}

void Batcher::open_batch(Blend blend, bool may_continue) {
    end_batch();
    // A clip or effect under which nothing was drawn has not ended the last batch after all.
    if (may_continue && !steps_.empty() && steps_.back().target == target_ && steps_.back().clip == clip_) {
        batch_ = std::get_if<PrimitiveBatch>(&steps_.back().work);
        if (batch_ != nullptr && batch_->effect == effect_ && batch_->blend == blend) return;
    }
    const PrimitiveBatch batch{.first_run = runs_.size(), .first = primitive_count_, .effect = effect_, .blend = blend};
    steps_.push_back({target_, clip_, batch});
    batch_ = std::get_if<PrimitiveBatch>(&steps_.back().work);
    ++stats_.draw_calls;
}

inline void Batcher::prepare_batch(PrimitiveMode mode) {
    const Blend blend = mode.batch_blend();
    if (batch_ == nullptr || batch_->blend != blend) open_batch(blend, true);
    const Texture& texture = regions_[mode.picture()].texture;
    if (texture.id == 0) return;
    for (const Texture& sampled : std::span{batch_->textures}.first(batch_->texture_count)) {
        if (sampled.id == texture.id) return;
    }
    if (batch_->texture_count == (effect_ != nullptr ? 1 : max_batch_textures)) open_batch(blend, false);
    batch_->textures[batch_->texture_count++] = texture;
}

inline void Batcher::extend_batch(const PrimitiveRun& run) {
    if (batch_->run_count != 0 && runs_.back().made == run.made &&
        runs_.back().first + runs_.back().count == run.first) {
        runs_.back().count += run.count;
    } else {
        runs_.push_back(run);
        ++batch_->run_count;
    }
    batch_->count += run.count;
    primitive_count_ += run.count;
}

inline void Batcher::add_made_quad(const Primitive& quad) {
    prepare_batch(quad.mode);
    extend_batch({true, made_.size(), 1});
    made_.push_back(quad);
    stats_.triangles += 2;
}

/// With no shader to mix the colours, the quad is dimmed and its silhouette added. Under a blend that cannot add, one
/// fades into the other.
void Batcher::add_flashing_quad(Primitive quad) {
    const PictureIndex picture = quad.mode.picture();
    const Handle<Image>& image = list_->pictures[picture].image;
    PictureUse& use = uses_[picture];
    if (use.silhouette == no_picture && image.ready() && !use.is_fallback) {
        const Drawable found = cache_.image(image, ImageForm::silhouette, false);
        const bool matches = !found.is_fallback && found.region.box.size == regions_[picture].box.size;
        use.silhouette = add_region(matches ? found.region : Region{}) % most_pictures;
    }
    if (picture != no_picture && regions_[use.silhouette].empty()) {
        add_made_quad(quad);
        return;
    }
    const Color flash = quad.flash();
    const auto left = static_cast<std::uint8_t>(255 - flash.a);
    const Color added = flash * Color{255, 255, 255, quad.tint().a};
    const bool adds = quad.mode.batch_blend() == Blend::alpha;
    quad.colors[0] = quad.tint() * (adds ? Color{left, left, left, 255} : Color{255, 255, 255, left});
    add_made_quad(quad);
    add_made_quad(Primitive::quad(
        quad.corners, quad.source, added, {0, 0, 0, 0},
        PrimitiveMode::of(use.silhouette, quad.mode.filter(), adds ? Blend::additive : quad.mode.blend())));
}

void Batcher::add_any_quad(std::size_t index) {
    const Primitive& quad = list_->primitives.data()[index];
    const PictureIndex picture = quad.mode.picture();
    if (!Bounds::around(quad.corners).overlaps(visible_) || !usable(picture)) return;
    PictureUse& use = uses_[picture];
    const bool flashes_by_hand = !has_shaders_ && quad.flash().a != 0;
    const bool fits = source_fits(quad.source, use.size);
    if (fits && !use.is_fallback && !flashes_by_hand) {
        prepare_batch(quad.mode);
        use.welcome_in = batch_number_;
        extend_batch({false, index, 1});
        stats_.triangles += 2;
    } else {
        std::optional<Primitive> changed = quad;
        if (use.is_fallback) {
            changed->source = {};
        } else if (!fits) {
            changed = cropped(quad, regions_[picture].box.size);
        }
        if (!changed) return;
        flashes_by_hand ? add_flashing_quad(*changed) : add_made_quad(*changed);
    }
    if (picture != no_picture) ++stats_.quads;
}

template <bool checks_all>
std::size_t Batcher::add_plain_quads(std::size_t first, std::size_t end) {
    if (batch_ == nullptr) return 0;
    const Primitive* const start = list_->primitives.data() + first;
    const PictureUse* const uses = uses_.data();
    const Float4 visible = Float4::load(&visible_.left);
    const std::uint32_t number = batch_number_;
    constexpr std::uint32_t blend_mask = PrimitiveMode::multiply_bit | PrimitiveMode::screen_bit;
    const std::uint32_t blend_bits = PrimitiveMode::of(no_picture, Filter::nearest, batch_->blend).bits;
    const Primitive* quad = start;
    std::size_t plain_colors = 0;
    for (const Primitive* const last = start + (end - first); quad != last; ++quad) {
        prefetch_ahead(quad);
        const PrimitiveMode mode = quad->mode;
        const PictureUse& use = uses[mode.picture()];
        if (use.welcome_in != number || (mode.bits & blend_mask) != blend_bits || !source_fits(quad->source, use.size))
            break;
        if constexpr (checks_all) {
            if (!has_shaders_ && quad->flash().a != 0) break;
            if (!quad_overlaps(Float4::load(&quad->corners[0].x), Float4::load(&quad->corners[2].x), visible)) break;
        }
        plain_colors += mode.picture() == no_picture ? 1 : 0;
    }
    const auto count = static_cast<std::size_t>(quad - start);
    if (count != 0) extend_batch({false, first, count});
    stats_.quads += count - plain_colors;
    stats_.triangles += 2 * count;
    return count;
}

void Batcher::add(const QuadsCommand& command) {
    const std::size_t end = command.first + command.count;
    for (std::size_t at = command.first; at != end;) {
        at += culled_ && has_shaders_ ? add_plain_quads<false>(at, end) : add_plain_quads<true>(at, end);
        if (at != end) add_any_quad(at++);
    }
}

void Batcher::add(const LikeQuadsCommand& command) {
    const auto [first, count] = command.quads;
    const PrimitiveMode mode = list_->primitives.data()[first].mode;
    const PictureIndex picture = mode.picture();
    if (!visible_.overlaps({})) return;
    if (!culled_ || !usable(picture) || uses_[picture].is_fallback ||
        !source_fits(command.sources, uses_[picture].size)) {
        add(command.quads);
        return;
    }
    prepare_batch(mode);
    extend_batch({false, first, count});
    stats_.quads += picture != no_picture ? count : 0;
    stats_.triangles += 2 * count;
}

void Batcher::add(const TrianglesCommand& command) {
    const PrimitiveMode mode = list_->primitives.data()[command.first].mode;
    if (!command.bounds.overlaps(visible_) || !usable(mode.picture())) return;
    prepare_batch(mode);
    extend_batch({false, command.first, command.count});
    stats_.triangles += command.count;
}

void Batcher::add(const TextCommand& command) {
    if (!visible_.overlaps({})) return;
    const TextRun& run = list_->text_runs[command.run];
    const BatchedText text =
        text_.batch(run, std::string_view{list_->text}.substr(run.first, run.size),
                    std::span{list_->text_spans}.subspan(run.first_span, run.span_count), visible_);
    for (const TextQuad& glyph : text.quads) {
        const PictureIndex picture = glyph.region.empty() ? no_picture : add_region(glyph.region);
        if (picture == no_picture) continue;
        add_made_quad(Primitive::quad(glyph.corners, {}, glyph.style.tint, {0, 0, 0, 0},
                                      PrimitiveMode::of(picture, glyph.style.filter, glyph.style.blend)));
        ++stats_.quads;
    }
    for (const PlacedIcon& icon : text.icons) add_text_icon(run, icon, text.icon_filter);
}

void Batcher::add_text_icon(const TextRun& run, const PlacedIcon& icon, Filter filter) {
    const StyledSpan& span = list_->text_spans[run.first_span + icon.span];
    const PictureIndex picture = list_->text_icons[run.first_span + icon.span];
    const Corners corners = run.transform * corners_of(icon.area);
    if (picture == no_picture || !Bounds::around(corners).overlaps(visible_) || !usable(picture)) return;
    const Color tint = icon.tint * Color{255, 255, 255, run.style.color.a};
    const std::optional<Primitive> quad =
        cropped(Primitive::quad(corners, uses_[picture].is_fallback ? Rect{} : span.source, tint, {0, 0, 0, 0},
                                PrimitiveMode::of(picture, filter, run.style.blend)),
                regions_[picture].box.size);
    if (!quad) return;
    add_made_quad(*quad);
    ++stats_.quads;
}

}  // namespace kitloft::detail::inline drawing
