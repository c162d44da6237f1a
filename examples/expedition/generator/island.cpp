#include "island.hpp"

namespace island {

Files generate(const Options& options) {
    Island island{options};
    shape_land(island);
    choose_sites(island);
    if (island.sites.empty()) return {};
    lay_roads(island);
    build_sites(island);
    scatter_life(island);

    Files files;
    write_regions(island, files);
    write_chart(island, files);
    return files;
}

}  // namespace island
