#include <kitloft/media.hpp>

#include "formats/files.hpp"

namespace kitloft::test {
namespace {

/// Whether a game's loader is chosen for the file, though it is added first and names no extension.
template <class T>
bool game_loads(const std::string& path) {
    const auto files = std::make_shared<MemorySource>();
    files->write(path, "?");
    Assets assets{{.workers = 0, .log = {.level = LogLevel::off}}};
    EXPECT_TRUE(assets.mount(std::shared_ptr<Source>{files}));
    bool called = false;
    assets.add_loader<T>([&](LoadContext&) -> Result<T> {
        called = true;
        return Error{"the game's"};
    });
    add_format_loaders(assets);
    EXPECT_TRUE(assets.load_now<T>(path).failed());
    return called;
}

TEST(OwnLoaders, KeepTheFormatsThatTheFirstReleaseDidNotRead) {
    for (const char* path : {"a.webp", "a.aseprite"}) EXPECT_TRUE(game_loads<Image>(path)) << path;
    for (const char* path : {"a.fnt", "a.xml"}) EXPECT_TRUE(game_loads<Font>(path)) << path;
    for (const char* path : {"a.ase", "a.atlas", "a.atlas.txt"}) EXPECT_TRUE(game_loads<SpriteSheet>(path)) << path;
    EXPECT_TRUE(game_loads<AudioClip>("a.xm"));
    EXPECT_TRUE(game_loads<AudioStream>("a.mod"));
    EXPECT_TRUE(game_loads<TileMap>("a.ldtk"));
}

TEST(OwnLoaders, StillGiveWayForTheFormatsThatItDid) {
    EXPECT_FALSE(game_loads<Image>("a.png"));
    EXPECT_FALSE(game_loads<Font>("a.ttf"));
    EXPECT_FALSE(game_loads<SpriteSheet>("a.json"));
    EXPECT_FALSE(game_loads<AudioClip>("a.ogg"));
}

}  // namespace
}  // namespace kitloft::test
