#include "preview/subject.hpp"

#include "particles.hpp"
#include "scene_worlds.hpp"
#include "scenes.hpp"
#include "themes.hpp"

namespace kitloft::tool {

std::unique_ptr<Subject> open_subject(Assets& assets, const OpenedFile& file, const SubjectOptions& options) {
    switch (file.kind) {
        case FileKind::tile_map:
            return map_subject(assets, file.path, options);
        case FileKind::world:
            return world_subject(assets, file.path, options);
        case FileKind::tileset:
            return tileset_subject(assets, file.path);
        case FileKind::sprite_sheet:
            return sheet_subject(assets, file.path, options);
        case FileKind::audio:
            return sound_subject(assets, file.path);
        case FileKind::font:
            return font_subject(assets, file.path);
        case FileKind::translations:
            return translation_subject(assets, file.path);
        case FileKind::model:
            return model_subject(assets.load_now<Model>(file.path), options.pose);
        case FileKind::scene: {
            const AnyHandle scene = load_scene(assets, file.path);
            assets.wait(scene);
#if KITLOFT_HAS_SAVE
            return scene_subject(scene);
#else
            return failed_subject(scene);
#endif
        }
        case FileKind::scene_world: {
            const AnyHandle world = load_scene_world(assets, file.path);
            assets.wait(world);
#if KITLOFT_HAS_STREAM
            return flyover_subject(assets, world, options);
#else
            return failed_subject(world);
#endif
        }
        case FileKind::particles: {
            const AnyHandle effect = load_particles(assets, file.path);
            assets.wait(effect);
#if KITLOFT_HAS_EFFECTS
            return particle_subject(effect);
#else
            return failed_subject(effect);
#endif
        }
        case FileKind::theme: {
            const AnyHandle theme = load_theme(assets, file.path);
            assets.wait(theme);
            return theme_subject(theme);
        }
        default:
            return image_subject(assets, file.path);
    }
}

}  // namespace kitloft::tool
