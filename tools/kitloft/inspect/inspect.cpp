#include <memory>

#include <kitloft/formats.hpp>

#include "command.hpp"
#include "inspect/asset_facts.hpp"
#include "open_file.hpp"
#include "particles.hpp"
#include "scene_worlds.hpp"
#include "scenes.hpp"
#include "themes.hpp"

namespace kitloft::tool {
namespace {

Result<Facts> find_facts(Assets& assets, const OpenedFile& file, const PoseChoice& pose) {
    if (Result<void> suits = pose.check_kind(file); !suits) return suits.error();
    switch (file.kind) {
        case FileKind::image:
            return image_facts(assets, file.path);
        case FileKind::audio:
            return audio_facts(assets, file.path);
        case FileKind::font:
            return font_facts(assets, file.path);
        case FileKind::sprite_sheet:
            return sheet_facts(assets, file.path);
        case FileKind::tile_map:
            return map_facts(assets, file.path);
        case FileKind::tileset:
            return tileset_facts(assets, file.path);
        case FileKind::world:
            return world_facts(assets, file.path);
        case FileKind::model:
            return model_facts(assets, file.path, pose);
        case FileKind::scene:
            return scene_facts(assets, file.path);
        case FileKind::scene_world:
            return scene_world_facts(assets, file.path);
        case FileKind::translations:
            return translation_facts(assets, file.path);
        case FileKind::particles:
            return particle_facts(assets, file.path);
        case FileKind::theme:
            return theme_facts(assets, file.path);
        case FileKind::unknown:
            break;
    }
    return Facts{};
}

struct InspectArguments : FileArguments {
    bool json = false;
    PoseChoice pose;
};

Result<void> inspect(const InspectArguments& arguments) {
    Assets assets{{.log = arguments.log()}};
    add_format_loaders(assets);
    const Result<OpenedFile> file = open_file(assets, arguments);
    if (!file) return file.error();
    const Result<Facts> facts = find_facts(assets, *file, arguments.pose);
    if (!facts) return facts.error();
    print_facts(*facts, arguments.json);
    return {};
}

}  // namespace

Command inspect_command() {
    const auto arguments = std::make_shared<InspectArguments>();
    Command command = file_command("inspect", "Print facts about one asset", arguments, inspect);
    command.parameters.push_back({"--json", &arguments->json, "Print them as one JSON object"});
    arguments->pose.add_parameters(command);
    return command;
}

}  // namespace kitloft::tool
