#pragma once

#include <optional>

#include <kitloft/assets/load_context.hpp>
#include <kitloft/core/result.hpp>
#include <kitloft/formats/loaders.hpp>
#include <kitloft/media/audio.hpp>

namespace kitloft::detail {

/// Opens tracker music as a stream that loops where the module does. Nothing if the file is another kind of sound.
[[nodiscard]] std::optional<Result<AudioStream>> stream_tracker_module(LoadContext& in, const FormatLimits& limits);

/// Whether the file's extension is that of tracker music.
[[nodiscard]] bool is_named_as_module(const AssetFile& file);

}  // namespace kitloft::detail
