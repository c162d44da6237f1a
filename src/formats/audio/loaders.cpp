#include "formats/audio/loaders.hpp"

#include <kitloft/assets/assets.hpp>

#include "formats/audio/decode.hpp"
#include "formats/file_kind.hpp"

namespace kitloft::detail {

void add_audio_loaders(Assets& assets, const FormatLimits& limits) {
    for (const LoaderOptions& options : first_and_later({extensions_of(FileKind::audio)})) {
        assets.add_loader<AudioClip>([limits](LoadContext& in) { return decode_audio(in, limits); }, options);
        assets.add_loader<AudioStream>([limits](LoadContext& in) { return stream_audio(in, limits); }, options);
    }
}

}  // namespace kitloft::detail
