#pragma once

#include <kitloft/assets/load_context.hpp>
#include <kitloft/formats/loaders.hpp>
#include <kitloft/media/sprite_sheet.hpp>

namespace kitloft::detail {

struct SheetDraft {
    SpriteSheet sheet{};
    std::vector<int> frame_lines{};  ///< Of all but the frames that are copies.
};

Result<SheetDraft> read_sheet(LoadContext& in, const FormatLimits& limits);

/// Adds a tag that plays these frames, of which there is at least one. A tag is a range, so frames that are not
/// consecutive are copied to the end of the sheet.
void add_tag_of_frames(SpriteSheet& sheet, std::string_view name, const std::vector<int>& played);

/// Checks the frames against the picture, once that has loaded.
Result<SpriteSheet> finish_sheet(SheetDraft& draft);

/// A sheet of one tag's frames, numbered from 0.
SpriteSheet sheet_of_tag(LoadContext& in, const SpriteSheet& whole, const SheetTag& tag);

}  // namespace kitloft::detail
