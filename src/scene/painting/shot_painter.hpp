#pragma once

#include <cstdint>
#include <memory>
#include <tuple>
#include <vector>

#include "scene/map_drawing.hpp"
#include "scene/painting/paint_job.hpp"
#include "scene/painting/sorted_sprites.hpp"
#include "scene/painting/sprite_drawing.hpp"
#include "scene/world_effects.hpp"

namespace kitloft::detail {

/// Draws what 2D cameras see. Plain sprites are sorted in bulk; all else is an `Item`, and is drawn between them.
class ShotPainter {
public:
    void paint(const PaintJob& job, std::span<const CameraShot> shots);

private:
    /// In the order in which they are drawn when all else is equal.
    enum class Kind : std::uint8_t { map_layer, map_piece, unit, sprite, text, custom, effects };

    struct Item {
        GroupLook look;
        DrawKey key;
        Kind kind;
        /// A map's layer, which is past the last if the map failed; a piece's, unit's or effect's number; or else
        /// the slot.
        std::uint32_t index;
        std::uint32_t slot;
        int layer;                         ///< Its own.
        std::uint64_t place_in_world = 0;  ///< Orders the levels that are parts of one world, by y and then by x.

        [[nodiscard]] bool operator<(const Item& other) const noexcept {
            return std::tie(look.unit, key, kind, index, place_in_world) <
                   std::tie(other.look.unit, other.key, other.kind, other.index, other.place_in_world);
        }
    };

    /// Where a pinned entity is drawn differs from where the rest is.
    struct Placing {
        View view;
        Rect visible;
        Affine placed;
        glm::dvec2 origin;  ///< The point of the world that those three are measured from.
    };

    void list_map_layers();
    void list_shared_items();
    void gather_sprites(bool& were_in_order);
    void add_item(const Item& item);
    void add_map_pieces(const Item& layer);
    void list_items(std::span<const CameraShot> shots_so_far);

    [[nodiscard]] Placing placing_of(std::uint32_t slot) const;
    void draw_items();
    void draw_item(const Item& item);
    void call_back(const Item& item, const View& local_view) const;
    void draw_sprite(const Item& item, const Placing& placing);

    const PaintJob* job_ = nullptr;
    const CameraShot* shot_ = nullptr;
    std::unique_ptr<EffectsPainter> effects_;
    bool has_effects_ = false;  ///< Whether the job's world has.
    struct ShotMemory {
        bool were_in_order = true;
    };
    std::vector<ShotMemory> memories_;  ///< By a shot's place in the order.

    // Kept for their memory.
    std::vector<SpriteRows> awake_;
    std::vector<Rows> found_;
    std::vector<SpriteRows> sleeping_;
    std::vector<SpriteRows*> parts_;
    PinnedEntities pinned_;
    SortedSprites sprites_;
    std::vector<Item> shared_items_;
    std::vector<Item> items_;
    std::vector<EffectsItem> effects_items_;
    std::vector<bool> unit_listed_;
    std::vector<std::span<const Item>> open_units_;
    MapDrawer map_drawer_;
    SpriteDrawer sprite_drawer_;
};

}  // namespace kitloft::detail
