#include "formats/tiled/loaders.hpp"

#include <kitloft/assets/assets.hpp>

#include "formats/file_kind.hpp"
#include "formats/ldtk/loaders.hpp"
#include "formats/tiled/read_map.hpp"
#include "formats/tiled/read_world.hpp"

namespace kitloft::detail {

void add_tiled_loaders(Assets& assets, const FormatLimits& limits) {
    assets.add_loader<TileMap>([limits](LoadContext& in) { return read_map(in, limits); },
                               [&assets](LoadContext& in, MapDraft& draft) { return finish_map(assets, in, draft); },
                               {extensions_of(FileKind::tile_map)});
    assets.add_loader<Tileset>([limits](LoadContext& in) { return read_lone_tileset(in, limits); },
                               [&assets](LoadContext& in, MapDraft& draft) -> Tileset {
                                   return std::move(finish_map(assets, in, draft).tilesets.front());
                               },
                               {extensions_of(FileKind::tileset)});
    assets.add_loader<MapWorld>([limits](LoadContext& in) { return read_world(in, limits); }, {{"world"}});
    add_ldtk_loaders(assets, limits);
}

}  // namespace kitloft::detail
