#include "formats/image/loaders.hpp"

#include <kitloft/assets/assets.hpp>

#include "formats/cooked/cooked.hpp"
#include "formats/file_kind.hpp"
#include "formats/image/decode.hpp"

namespace kitloft::detail {

void add_image_loader(Assets& assets, const FormatLimits& limits) {
    assets.add_loader<Image>(
        [limits](LoadContext& in) {
            Result<Image> image = cooked_or_original(in, limits, read_cooked_image, read_image);
            apply_settings(image, in.settings<ImageSettings>());
            if (image) in.set_size_bytes(image->bytes().size());
            return image;
        },
        with_cooked(cooked_image_kind, extensions_of(FileKind::image)));
}

}  // namespace kitloft::detail
