#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include <kitloft/ecs/world.hpp>
#include <kitloft/scene.hpp>

#include "media/model/rig_access.hpp"
#include "preview/subject.hpp"
#include "preview/viewpoints.hpp"

namespace kitloft::tool {
namespace {

/// With no pose chosen, it starts in the rest pose, and its first step plays the first clip.
class ModelSubject final : public Subject {
public:
    ModelSubject(const Handle<Model>& model, PoseChoice choice) : Subject(model), choice_(std::move(choice)) {}

    [[nodiscard]] Result<void> check_options() const override {
        const Result<const ModelClip*> clip = choice_.find_clip(model(), asset().path());
        return clip ? Result<void>{} : clip.error();
    }

    [[nodiscard]] glm::vec2 own_size() const override { return Orbit::picture_size; }

    void fit(glm::vec2 pixels) override {
        orbit_.fit(pixels);
        if (std::exchange(started_, true)) return;
        const Result<const ModelClip*> clip = choice_.find_clip(model(), asset().path());
        if (clip && *clip != nullptr) clip_ = *clip - clips().data();
        seconds_ = choice_.seconds.value_or(0);
        paused_ = choice_.seconds.has_value();
    }

    void step(App& app, float seconds) override {
        orbit_.step(app);
        const Input& input = app.input();
        if (input.pressed(Key::space)) paused_ = !paused_;
        // The rest pose comes after the last clip.
        const std::size_t choices = clips().size() + 1;
        const std::size_t offset = input.pressed(Key::right) ? 1 : input.pressed(Key::left) ? choices - 1 : 0;
        clip_ = (clip_.value_or(0) + offset) % choices;
        if (offset != 0) seconds_ = 0;
        if (paused_ || clip() == nullptr) return;
        seconds_ = clip()->seconds > 0 ? std::fmod(seconds_ + seconds, clip()->seconds) : 0;
    }

    void draw(DrawList& list, glm::ivec2 pixels) override {
        // Whatever its units, the model is scaled into a sphere of radius 1 at the origin.
        const ModelBounds& bounds = bounds_in_motion();
        const glm::vec3 half = bounds.max / 2.0F - bounds.min / 2.0F;
        const float radius = std::hypot(half.x, half.y, half.z);
        const float scale = radius > 0 ? 1 / radius : 1;

        world_.clear();
        const Entity entity =
            world_.spawn(Transform3d{.position = -(bounds.min + half) * scale, .scale = glm::vec3{scale}},
                         ModelInstance{asset().as<Model>()});
        if (clip() != nullptr)
            world_.add(entity, ModelAnimator{.clip = clip()->name, .seconds = seconds_, .loop = false});
        orbit_.aim(world_, world_.spawn(), glm::vec3{0}, 1);
        painter_.paint(world_, list, {.pixels = pixels});
    }

    [[nodiscard]] std::string caption() const override {
        const std::string size = std::to_string(model().triangle_count()) + " triangles";
        if (clips().empty()) return size + Orbit::hint;
        const std::string time = std::to_string(std::llround(std::clamp(seconds_, -1e9, 1e9) * 1000)) + " ms";
        return size + ", " + (clip() != nullptr ? clip()->name + " at " + time : "rest pose") +
               "   left, right: clips   space: pause" + Orbit::hint;
    }

private:
    [[nodiscard]] const Model& model() const noexcept { return *asset().as<Model>(); }

    [[nodiscard]] std::span<const ModelClip> clips() const noexcept { return detail::clips_of(model()); }

    [[nodiscard]] const ModelClip* clip() const noexcept {
        return clip_ && *clip_ < clips().size() ? &clips()[*clip_] : nullptr;
    }

    /// Around a few of the clip's poses, so that it stays in view and the view stays still.
    const ModelBounds& bounds_in_motion() {
        constexpr int intervals = 8;
        const std::pair shown{asset().version(), clip()};
        if (std::exchange(bounded_, shown) == shown) return bounds_;
        bounds_ = model().bounds;
        for (int i = 0; clip() != nullptr && i <= intervals; ++i) {
            ModelPose pose = model().rig->data().rest;
            model().rig->apply(*clip(), static_cast<double>(clip()->seconds) * i / intervals, pose);
            const ModelBounds posed = model().rig->posed_mesh(pose).bounds;
            bounds_ = i == 0 ? posed : ModelBounds{glm::min(bounds_.min, posed.min), glm::max(bounds_.max, posed.max)};
        }
        return bounds_;
    }

    PoseChoice choice_;
    bool started_ = false;
    std::optional<std::size_t> clip_;
    double seconds_ = 0;
    bool paused_ = false;
    std::pair<std::uint32_t, const ModelClip*> bounded_{0, nullptr};
    ModelBounds bounds_;
    World world_;
    Painter painter_;
    Orbit orbit_;
};

}  // namespace

std::unique_ptr<Subject> model_subject(const Handle<Model>& model, const PoseChoice& pose) {
    return std::make_unique<ModelSubject>(model, pose);
}

}  // namespace kitloft::tool
