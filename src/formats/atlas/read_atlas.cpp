#include "formats/atlas/read_atlas.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "formats/atlas/parse_atlas.hpp"
#include "formats/memory_size.hpp"

namespace kitloft::detail {
namespace {

SheetFrame frame_of_region(const AtlasRegion& region) {
    const glm::vec2 corner{*region.corner};
    const glm::vec2 shown{*region.size};
    // A quarter turn counter-clockwise is one clockwise and a half turn.
    SheetFrame frame{.name = std::string{region.name},
                     .source = {corner.x, corner.y, shown.x, shown.y},
                     .rotated = region.degrees % 180 != 0,
                     .size = region.untrimmed_size != glm::ivec2{0, 0} ? glm::vec2{region.untrimmed_size} : shown,
                     .upside_down = region.degrees == 90 || region.degrees == 180};
    if (frame.rotated) std::swap(frame.source.width, frame.source.height);
    // The packer took this ending off the name of the image's file.
    if (region.index >= 0) frame.name += '_' + std::to_string(region.index);
    const glm::vec2 offset{region.offset};
    frame.offset = {offset.x, frame.size.y - shown.y - offset.y};
    if (region.origin && frame.size.x > 0 && frame.size.y > 0) {
        const glm::vec2 share = glm::vec2{*region.origin} / frame.size;
        frame.pivot = {share.x, 1 - share.y};
    }
    return frame;
}

/// A slice that exists in that frame alone.
SheetSlice nine_patch_of_region(const AtlasRegion& region, const SheetFrame& frame, int frame_index) {
    const glm::vec2 shown{*region.size};
    // An image that is not split along an axis has -1 there.
    const auto side = [&](std::size_t at) { return static_cast<float>(std::max((*region.split)[at], 0)); };
    const Rect center{side(0), side(2), shown.x - side(0) - side(1), shown.y - side(2) - side(3)};
    SheetSlice slice{frame.name,
                     {{frame_index, {frame.offset.x, frame.offset.y, shown.x, shown.y}, center}, {frame_index + 1}}};
    constexpr std::array pad_names{"pad_left", "pad_right", "pad_top", "pad_bottom"};
    for (std::size_t at = 0; region.pad && at < pad_names.size(); ++at) {
        const double pad = (*region.pad)[at];
        if (pad < 0) continue;
        slice.properties.items.push_back({.name = pad_names[at], .type = PropertyType::integer, .number = pad});
    }
    return slice;
}

/// The regions that share a name and have indices, as pairs of index and frame.
struct RegionSequence {
    std::string_view name;
    std::vector<std::pair<int, int>> steps;
};

void add_sequence_tags(SpriteSheet& sheet, std::vector<RegionSequence>& sequences) {
    for (RegionSequence& sequence : sequences) {
        std::ranges::sort(sequence.steps);
        std::vector<int> played;
        played.reserve(sequence.steps.size());
        for (const auto& step : sequence.steps) played.push_back(step.second);
        add_tag_of_frames(sheet, sequence.name, played);
    }
}

}  // namespace

Result<SheetDraft> read_atlas(LoadContext& in, const FormatLimits& limits) {
    const Result<std::vector<AtlasPage>> pages = parse_atlas(in.text(), limits);
    if (!pages) return pages.error();

    SheetDraft draft;
    SpriteSheet& sheet = draft.sheet;
    std::vector<RegionSequence> sequences;
    std::map<std::string_view, std::size_t> sequences_by_name;
    for (const AtlasPage& page : *pages) {
        if (page.regions.empty()) continue;
        LoadOptions options;
        if (page.premultiplied) options.settings = ImageSettings{.premultiplied = true};
        Handle<Image> image = in.load<Image>(page.picture, options);
        if (sheet.frames.empty()) sheet.image = std::exchange(image, {});
        for (const AtlasRegion& region : page.regions) {
            const auto at = static_cast<int>(sheet.frames.size());
            SheetFrame& frame = sheet.frames.emplace_back(frame_of_region(region));
            frame.image = image;
            draft.frame_lines.push_back(region.line);
            if (region.split) sheet.slices.push_back(nine_patch_of_region(region, frame, at));
            if (region.index < 0) continue;
            const auto [found, is_new] = sequences_by_name.emplace(region.name, sequences.size());
            if (is_new) sequences.push_back({region.name, {}});
            sequences[found->second].steps.emplace_back(region.index, at);
        }
    }
    sheet.main_tag.last = static_cast<int>(sheet.frames.size()) - 1;
    add_sequence_tags(sheet, sequences);
    sheet.frames.shrink_to_fit();
    in.set_size_bytes(sizeof(sheet) + heap_bytes(sheet));
    return draft;
}

}  // namespace kitloft::detail
