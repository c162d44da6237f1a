#include <algorithm>
#include <cmath>

#include "preview/subject2d.hpp"

namespace kitloft::tool {
namespace {

class SheetSubject final : public Subject2d<SpriteSheet> {
    using Subject2d::Subject2d;

    [[nodiscard]] Rect bounds() const override {
        glm::vec2 size{0, 0};
        for (const SheetFrame& frame : value().frames)
            size = {std::max(size.x, frame.size.x), std::max(size.y, frame.size.y)};
        return rect_of(size);
    }

    [[nodiscard]] Animation animation() const {
        const bool named = choice_ > 0 && choice_ <= value().tags.size();
        return {.sheet = asset().as<SpriteSheet>(),
                .tag = named ? value().tags[choice_ - 1].name : "",
                .seconds = seconds_,
                .repeats = 0};
    }

    [[nodiscard]] std::string facts() const override {
        const Animation playing = animation();
        return (playing.tag.empty() ? "all frames" : playing.tag) + ", frame " + std::to_string(playing.frame()) +
               "   left, right: tags";
    }

    void advance(App& app, float seconds) override {
        const std::size_t choices = value().tags.size() + 1;
        const std::size_t offset = app.input().pressed(Key::right)  ? 1
                                   : app.input().pressed(Key::left) ? choices - 1
                                                                    : 0;
        choice_ = (choice_ + offset) % choices;
        seconds_ = offset == 0 ? seconds_ + seconds : 0;
    }

    void arrange(World& world, Entity root) const override {
        world.add(root, Sprite{.origin = {0, 0}});
        world.add(root, animation());
    }

    std::size_t choice_ = 0;  // 0 is the main tag.
    double seconds_ = 0;
};

}  // namespace

std::unique_ptr<Subject> sheet_subject(Assets& assets, const std::string& path, const SubjectOptions& /*options*/) {
    return std::make_unique<SheetSubject>(assets.load_now<SpriteSheet>(path));
}

}  // namespace kitloft::tool
