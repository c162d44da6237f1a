#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include <kitloft/formats.hpp>
#include <kitloft/media.hpp>

#include "assets/late_source.hpp"

namespace kitloft::test {
namespace {

std::shared_ptr<MemorySource> copy_of_folder(const std::string& folder) {
    const auto copy = std::make_shared<MemorySource>();
    const std::shared_ptr<Source> source = *folder_source(folder);
    Assets lister{{.workers = 0}};
    lister.mount(source);
    const std::vector<std::string> paths = *lister.files();
    for (const std::string& path : paths) copy->write(path, *source->read(path, UINT64_MAX));
    return copy;
}

/// Loads each file as every type that takes it, and each level of each world, and describes all that came of it.
std::multiset<std::string> outcomes_of_loading(const std::shared_ptr<Source>& source, LateSource* late) {
    Assets assets{{.workers = 0, .log = {.sink = [](LogLevel, std::string_view) {}}}};
    add_format_loaders(assets);
    assets.mount(source);
    const auto finish = [&] {
        for (; assets.stats().loading != 0; assets.update()) {
            if (late != nullptr) late->arrive_all();
        }
    };
    const AssetGroup worlds = assets.load_folder<MapWorld>("");
    AssetGroup held = assets.load_folder<TileMap>("");
    held.add(assets.load_folder<Tileset>(""));
    held.add(assets.load_folder<Model>(""));
    held.add(assets.load_folder<SpriteSheet>(""));
    held.add(assets.load_folder<Font>(""));
    finish();
    for (const AnyHandle& world : worlds.handles()) {
        if (!world.ready()) continue;
        for (const WorldMap& map : world.as<MapWorld>()->maps()) held.add(assets.load<TileMap>(map.path));
    }
    finish();
    assets.free_unused();

    std::multiset<std::string> outcomes;
    for (const AssetInfo& info : assets.list()) {
        std::string text = info.path + ' ' + std::string{info.type.name()} + ' ' + std::to_string(info.size_bytes) +
                           ' ' + std::to_string(info.dependencies.size()) + (info.error ? info.error->message : "");
        for (const std::string& file : info.files) text.append(" ").append(file);
        for (const Error& warning : info.warnings) text.append(" ").append(warning.message);
        outcomes.insert(text);
    }
    return outcomes;
}

TEST(DeferredFiles, GiveTheBuiltInLoadersTheSameResultsWithoutBlocking) {
    for (const char* game : {"platformer", "forest", "worlds"}) {
        const auto files = copy_of_folder(KITLOFT_SOURCE_DIR "/examples/" + std::string{game} + "/assets");
        const auto late = std::make_shared<LateSource>(files);
        const std::multiset<std::string> at_once = outcomes_of_loading(files, nullptr);
        EXPECT_EQ(outcomes_of_loading(late, late.get()), at_once) << game;
        EXPECT_FALSE(late->begun.empty());
        EXPECT_EQ(late->blocking_reads, 0);
    }
}

}  // namespace
}  // namespace kitloft::test
