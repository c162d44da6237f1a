#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>

#include <kitloft/core/detail/stop.hpp>
#include <kitloft/media/sprite_sheet.hpp>

#include "media/clock.hpp"
#include "media/named.hpp"

namespace kitloft {
namespace {

/// One round of a tag: once through its frames, or for ping-pong there and back without repeating the ends.
class Round {
public:
    Round(const SpriteSheet& sheet, const SheetTag& tag) : sheet_(sheet), tag_(tag), span_(tag.last - tag.first) {
        if (tag.first < 0 || span_ < 0 || static_cast<std::size_t>(tag.last) >= sheet.frames.size()) {
            detail::stop({"SpriteSheet: tag \"", tag.name, "\" plays frames ", std::to_string(tag.first), " to ",
                          std::to_string(tag.last), ", but the sheet has ", std::to_string(sheet.frames.size()),
                          ".\nAfter a reload, find the tag again."});
        }
        bounces_ = span_ > 0 &&
                   (tag.direction == PlayDirection::ping_pong || tag.direction == PlayDirection::ping_pong_reverse);
        steps_ = bounces_ ? 2 * span_ : span_ + 1;
        ms_ = ms_before(steps_);
    }

    [[nodiscard]] std::int64_t ms() const { return ms_; }

    /// How long all the passes of a tag that ends take.
    [[nodiscard]] double total_ms() const {
        const std::int64_t steps = total_steps();
        const std::int64_t rounds = steps / steps_;
        return static_cast<double>(rounds) * static_cast<double>(ms_) +
               static_cast<double>(ms_before(static_cast<int>(steps % steps_)));
    }

    [[nodiscard]] int final_frame() const { return frame(static_cast<int>((total_steps() - 1) % steps_)); }

    [[nodiscard]] int frame_at(std::int64_t elapsed) const {
        if (ms_ == 0) return frame(0);
        int step = 0;
        for (elapsed %= ms_; elapsed >= duration(step); ++step) elapsed -= duration(step);
        return frame(step);
    }

private:
    [[nodiscard]] int frame(int step) const {
        const int along = span_ - std::abs(span_ - step);
        const bool backwards =
            tag_.direction == PlayDirection::reverse || tag_.direction == PlayDirection::ping_pong_reverse;
        return backwards ? tag_.last - along : tag_.first + along;
    }

    [[nodiscard]] int duration(int step) const { return std::max(sheet_.frames[frame(step)].duration_ms, 0); }

    [[nodiscard]] std::int64_t ms_before(int end_step) const {
        std::int64_t sum = 0;
        for (int step = 0; step < end_step; ++step) sum += duration(step);
        return sum;
    }

    [[nodiscard]] std::int64_t total_steps() const {
        const std::int64_t passes = tag_.repeats;
        return bounces_ ? passes * span_ + 1 : passes * steps_;
    }

    const SpriteSheet& sheet_;
    const SheetTag& tag_;
    int span_;
    bool bounces_ = false;
    int steps_ = 0;
    std::int64_t ms_ = 0;
};

}  // namespace

const SliceKey* SheetSlice::key_at(int frame) const noexcept {
    const auto next = std::ranges::upper_bound(keys, frame, {}, &SliceKey::frame);
    return next == keys.begin() || next[-1].bounds.empty() ? nullptr : &next[-1];
}

const SheetCel* SheetLayer::cel_at(int frame) const noexcept {
    const auto found = std::ranges::lower_bound(cels, frame, {}, &SheetCel::frame);
    return found != cels.end() && found->frame == frame ? &*found : nullptr;
}

const SheetTile* SheetTileset::tile_at(int index) const noexcept {
    const auto found = std::ranges::lower_bound(tiles, index, {}, &SheetTile::index);
    return found != tiles.end() && found->index == index ? &*found : nullptr;
}

const SheetFrame* SpriteSheet::find_frame(std::string_view name) const noexcept {
    return detail::find_named(frames, name);
}

const SheetTag* SpriteSheet::find_tag(std::string_view name) const noexcept {
    return detail::find_named(tags, name);
}

const SheetSlice* SpriteSheet::find_slice(std::string_view name) const noexcept {
    return detail::find_named(slices, name);
}

const SheetLayer* SpriteSheet::find_layer(std::string_view name) const noexcept {
    return detail::find_named(layers, name);
}

const SheetTileset* SpriteSheet::find_tileset(std::string_view name) const noexcept {
    return detail::find_named(tilesets, name);
}

SheetPosition SpriteSheet::position_at(const SheetTag& tag, double seconds) const noexcept {
    const Round round{*this, tag};
    const std::int64_t elapsed = detail::elapsed_ms(seconds);
    if (tag.repeats > 0 && static_cast<double>(elapsed) >= round.total_ms()) return {round.final_frame(), true};
    return {round.frame_at(elapsed), false};
}

double SpriteSheet::seconds(const SheetTag& tag) const noexcept {
    const Round round{*this, tag};
    return (tag.repeats > 0 ? round.total_ms() : static_cast<double>(round.ms())) / 1000;
}

}  // namespace kitloft
