#include "formats/image/loaders.hpp"

#include <kitloft/assets/assets.hpp>

#include "formats/ase/signature.hpp"
#include "formats/cooked/cooked.hpp"
#include "formats/file_kind.hpp"
#include "formats/image/decode.hpp"

namespace kitloft::detail {

std::vector<std::string> picture_extensions() {
    std::vector<std::string> all = extensions_of(FileKind::image);
    for (const std::string& extension : ase::extensions()) all.push_back(extension);
    return all;
}

void add_image_loader(Assets& assets, const FormatLimits& limits) {
    const auto load = [limits](LoadContext& in) {
        Result<Image> image = cooked_or_original(in, limits, read_cooked_image, read_image);
        apply_settings(image, in.settings<ImageSettings>());
        if (image) in.set_size_bytes(image->bytes().size());
        return image;
    };
    for (const LoaderOptions& options :
         first_and_later(with_cooked(cooked_image_kind, extensions_of(FileKind::image)))) {
        assets.add_loader<Image>(load, options);
    }

    // Artists keep these beside the pictures that they export from them, which `load_folder` should not load twice.
    LoaderOptions aseprite = with_cooked(cooked_image_kind, ase::extensions());
    aseprite.last_resort = aseprite.yields = true;
    assets.add_loader<Image>(load, aseprite);
}

}  // namespace kitloft::detail
