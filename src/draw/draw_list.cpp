#include <optional>
#include <utility>

#include <kitloft/core/detail/stop.hpp>
#include <kitloft/draw/draw_list.hpp>

#include "draw/asset_view.hpp"
#include "draw/recording.hpp"

namespace kitloft {

using detail::Bounds;
using detail::Corners;
using detail::DrawAccess;
using detail::Primitive;
using detail::PrimitiveMode;
using detail::Recording;

namespace {

/// Tells the commands that follow where they draw.
void update_target(Recording& list) {
    list.visible = list.clip_within(list.level.view.viewport);
    list.commands.emplace_back(detail::TargetCommand{list.level.target, list.visible});
}

/// Reorders a quad's corners so that each is where that corner of the source goes.
Corners mirrored(Corners corners, Mirror mirror) noexcept {
    if (mirror.horizontal) corners = {corners[1], corners[0], corners[3], corners[2]};
    if (mirror.vertical) corners = {corners[3], corners[2], corners[1], corners[0]};
    if (mirror.diagonal) std::swap(corners[1], corners[3]);
    return corners;
}

void add_quad(Recording& list, ImageRef image, const Corners& in_world, const ImageStyle& style) {
    const Corners corners = list.level.view.transform * in_world;
    if (!Bounds::around(corners).overlaps(list.visible)) return;
    const auto mode = PrimitiveMode::of(list.hold(image, style.filter), style.filter, style.blend);
    list.primitives.push_back(
        Primitive::quad(mirrored(corners, style.mirror), style.source, style.tint, style.flash, mode));
    list.draw_quads(list.primitives.size() - 1, 1);
}

}  // namespace

Bounds Recording::clip_within(const Rect& viewport) const noexcept {
    const Bounds clip = clips.size() > level.first_clip ? clips.back() : Bounds{};
    if (viewport == Rect{}) return clip;
    return clip.within(viewport.empty() ? Bounds::nothing() : Bounds::around(corners_of(viewport)));
}

detail::PictureIndex Recording::hold(ImageRef picture, Filter filter) {
    const Handle<Image>* image = DrawAccess::image(picture);
    const RenderTarget* target = DrawAccess::target(picture);
    const void* key = image ? identity(*image) : this;
    if (target != nullptr) key = DrawAccess::token(*target).get();
    const bool mipmapped = image != nullptr && filter == Filter::mipmap;
    const PictureIndex index = 1 + picture_index.number(reinterpret_cast<std::uintptr_t>(key) + (mipmapped ? 1 : 0));
    if (index == pictures.size()) {
        if (index == most_pictures) stop({"DrawList: a list holds 16,777,215 images at most. Call reset each frame."});
        pictures.push_back({image ? *image : Handle<Image>{}, target ? *target : RenderTarget{}, mipmapped});
    }
    return index;
}

const detail::EffectState* Recording::hold(const Effect& given) {
    const EffectState* const state = DrawAccess::state(given);
    if (state == nullptr || state == effect) return state;
    const std::uint32_t number = effect_hashes.number(std::uintptr_t{state->hash | 1U});
    if (number == effect_of_hash.size()) {
        effect_of_hash.push_back(state);
    } else if (const EffectState* known = effect_of_hash[number]; known == state || known->draws_like(*state)) {
        return known;
    }
    effects.push_back(given);
    return state;
}

void Recording::use_effect(const EffectState* held) {
    if (std::exchange(effect, held) != held) commands.emplace_back(EffectCommand{held});
}

void Recording::draw_quads(std::size_t first, std::size_t count) {
    auto* run = commands.empty() ? nullptr : std::get_if<QuadsCommand>(&commands.back());
    if (run != nullptr && run->first + run->count == first) {
        run->count += count;
    } else if (count != 0) {
        commands.emplace_back(QuadsCommand{first, count});
    }
}

DrawList::DrawList() : recording_(std::make_unique<Recording>()) {}
DrawList::DrawList(DrawList&& other) noexcept = default;
DrawList& DrawList::operator=(DrawList&& other) noexcept = default;
DrawList::~DrawList() = default;

void DrawList::reset() noexcept {
    Recording& list = *recording_;
    list.commands.clear();
    list.pictures.erase(list.pictures.begin() + 1, list.pictures.end());
    list.primitives.clear();
    list.effects.clear();
    list.text_runs.clear();
    list.text.clear();
    list.text_spans.clear();
    list.text_icons.clear();
    list.scenes.clear();
    list.models.clear();
    list.model_runs.clear();
    list.instances.clear();
    list.poses.clear();
    list.pose_texels.clear();
    list.level = {};
    list.outer_levels.clear();
    list.clips.clear();
    list.visible = {};
    list.effect = nullptr;
    list.picture_index.clear();
    list.model_index.clear();
    list.effect_hashes.clear();
    list.effect_of_hash.clear();
    list.in_scene = false;
}

void DrawList::set_view(const View& view) {
    const bool moved = view.viewport != recording_->level.view.viewport;
    recording_->level.view = view;
    if (moved) update_target(*recording_);
}

const View& DrawList::view() const noexcept {
    return recording_->level.view;
}

void DrawList::push_clip(const Rect& area) {
    Recording& list = *recording_;
    Bounds clip = area.empty() ? Bounds::nothing() : Bounds::around(view().transform * detail::corners_of(area));
    if (list.clips.size() > list.level.first_clip) clip = clip.within(list.clips.back());
    list.clips.push_back(clip);
    update_target(list);
}

void DrawList::pop_clip() {
    Recording& list = *recording_;
    if (list.clips.size() == list.level.first_clip) {
        detail::stop({"DrawList::pop_clip: no clip has been pushed on this target. Pair each with a push_clip."});
    }
    list.clips.pop_back();
    update_target(list);
}

void DrawList::push_target(const RenderTarget& target) {
    if (!target) detail::stop({"DrawList::push_target: the target is empty. Make it with RenderTarget{size}."});
    Recording& list = *recording_;
    list.outer_levels.push_back(list.level);
    list.level = {list.hold(target), View{}, list.clips.size()};
    update_target(list);
}

void DrawList::pop_target() {
    Recording& list = *recording_;
    if (list.outer_levels.empty()) {
        detail::stop({"DrawList::pop_target: no target has been pushed. Pair each with a push_target."});
    }
    list.clips.resize(list.level.first_clip);
    list.level = list.outer_levels.back();
    list.outer_levels.pop_back();
    update_target(list);
}

void DrawList::set_effect(const Effect& effect) {
    recording_->use_effect(recording_->hold(effect));
}

void DrawList::clear(Color color) {
    recording_->commands.emplace_back(detail::ClearCommand{color});
}

void DrawList::image(ImageRef image, const Affine& placement, const ImageStyle& style) {
    std::optional<glm::vec2> size = detail::drawn_size(image);
    if (!size) return;
    if (style.source != Rect{}) size = {style.source.width, style.source.height};
    if (style.mirror.diagonal) std::swap(size->x, size->y);
    add_quad(*recording_, image, placement * detail::corners_of({0, 0, size->x, size->y}), style);
}

void DrawList::image_in(ImageRef image, const Rect& area, const ImageStyle& style) {
    image_quad(image, detail::corners_of(area), style);
}

void DrawList::image_quad(ImageRef image, const std::array<glm::vec2, 4>& corners, const ImageStyle& style) {
    if (detail::drawn_size(image)) add_quad(*recording_, image, corners, style);
}

void DrawList::image_parts(ImageRef image, std::span<const ImagePart> parts, const Affine& placement,
                           const BatchStyle& style) {
    if (!detail::drawn_size(image)) return;
    Recording& list = *recording_;
    const Affine transform = view().transform * placement;
    const auto mode = PrimitiveMode::of(list.hold(image, style.filter), style.filter, style.blend);
    const std::size_t first = list.primitives.size();
    for (const ImagePart& part : parts) {
        const Corners corners = transform * detail::corners_of(part.area);
        if (!Bounds::around(corners).overlaps(list.visible)) continue;
        list.primitives.push_back(
            Primitive::quad(mirrored(corners, part.mirror), part.source, style.tint, {0, 0, 0, 0}, mode));
    }
    list.draw_quads(first, list.primitives.size() - first);
}

void DrawList::preload(const Handle<Image>& image) {
    preload(image, Filter::nearest);
}

void DrawList::preload(const Handle<Image>& image, Filter filter) {
    if (!detail::drawn_size(image)) return;
    recording_->commands.emplace_back(detail::PreloadCommand{recording_->hold(image, filter)});
}

void DrawList::text(const Handle<Font>& font, std::string_view text, const Affine& placement, const TextStyle& style) {
    Recording& list = *recording_;
    list.text_runs.push_back({font, list.text.size(), text.size(), view().transform * placement, style});
    list.text += text;
    list.commands.emplace_back(detail::TextCommand{list.text_runs.size() - 1});
}

void DrawList::text(const Handle<Font>& font, std::string_view text, const Affine& placement, const TextStyle& style,
                    std::span<const StyledSpan> spans) {
    this->text(font, text, placement, style);
    Recording& list = *recording_;
    list.text_runs.back().first_span = list.text_spans.size();
    list.text_runs.back().span_count = spans.size();
    for (const StyledSpan& span : spans) {
        list.text_spans.push_back(span);
        list.text_icons.push_back(detail::drawn_size(span.icon) ? list.hold(span.icon) : detail::no_picture);
    }
}

void DrawList::text(std::string_view text, const Affine& placement, const TextStyle& style) {
    this->text({}, text, placement, style);
}

}  // namespace kitloft
