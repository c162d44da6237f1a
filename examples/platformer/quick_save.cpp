#include <string>

#include "game.hpp"

namespace platformer {
namespace {

constexpr const char* save_name = "quick.save";

}  // namespace

Result<void> quick_save(App& app) {
    const Result<std::string> folder = app.data_folder();
    if (!folder) return folder.error();
    return save_world(app.world(), game_schema(), *folder + save_name);
}

Result<SavedRound> read_quick_save(App& app) {
    const Result<std::string> folder = app.data_folder();
    if (!folder) return folder.error();

    // Into a world of its own, since only the save can tell which chapter's screen it belongs in.
    World world;
    const Result<void> loaded = load_world(world, game_schema(), app.assets(), *folder + save_name);
    if (!loaded) return loaded.error();
    const Round* round = world.find_resource<Round>();
    if (round == nullptr || round->chapter >= chapters.size() || round->map.path() != chapters[round->chapter].map) {
        return Error{*folder + save_name + " is not from one of this game's levels."};
    }
    const Result<Snapshot> snapshot = world.snapshot();
    if (!snapshot) return snapshot.error();
    return SavedRound{*snapshot, round->chapter};
}

}  // namespace platformer
