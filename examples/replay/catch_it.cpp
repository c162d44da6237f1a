// A game that replays exactly. Click the square a few times, then watch yourself do it:
//   catch_it --record run.replay
//   catch_it --replay run.replay

#include <memory>
#include <random>
#include <string>

#include <glm/geometric.hpp>

#include <kitloft/app.hpp>

using namespace kitloft;

namespace {

class Chase : public Screen {
public:
    explicit Chase(App& app) : Screen(app), random_(app.seed()) {}

private:
    Result<void> start() override {
        square_ = world().spawn(Transform{{160, 90}}, Sprite{.size = {16, 16}, .tint = {255, 205, 84}});
        return {};
    }

    void step() override {
        glm::vec2& place = world().get<Transform>(square_).position;
        const bool caught = input().pressed(MouseButton::left) && glm::distance(input().mouse().world, place) < 12;
        if (caught) ++score_;
        if (caught || time().steps % 90 == 89) place = glm::vec2{20 + random_() % 280, 30 + random_() % 130};
    }

    void add_to_digest(Digest& digest) const override { digest.add(score_); }

    void draw(DrawList& list) override { list.text("Caught " + std::to_string(score_), Affine::place({8, 8})); }

    std::mt19937_64 random_;
    Entity square_;
    int score_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
    return run_app(argc, argv, {.title = "Catch it", .logical_size = {320, 180}},
                   [](App& app) { app.screens().push(std::make_unique<Chase>(app)); });
}
