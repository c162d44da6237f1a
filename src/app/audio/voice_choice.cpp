#include "app/audio/voice_choice.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>
#include <utility>
#include <vector>

namespace kitloft::detail {
namespace {

/// How much louder a virtual loop must be to take another's voice, so that two do not keep swapping.
constexpr float swap_margin = 1.25F;

auto strength_of(const Playback& playback, float factor = 1) {
    return std::pair{playback.priority(), factor * playback.loudness()};
}

}  // namespace

const Playback& weakest_voice(const Playbacks& playbacks) {
    const auto order = [](const Playbacks::value_type& entry) {
        const Playback& playback = entry.second;
        return std::tuple{!playback.takes_voice(), playback.priority(), playback.loops(), playback.voice()};
    };
    return std::ranges::min_element(playbacks, {}, order)->second;
}

LimitVerdict apply_limit(const Playbacks& playbacks, const Playback& wanted) {
    if (!wanted.limit) return {};
    const auto order = [](const Playback& one) { return std::tuple{one.priority(), one.loops(), one.loudness()}; };
    int count = 0;
    const Playback* weakest = nullptr;
    const Playback* latest = nullptr;
    for (const Playback& other : playbacks | std::views::values) {
        if (!other.takes_voice() || other.asset() != wanted.asset()) continue;
        ++count;
        if (weakest == nullptr || order(other) < order(*weakest)) weakest = &other;
        if (!other.loops()) latest = &other;
    }
    const auto contest = [](bool wins, const Playback& other) {
        return LimitVerdict{wins, wins ? other.voice() : Voice{}};
    };
    if (latest != nullptr && !wanted.loops()) {
        const auto microseconds = static_cast<double>(wanted.played_at_microseconds - latest->played_at_microseconds);
        if (microseconds < wanted.limit->interval_seconds * 1e6) {
            return contest(strength_of(wanted) > strength_of(*latest), *latest);
        }
    }
    if (weakest == nullptr || count < wanted.limit->voices) return {};
    return contest(strength_of(wanted, 2) >= strength_of(*weakest), *weakest);
}

void share_voices_among_loops(Playbacks& playbacks, int voices) {
    std::vector<Playback*> loops;
    for (Playback& playback : playbacks | std::views::values) {
        if (playback.is_placed_loop() && playback.spatial.gain == 0) {
            playback.set_virtual(true);
        } else if (playback.is_placed_loop() || playback.is_virtual()) {
            loops.push_back(&playback);
        } else if (playback.takes_voice()) {
            --voices;
        }
    }
    if (loops.empty()) return;

    std::map<AnyHandle, int> voices_of_clip;
    for (const Playback& playback : playbacks | std::views::values) {
        if (playback.takes_voice() && !playback.is_placed_loop()) ++voices_of_clip[playback.asset()];
    }
    std::ranges::stable_sort(loops, std::ranges::greater{}, [](const Playback* loop) {
        return strength_of(*loop, loop->is_virtual() ? 1 : swap_margin);
    });
    for (Playback* loop : loops) {
        int& used = voices_of_clip[loop->asset()];
        const bool fits = voices > 0 && (!loop->limit || used < std::max(loop->limit->voices, 1));
        loop->set_virtual(!fits && !loop->is_stream());
        if (!loop->takes_voice()) continue;
        --voices;
        ++used;
    }
}

}  // namespace kitloft::detail
