#include "game.hpp"

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace breakout {
namespace {

using kitloft::DrawList;
using kitloft::TextAlign;

constexpr Color pale{222, 230, 255};
constexpr Color dim{140, 146, 200};

/// Each digit is a brick's strength.
// clang-format off
constexpr std::array<std::string_view, 7> brick_rows{
    "1 2 343 2 1",
    "12234443221",
    "11223432211",
    " 112232211 ",
    "  1122211  ",
    "   11211   ",
    "    111    ",
};
// clang-format on

void write(DrawList& list, std::string_view text, float y, TextAlign align, Color color, float scale = 1) {
    const kitloft::TextFormat format{.wrap_width = (court.width - 4) / scale, .align = align};
    list.text(text, kitloft::Affine::place({court.x + 2, y}, 0, glm::vec2{scale}), {.color = color, .format = format});
}

void draw_banner(DrawList& list, std::string_view title, std::string_view hint) {
    list.fill_rect({court.x, 136, court.width, 54}, {Color{8, 6, 28, 210}});
    write(list, title, 144, TextAlign::center, {255, 205, 84}, 2);
    write(list, hint, 171, TextAlign::center, pale);
}

class Backdrop : public Behaviour, public Draws<Frame> {
public:
    Backdrop() { set_layer(-1); }

    void draw(Frame& frame) override {
        constexpr int bands = 18;
        constexpr float height = court.height / bands;
        for (int band = 0; band < bands; ++band) {
            const auto shade = [band](int top, int step) { return static_cast<std::uint8_t>(top + step * band); };
            frame.list.fill_rect({court.x, court.y + height * static_cast<float>(band), court.width, height},
                                 {Color{shade(14, 2), shade(12, 1), shade(40, 2)}});
        }
        for (int star = 1; star < 60; ++star) {
            const glm::vec2 at{star * star * 37 % 307, star * star * star * 11 % 211};
            frame.list.fill_rect({court.x + at.x, court.y + at.y, 1, 1},
                                 {Color{200, 210, 255, static_cast<std::uint8_t>(40 + star % 4 * 30)}});
        }
    }
};

class Wall : public Behaviour, public Draws<Frame> {
public:
    Result<void> start() override { return need<Body>(); }
    void draw(Frame& frame) override { frame.list.fill_rect(get<const Body>().box, {Color{74, 72, 140}}); }
};

}  // namespace

Result<void> Referee::start() {
    set_layer(2);
    miss_sound_ = assets().load<kitloft::AudioClip>("miss.wav");
    win_sound_ = assets().load<kitloft::AudioClip>("win.wav");
    paddle_ = stage().create<Paddle>()->entity();
    stage().create<Ball>(paddle_);
    return {};
}

void Referee::receive(const Scored& event) {
    score_ += event.points;
    if (stage().count<Brick>() > 0) return;
    verdict_ = Verdict::won;
    world().get_resource<kitloft::Audio>().play(win_sound_);
    stage().apply_all<Ball>([](Ball& ball) { ball.destroy(); });
}

void Referee::receive(const Missed& /*event*/) {
    world().get_resource<kitloft::Audio>().play(miss_sound_);
    if (--lives_ > 0) {
        stage().create<Ball>(paddle_);
    } else {
        verdict_ = Verdict::lost;
    }
}

void Referee::draw(Frame& frame) {
    write(frame.list, "SCORE " + std::to_string(score_), 5, TextAlign::left, pale);
    write(frame.list, "BREAKOUT", 5, TextAlign::center, dim);
    for (int life = 0; life < lives_; ++life) {
        frame.list.fill_circle({court.right() - static_cast<float>(5 + 10 * life), 9}, 3, {Color{255, 92, 138}});
    }
    if (verdict_ != Verdict::playing) {
        draw_banner(frame.list, verdict_ == Verdict::won ? "YOU WIN!" : "GAME OVER", "Press R to play again");
    }
    stage().apply_all<Ball>([&](const Ball& ball) {
        if (!ball.served()) write(frame.list, "Arrows steer, space serves, P pauses", 196, TextAlign::center, dim);
    });
}

Result<void> Game::start() {
    restart();
    return {};
}

void Game::restart() {
    stage_.clear();
    paused_ = false;

    stage_.create<Backdrop>();
    constexpr float thickness = court.x;
    constexpr Rect ceiling{0, court.y - thickness, screen_size.x, thickness};
    for (const Rect& box : {ceiling, Rect{0, court.y, thickness, screen_size.y},
                            Rect{court.right(), court.y, thickness, screen_size.y}}) {
        stage_.attach<Wall>(world().spawn(Body{box}, Solid{}));
    }

    Rect box{0, court.y + 22, 24, 10};
    for (const std::string_view row : brick_rows) {
        box.x = court.x + 12;
        for (const char digit : row) {
            if (digit != ' ') stage_.attach<Brick>(world().spawn(Body{box}, Solid{}), digit - '0');
            box.x += box.width + 2;
        }
        box.y += box.height + 2;
    }
    referee_ = stage_.create<Referee>()->entity();
}

void Game::step() {
    if (input().pressed("quit")) app().quit();
    if (input().pressed("restart")) restart();
    if (input().pressed("pause") && referee().verdict() == Referee::Verdict::playing) paused_ = !paused_;
    if (paused_) return;

    stage_.update(time().step_seconds);
    stage_.refresh();
}

void Game::draw(DrawList& list) {
    Frame frame{list, paused_ ? 1 : time().fraction};
    stage_.draw(frame);
    if (paused_) draw_banner(list, "PAUSED", "Press P to go on");
}

kitloft::AppOptions options() {
    return {.title = "Breakout", .logical_size = screen_size, .background = {10, 8, 28}, .mounts = {BREAKOUT_ASSETS}};
}

void set_up(kitloft::App& app) {
    using kitloft::Key;
    using kitloft::Pad;
    kitloft::Input& input = app.input();
    input.bind_axis("steer", {Key::left, Key::a, Pad::left, Pad::left_stick_left},
                    {Key::right, Key::d, Pad::right, Pad::left_stick_right});
    input.bind("serve", {Key::space, kitloft::MouseButton::left, Pad::south});
    input.bind("pause", {Key::p, Pad::start});
    input.bind("restart", {Key::r, Pad::back});
    input.bind("quit", {Key::escape});
    app.screens().push(std::make_unique<Game>(app));
}

}  // namespace breakout
