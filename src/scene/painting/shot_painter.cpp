#include "scene/painting/shot_painter.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include <kitloft/core/detail/stop.hpp>
#include <kitloft/scene/custom_drawing.hpp>
#include <kitloft/scene/text.hpp>

#include "scene/local_origin.hpp"

namespace kitloft::detail {
namespace {

constexpr float behind_all = -std::numeric_limits<float>::infinity();

bool covers(const Camera& camera, int least_layer, int most_layer) noexcept {
    return most_layer >= camera.first_layer && least_layer <= camera.last_layer;
}

/// Holds every sprite that the shot can see, whatever the rounding.
Box3 box_seen_by(const CameraShot& shot, bool any_layer) noexcept {
    const Rect& pixels = shot.view.viewport;
    const Rect seen =
        shot.view.transform.inverse().bounds({pixels.x - 1, pixels.y - 1, pixels.width + 2, pixels.height + 2});
    const float slack =
        1e-5F * std::max({std::abs(seen.x), std::abs(seen.y), std::abs(seen.right()), std::abs(seen.bottom())});
    return {{seen.x - slack, seen.y - slack, any_layer ? INT_MIN : shot.camera->first_layer},
            {seen.right() + slack, seen.bottom() + slack, any_layer ? INT_MAX : shot.camera->last_layer}};
}

void draw_text(DrawList& list, const Text& text, const Affine& placed, Color tint) {
    glm::vec2 corner{0, 0};
    if (text.origin != corner) {
        const Font* loaded = text.font.get_or_fallback();
        glm::vec2 size = measure_text(loaded != nullptr ? *loaded : Font{}, text.text, text.format, text.spans);
        if (text.format.wrap_width > 0) size.x = text.format.wrap_width;
        // Whole units keep a pixel font on the grid.
        corner = {-std::round(size.x * text.origin.x), -std::round(size.y * text.origin.y)};
    }
    std::vector<StyledSpan> tinted;
    if (tint != Color{}) tinted = text.spans;
    for (StyledSpan& span : tinted) {
        // The tint's alpha reaches a span through the text's own colour.
        if (span.color || !span.icon.empty()) span.color = span.color.value_or(Color{}) * Color{tint.r, tint.g, tint.b};
    }
    list.text(text.font, text.text, placed * Affine::move(corner),
              {.color = text.color * tint,
               .format = text.format,
               .outline = text.outline * tint,
               .shadow = text.shadow * tint},
              tinted.empty() ? text.spans : tinted);
}

}  // namespace

void ShotPainter::list_map_layers() {
    job_->world.each([&](Entity entity, const Level& level, const WorldTransform& placed, const DrawOrder& order) {
        if (!level.visible) return;
        // The order of the parts of a world must not depend on which was loaded first, or on when a sprite was spawned.
        const auto sortable = [](float value) { return DrawKey::of(INT_MIN, value, 0).place; };
        const bool is_part = level.world_origin.has_value();
        const std::uint64_t place = is_part ? sortable(placed.position().y) << 32U | sortable(placed.position().x) : 0;
        const auto add = [&](std::size_t index, int layer) {
            shared_items_.push_back({job_->groups.look_of(entity.index()),
                                     DrawKey::of(layer, behind_all, is_part ? 0 : order.number), Kind::map_layer,
                                     static_cast<std::uint32_t>(index), entity.index(), layer, place});
        };
        if (level.map.failed()) add(0, level.first_layer);
        for (std::size_t index = 0; level.map.ready() && index < level.map->layers.size(); ++index) {
            if (level.map->layers[index].look.visible) add(index, level.layer_of(index));
        }
    });
    // Pieces are numbered in this order, which settles their ties.
    std::sort(shared_items_.begin(), shared_items_.end());
}

void ShotPainter::list_shared_items() {
    shared_items_.clear();
    list_map_layers();
    const auto add = [this](Entity entity, Kind kind, std::size_t index, int layer, float depth,
                            const DrawOrder& order) {
        shared_items_.push_back({job_->groups.look_of(entity.index()), DrawKey::of(layer, depth, order.number), kind,
                                 static_cast<std::uint32_t>(index), entity.index(), layer});
    };
    job_->world.each([&](Entity entity, const Text& text, const WorldTransform&, const DrawOrder& order) {
        if (text.visible) add(entity, Kind::text, entity.index(), text.layer, text.depth, order);
    });
    job_->world.each([&](Entity entity, const CustomDrawing& custom, const WorldTransform&, const DrawOrder& order) {
        if (custom.visible && custom.draw) add(entity, Kind::custom, entity.index(), custom.layer, custom.depth, order);
    });
}

void ShotPainter::gather_sprites(bool& were_in_order) {
    const Box3 seen = box_seen_by(*shot_, job_->groups.any());
    found_.clear();
    job_->scenery.find(
        Scenery::Kind::sprites,
        [&seen](const Box3& box) {
            return box.low.x <= seen.high.x && box.high.x >= seen.low.x && box.low.y <= seen.high.y &&
                   box.high.y >= seen.low.y && box.low.z <= seen.high.z && box.high.z >= seen.low.z;
        },
        found_);
    sleeping_.clear();
    for (const Rows& rows : found_) sleeping_.push_back({rows});

    // Scenery is usually the older, so this order is the likelier to need no sorting.
    parts_.clear();
    for (SpriteRows& part : sleeping_) parts_.push_back(&part);
    for (SpriteRows& part : awake_) {
        if (covers(*shot_->camera, part.least_layer, part.most_layer)) parts_.push_back(&part);
    }
    sprites_.gather(
        {job_->storage, *shot_, job_->fraction, pinned_, job_->groups, DrawAccess::recording(job_->list), nullptr},
        parts_, were_in_order);
    job_->stats.sprites += sprites_.count();
    job_->stats.examined += sprites_.examined();
}

void ShotPainter::add_item(const Item& item) {
    items_.push_back(item);
    const std::vector<DrawUnit>& units = job_->groups.units();
    unit_listed_.resize(units.size());
    for (std::uint32_t unit = item.look.unit; unit != 0 && !unit_listed_[unit]; unit = units[unit].within) {
        unit_listed_[unit] = true;
        items_.push_back({{.unit = units[unit].within}, units[unit].key, Kind::unit, unit, 0, 0});
    }
}

void ShotPainter::add_map_pieces(const Item& layer) {
    const Level& level = *job_->storage.column<Level>().of(layer.slot);
    const Placing placing = placing_of(layer.slot);
    const std::size_t first = map_drawer_.piece_count();
    map_drawer_.add_pieces(job_->list,
                           {level, level.map->layers[layer.index], placing.placed, placing.origin, layer.look.tint},
                           placing.visible);
    for (std::size_t piece = first; piece < map_drawer_.piece_count(); ++piece) {
        add_item({layer.look, DrawKey::of(layer.layer, map_drawer_.piece_y(piece), layer.key.number), Kind::map_piece,
                  static_cast<std::uint32_t>(piece), layer.slot, layer.layer});
    }
}

void ShotPainter::list_items(std::span<const CameraShot> shots_so_far) {
    items_.clear();
    unit_listed_.clear();
    map_drawer_.start_shot();
    const auto is_shown = [this](const GroupLook& look, int layer) {
        return look.visible && covers(*shot_->camera, look.layer_for(layer), look.layer_for(layer));
    };
    for (const Item& item : shared_items_) {
        if (!is_shown(item.look, item.layer)) continue;
        const Level* const level = item.kind == Kind::map_layer ? job_->storage.column<Level>().of(item.slot) : nullptr;
        level && level->map.ready() && sorts_among_sprites(*level, level->map->layers[item.index])
            ? add_map_pieces(item)
            : add_item(item);
    }
    for (const std::uint32_t slot : sprites_.special()) {
        const Sprite& sprite = *job_->storage.column<Sprite>().of(slot);
        const GroupLook look = job_->groups.look_of(slot);
        if (!is_shown(look, sprite.layer)) continue;
        const DrawKey key = DrawKey::of(sprite.layer, sprite.depth, job_->storage.column<DrawOrder>().of(slot)->number);
        add_item({look, key, Kind::sprite, slot, slot, sprite.layer});
        ++job_->stats.sprites;
    }
    effects_items_.clear();
    if (has_effects_) effects_->list_items(shots_so_far, effects_items_);
    for (const EffectsItem& item : effects_items_) {
        const GroupLook look = job_->groups.look_of(item.slot);
        if (is_shown(look, item.layer)) add_item({look, item.key, Kind::effects, item.index, item.slot, item.layer});
    }
    if (!std::is_sorted(items_.begin(), items_.end())) std::sort(items_.begin(), items_.end());
}

ShotPainter::Placing ShotPainter::placing_of(std::uint32_t slot) const {
    if (slot == 0) return {shot_->local_view, shot_->local_visible, {}, shot_->origin};
    Affine placed = placed_from(shot_->origin, *job_->storage.column<WorldTransform>().of(slot), job_->fraction);
    if (!pinned_.contains(slot)) return {shot_->local_view, shot_->local_visible, placed, shot_->origin};
    // Positions are taken from the pin's own, so that rounding errors are the same in every frame.
    placed.translation -= shot_->pin.position;
    const View view{{shot_->view.transform.x_axis, shot_->view.transform.y_axis, shot_->pin.pixel},
                    shot_->view.viewport};
    return {view, view.transform.inverse().bounds(view.viewport), placed,
            glm::dvec2{shot_->origin} + glm::dvec2{shot_->pin.position}};
}

void ShotPainter::draw_sprite(const Item& item, const Placing& placing) {
    const StorageView& storage = job_->storage;
    const Sprite* const sprite = storage.column<Sprite>().of(item.slot);
    const LastPicture* const last = storage.column<LastPicture>().of(item.slot);
    const SpriteParts parts{*sprite, storage.column<Animation>().of(item.slot),
                            storage.column<SpriteTarget>().of(item.slot)};
    sprite_drawer_.draw(job_->list,
                        {*sprite, choose_picture(parts, *last), storage.column<NinePatch>().of(item.slot),
                         storage.column<Tiling>().of(item.slot), placing.placed, sprite->tint * item.look.tint,
                         stronger_flash(sprite->flash, item.look.flash)},
                        placing.visible);
}

void ShotPainter::call_back(const Item& item, const View& local_view) const {
    const StorageView& storage = job_->storage;
    // It may draw from positions in the world, so its view cannot count from the pin or the shot's origin.
    View view = shot_->view;
    if (pinned_.contains(item.slot))
        view.transform = local_view.transform * Affine::move(-shot_->origin - shot_->pin.position);
    job_->list.set_view(view);
    const DrawingContext context{job_->world,
                                 storage.entity(item.slot),
                                 *shot_->camera,
                                 storage.column<WorldTransform>().of(item.slot)->between_steps(job_->fraction),
                                 view.transform.inverse().bounds(view.viewport),
                                 item.look.tint,
                                 job_->fraction};
    storage.column<CustomDrawing>().of(item.slot)->draw(job_->list, context);
    if (storage.has_deferred() && !job_->began_deferred) {
        stop({"A CustomDrawing's callback spawned, despawned, added or removed. Do that in a system instead."});
    }
}

void ShotPainter::draw_item(const Item& item) {
    const StorageView& storage = job_->storage;
    DrawList& list = job_->list;
    const Placing placing = placing_of(item.slot);
    list.set_view(placing.view);
    if (item.kind != Kind::sprite) list.set_effect({});
    switch (item.kind) {
        case Kind::map_layer:
            if (const Level& level = *storage.column<Level>().of(item.slot); level.map.ready()) {
                map_drawer_.draw(list,
                                 {level, level.map->layers[item.index], placing.placed, placing.origin, item.look.tint},
                                 placing.visible);
            } else {
                list.image(ImageRef::placeholder(), placing.placed * Affine::scale({4, 4}));
            }
            break;
        case Kind::map_piece:
            map_drawer_.draw_piece(item.index);
            break;
        case Kind::sprite:
            draw_sprite(item, placing);
            break;
        case Kind::text:
            draw_text(list, *storage.column<Text>().of(item.slot), placing.placed, item.look.tint);
            break;
        case Kind::custom:
            call_back(item, placing.view);
            break;
        case Kind::effects:
            effects_->draw(item.index, {placing.view, placing.origin, placing.placed, item.look.tint});
            break;
        case Kind::unit:
            break;
    }
    list.set_view(shot_->view);
}

void ShotPainter::draw_items() {
    const auto members_of = [this](std::uint32_t unit) -> std::span<const Item> {
        return std::ranges::equal_range(items_, unit, {}, [](const Item& item) { return item.look.unit; });
    };
    open_units_.assign(1, members_of(0));
    while (!open_units_.empty()) {
        std::span<const Item>& rest = open_units_.back();
        if (rest.empty()) {
            open_units_.pop_back();
            continue;
        }
        const Item& item = rest.front();
        rest = rest.subspan(1);
        if (item.look.unit == 0) sprites_.draw_before(item.key, item.kind > Kind::sprite);
        if (item.kind == Kind::unit) {
            open_units_.push_back(members_of(item.index));
        } else {
            draw_item(item);
        }
    }
    sprites_.draw_rest();
}

void ShotPainter::paint(const PaintJob& job, std::span<const CameraShot> shots) {
    job_ = &job;
    list_shared_items();
    awake_.clear();
    for (const Rows& rows : job.scenery.awake_rows(job.storage.column<LastPicture>()).all) awake_.push_back({rows});
    memories_.resize(std::max(memories_.size(), shots.size()));

    const auto group_tint = [&job](Entity entity) {
        const GroupLook look = job.groups.look_of(entity.index());
        return look.visible ? std::optional{look.tint} : std::nullopt;
    };
    const EffectsJob effects_job{job.world, job.list, job.fraction, group_tint};
    const auto* const effects = job.world.find_resource<WorldEffects>();
    has_effects_ = effects != nullptr;
    if (has_effects_ && !effects_) effects_ = effects->make_painter();
    if (has_effects_) effects_->begin(effects_job);

    for (std::size_t index = 0; index < shots.size(); ++index) {
        shot_ = &shots[index];
        const Camera& camera = *shot_->camera;
        pinned_.find(job.world, shot_->pin.top);
        if (camera.target) job.list.push_target(camera.target);
        job.list.set_view(shot_->view);
        if (camera.background) job.list.clear(*camera.background);
        gather_sprites(memories_[index].were_in_order);
        list_items(shots.first(index + 1));
        draw_items();
        job.list.set_effect({});
        if (camera.target) job.list.pop_target();
    }
}

}  // namespace kitloft::detail
