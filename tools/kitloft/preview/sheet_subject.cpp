#include <algorithm>
#include <cmath>

#include "preview/subject2d.hpp"

namespace kitloft::tool {
namespace {

class SheetSubject final : public Subject2d<SpriteSheet> {
public:
    SheetSubject(const AnyHandle& sheet, std::optional<int> only_frame) : Subject2d(sheet), only_frame_(only_frame) {}

private:
    [[nodiscard]] Result<void> check_options() const override {
        // Past these are only the copies that an atlas's animations play.
        const int last = value().main_tag.last;
        if (!only_frame_ || (*only_frame_ >= 0 && *only_frame_ <= last)) return {};
        return Error{std::string{asset().path()} + ": there is no frame " + std::to_string(*only_frame_) +
                         ". Give --frame a number from 0 to " + std::to_string(last) + ".",
                     ErrorCode::not_found};
    }

    [[nodiscard]] Rect bounds() const override {
        if (only_frame_) return rect_of(value().frames[*only_frame_].size);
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

    std::optional<int> only_frame_;  // Only `render` chooses one, and it copies the pixels itself.
    std::size_t choice_ = 0;         // 0 is the main tag.
    double seconds_ = 0;
};

}  // namespace

std::unique_ptr<Subject> sheet_subject(Assets& assets, const std::string& path, const SubjectOptions& options) {
    return std::make_unique<SheetSubject>(assets.load_now<SpriteSheet>(path), options.frame);
}

}  // namespace kitloft::tool
