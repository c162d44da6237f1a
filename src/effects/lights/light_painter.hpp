#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <kitloft/effects/lights.hpp>

#include "scene/world_effects.hpp"

namespace kitloft::detail {

/// Combines the lights in a light map, and multiplies the lit layers by that.
class LightPainter {
public:
    void begin(const EffectsJob& job);
    /// As `EffectsPainter::list_items`. A range has an item after its layers, and one before if they are drawn apart.
    void list_items(std::span<const CameraShot> shots, std::vector<EffectsItem>& items);
    void draw(std::uint32_t index);

private:
    /// Render targets by size. One that a list draws into again is free to be, since commands run in order.
    class Targets {
    public:
        [[nodiscard]] RenderTarget of_size(glm::ivec2 size);
        /// Drops those that have not been asked for in the last few calls.
        void age();

    private:
        struct Kept {
            RenderTarget target;
            int idle = 0;
        };
        std::vector<Kept> kept_;
    };

    struct Range {
        AmbientLight ambient;
        std::uint64_t number = 0;
        bool apart = false;  ///< For this shot, its layers go to a target, so that what is under them stays unlit.
    };

    template <class Light, class Draw>
    void each_light(const Rect& visible, Draw draw);
    [[nodiscard]] RenderTarget layers_target();
    void draw_light_map(const AmbientLight& ambient);

    const EffectsJob* job_ = nullptr;
    const CameraShot* shot_ = nullptr;
    std::vector<Range> ranges_;
    RenderTarget falloff_;
    bool falloff_drawn_ = false;
    Targets light_maps_;
    Targets layers_;
    std::vector<DrawVertex> cone_;
};

}  // namespace kitloft::detail
