#pragma once

#include <memory>
#include <optional>
#include <string>

#include <kitloft/app/app.hpp>
#include <kitloft/media/model.hpp>
#include <kitloft/scene/level.hpp>

#include "open_file.hpp"
#include "pose_choice.hpp"

namespace kitloft::tool {

/// One asset as `view` and `render` show it. Apart from `asset` and `error`, its calls need the asset to be ready.
class Subject {
public:
    explicit Subject(AnyHandle asset) noexcept : asset_(std::move(asset)) {}
    virtual ~Subject() = default;
    Subject(const Subject&) = delete;
    Subject& operator=(const Subject&) = delete;

    [[nodiscard]] const AnyHandle& asset() const noexcept { return asset_; }
    /// Why it is not shown as it was last saved, or null.
    [[nodiscard]] virtual const Error* error() const { return asset_.error(); }

    /// Fails if the command line chose a part that the asset does not have.
    [[nodiscard]] virtual Result<void> check_options() const { return {}; }
    /// The size of the picture that `render` makes.
    [[nodiscard]] virtual glm::vec2 own_size() const = 0;
    /// Fits all of it on a screen of that size.
    virtual void fit(glm::vec2 pixels) = 0;
    /// In a window: handles the mouse and keys, and advances any animation.
    virtual void step(App& app, float seconds) = 0;
    virtual void draw(DrawList& list, glm::ivec2 pixels) = 0;
    /// Its state and its keys, for the status line.
    [[nodiscard]] virtual std::string caption() const = 0;

private:
    AnyHandle asset_;
};

/// How much of a world is loaded.
enum class LoadRegions {
    all,                   ///< By `fit`, or sooner.
    nearby,                ///< Those around the camera. `fit` waits for them.
    nearby_in_background,  ///< The same, but nothing waits.
};

/// What the command line chose to show. Each kind of file takes what concerns it.
struct SubjectOptions {
    ShowObjects objects = ShowObjects::all;
    std::optional<int> frame{};  ///< Of a sprite sheet: that one alone, at its own size.
    PoseChoice pose{};
    LoadRegions regions = LoadRegions::all;
    std::string region{};                        ///< Of a world: the one to start over.
    std::optional<std::string> prefab_folder{};  ///< For the objects of a world's maps, as a path in the mount.
};

std::unique_ptr<Subject> image_subject(Assets& assets, const std::string& path);
std::unique_ptr<Subject> font_subject(Assets& assets, const std::string& path);
std::unique_ptr<Subject> sound_subject(Assets& assets, const std::string& path);
std::unique_ptr<Subject> translation_subject(Assets& assets, const std::string& path);
std::unique_ptr<Subject> tileset_subject(Assets& assets, const std::string& path);
std::unique_ptr<Subject> sheet_subject(Assets& assets, const std::string& path, const SubjectOptions& options);
std::unique_ptr<Subject> map_subject(Assets& assets, const std::string& path, const SubjectOptions& options);
std::unique_ptr<Subject> world_subject(Assets& assets, const std::string& path, const SubjectOptions& options);
/// For an asset of any type that did not load: only its error is used.
std::unique_ptr<Subject> failed_subject(const AnyHandle& failed);
std::unique_ptr<Subject> model_subject(const Handle<Model>& model, const PoseChoice& pose);
std::unique_ptr<Subject> scene_subject(const AnyHandle& scene);
std::unique_ptr<Subject> particle_subject(const AnyHandle& effect);
std::unique_ptr<Subject> theme_subject(const AnyHandle& theme);
/// For a `MapWorld` or a `SceneWorld` that has loaded or failed.
std::unique_ptr<Subject> flyover_subject(Assets& assets, const AnyHandle& world, const SubjectOptions& options);

/// Loads the file, and returns once that has succeeded or failed.
std::unique_ptr<Subject> open_subject(Assets& assets, const OpenedFile& file, const SubjectOptions& options);

}  // namespace kitloft::tool
