#include "load_as.hpp"

#include <kitloft/media.hpp>

#include "open_file.hpp"
#include "scenes.hpp"

namespace kitloft::tool {

AnyHandle load_as(Assets& assets, FileKind kind, const std::string& path) {
    switch (kind) {
        case FileKind::image:
            return assets.load<Image>(path);
        case FileKind::audio:
            return assets.load<AudioClip>(path);
        case FileKind::font:
            return assets.load<Font>(path);
        case FileKind::sprite_sheet:
            return assets.load<SpriteSheet>(path);
        case FileKind::world:
        case FileKind::tile_map:
            return assets.load<TileMap>(path);
        case FileKind::tileset:
            return assets.load<Tileset>(path);
        case FileKind::model:
            return assets.load<Model>(path);
        case FileKind::scene:
            return load_scene(assets, path);
        case FileKind::unknown:
            break;
    }
    return {};
}

}  // namespace kitloft::tool
