// Loads its files over HTTP, first blocking and then between frames, and says whether each was as it should be.

#include <iostream>
#include <string>

#include <kitloft/assets.hpp>
#include <kitloft/pack/game_source.hpp>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#endif

namespace {

struct Map {
    std::string tiles;
};

struct Game {
    kitloft::Assets assets;
    kitloft::AssetGroup all;
    kitloft::Handle<Map> map;
    kitloft::Handle<std::string> bytes, empty, deleted, replaced;
    int failures = 0;

    void load() {
        map = all.add(assets.load<Map>("the maps/C#4 100%41?é 地図.txt"));
        bytes = all.add(assets.load<std::string>("bytes.bin"));
        empty = all.add(assets.load<std::string>("empty.txt"));
        deleted = all.add(assets.load<std::string>("deleted.txt"));
        replaced = all.add(assets.load<std::string>("replaced.txt"));
    }

    void expect(bool holds, const char* what) {
        if (holds) return;
        std::cout << "Expected " << what << '\n';
        ++failures;
    }

    void check_and_free() {
        std::string every_byte = "\xff\xfe";
        for (int code = 1; code < 256; ++code) every_byte += static_cast<char>(code);
        expect(map.ready() && map->tiles == "tiles", "the map to read its tiles");
        expect(bytes.ready() && *bytes == every_byte, "every byte to come as it is");
        expect(empty.ready() && empty->empty(), "the empty file to load");
        expect(deleted.failed() && deleted.error()->code == kitloft::ErrorCode::not_found, "a file to be missing");
        expect(replaced.failed() && replaced.error()->code == kitloft::ErrorCode::io, "a file to be refused");
        all.clear();
        map = {};
        bytes = empty = deleted = replaced = {};
        assets.free_unused();
    }
};

void frame(void* user) {
    Game& game = *static_cast<Game*>(user);
    game.assets.update();
    if (game.all.progress().done()) {
        game.expect(game.assets.list().size() == game.all.handles().size(), "the dropped load to be gone");
        game.check_and_free();
        std::cout << "exit status " << game.failures << '\n';
        return;
    }
#ifdef __EMSCRIPTEN__
    emscripten_async_call(frame, user, 10);
#endif
}

}  // namespace

int main() {
    static Game game;
    game.expect(game.assets.mount(kitloft::game_source()), "the files to be mounted");
    game.assets.add_loader<std::string>([](kitloft::LoadContext& in) {
        return std::string{reinterpret_cast<const char*>(in.bytes().data()), in.bytes().size()};
    });
    game.assets.add_loader<Map>([](kitloft::LoadContext& in) -> kitloft::Result<Map> {
        const kitloft::Result<kitloft::AssetFile> tiles = in.read(in.text());
        if (!tiles) return tiles.error();
        return Map{std::string{tiles->text()}};
    });

    game.load();
    game.assets.wait();
    game.check_and_free();

    game.load();
    auto dropped = game.assets.load<std::string>("dropped.txt", {.priority = 1, .cancel_if_dropped = true});
    for (int i = 0; i < 20; ++i) game.assets.update();
    game.expect(game.assets.stats().loading == 6, "no fetch to end before the browser has its thread back");
    dropped.reset();
    frame(&game);
}
