#include "pieces.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <kitloft/collide.hpp>

namespace breakout {

using kitloft::Audio;
using kitloft::AudioClip;
using kitloft::Blend;
using kitloft::Input;

Rect Body::shown_in(const Frame& frame) const {
    const glm::vec2 behind = last_motion * (1 - frame.fraction);
    return {box.x - behind.x, box.y - behind.y, box.width, box.height};
}

void Body::move(glm::vec2 motion) {
    box.x += motion.x;
    box.y += motion.y;
    last_motion = motion;
}

void draw_block(kitloft::DrawList& list, const Rect& box, Color color) {
    list.fill_rect(box, {color});
    list.fill_rect({box.x, box.y, box.width, 1}, {Color{255, 255, 255, 130}});
    list.fill_rect({box.x, box.bottom() - 2, box.width, 2}, {Color{20, 0, 50, 90}});
}

Result<void> Paddle::start() {
    add(Body{{(screen_size.x - 48) / 2, screen_size.y - 18, 48, 7}});
    add(Solid{});
    return {};
}

void Paddle::update(float seconds) {
    const Input& input = world().get_resource<Input>();
    auto& body = get<Body>();
    float x = body.box.x + input.axis("steer") * 280 * seconds;
    if (input.mouse().motion.x != 0) x = input.mouse().logical.x - body.box.width / 2;
    body.move({std::clamp(x, court.x, court.right() - body.box.width) - body.box.x, 0});
}

void Paddle::draw(Frame& frame) {
    const Rect box = get<const Body>().shown_in(frame);
    draw_block(frame.list, box, {255, 92, 138});
    draw_block(frame.list, {box.x + 6, box.y, box.width - 12, box.height}, {222, 230, 255});
}

Result<void> Ball::start() {
    bounce_sound_ = assets().load<AudioClip>("bounce.wav");
    add(Body{on_paddle()});
    trail_.fill(get<Body>().center());
    return {};
}

Rect Ball::on_paddle() const {
    const Body& paddle = world().get<const Body>(paddle_);
    return {paddle.center().x - 3, paddle.box.y - 7, 6, 6};
}

void Ball::update(float seconds) {
    auto& body = get<Body>();
    const glm::vec2 from = body.center();
    std::shift_right(trail_.begin(), trail_.end(), 1);
    trail_.front() = from;

    if (served()) {
        fly(seconds);
    } else {
        body.box = on_paddle();
        if (world().get_resource<Input>().pressed("serve")) speed_ = 150;
    }
    body.last_motion = body.center() - from;

    if (body.box.y > court.bottom()) {
        destroy();
        stage().send(Missed{});
    }
}

void Ball::fly(float seconds) {
    auto& body = get<Body>();
    float distance = speed_ * seconds;
    for (int bounces = 0; bounces < 4 && distance > 0; ++bounces) {
        const glm::vec2 motion = heading_ * distance;
        kitloft::SweepHit first{.time = 1};
        Entity obstacle;
        world().each([&](Entity entity, const Body& other, const Solid&) {
            if (entity == paddle_ && heading_.y < 0) return;  // Even if the paddle has been pushed into the ball.
            const auto hit = kitloft::sweep(body.box, motion, other.box);
            if (hit && hit->time <= first.time) {
                first = *hit;
                obstacle = entity;
            }
        });
        // Stopping just short keeps rounding from leaving the ball inside anything.
        body.move(heading_ * std::max(0.F, distance * first.time - 0.01F));
        distance *= 1 - first.time;
        if (obstacle) bounce(obstacle, first.normal);
    }
}

void Ball::bounce(Entity obstacle, glm::vec2 normal) {
    const glm::vec2 center = get<Body>().center();
    if (obstacle == paddle_) {
        // The further from the paddle's middle, the flatter the shot.
        const Body& paddle = world().get<const Body>(paddle_);
        const float angle = std::clamp(2 * (center.x - paddle.center().x) / paddle.box.width, -1.F, 1.F);
        heading_ = {std::sin(angle), -std::cos(angle)};
        speed_ = std::min(speed_ + 4, 260.F);
    } else {
        heading_ *= 1.F - 2.F * normal * normal;
    }
    world().get_resource<Audio>().play(
        bounce_sound_, {.pitch = 1.5F - center.y / screen_size.y * 0.8F, .pan = center.x / screen_size.x - 0.5F});
    stage().send(obstacle, Struck{});
}

void Ball::draw(Frame& frame) {
    const Body shown{get<const Body>().shown_in(frame)};
    float radius = 3;
    for (const glm::vec2 point : trail_) {
        radius -= 0.35F;
        if (served()) frame.list.fill_circle(point, radius, {Color{90, 170, 255, 90}, Blend::additive});
    }
    frame.list.fill_circle(shown.center(), 5, {Color{90, 170, 255, 50}, Blend::additive});
    frame.list.fill_circle(shown.center(), 3);
}

Result<void> Brick::start() {
    break_sound_ = assets().load<AudioClip>("break.wav");  // All the bricks share one copy.
    return need<Body, Solid>();
}

void Brick::receive(const Struck& /*event*/) {
    const int sparks = strength_ == 1 ? 14 : 5;
    for (int i = 0; i < sparks; ++i) {
        const float angle = 2.4F * static_cast<float>(i) + get<Body>().box.x;
        const glm::vec2 way{std::cos(angle), std::sin(angle)};
        stage().create<Spark>(get<Body>().center() + way * 4.F, way * static_cast<float>(30 + 5 * i), color());
    }
    if (--strength_ == 0) {
        world().get_resource<Audio>().play(break_sound_);
        destroy();
    }
    stage().send(Scored{strength_ == 0 ? 50 : 10});
}

Color Brick::color() const {
    constexpr std::array<Color, 4> by_strength{{{72, 214, 190}, {255, 205, 84}, {255, 128, 82}, {226, 72, 140}}};
    return by_strength.at(std::clamp(strength_, 1, 4) - 1);
}

void Brick::draw(Frame& frame) {
    const Body& body = get<const Body>();
    frame.list.fill_rect({body.box.x + 2, body.box.y + 2, body.box.width, body.box.height}, {Color{0, 0, 12, 90}});
    draw_block(frame.list, body.box, color());
    // Dots tell the strength to those who cannot tell the colours apart.
    for (int dot = 0; dot < strength_; ++dot) {
        const float x = body.center().x + static_cast<float>(4 * dot - 2 * strength_ + 1);
        frame.list.fill_rect({x, body.box.y + 3, 2, 2}, {Color{30, 10, 60, 110}});
    }
}

Spark::Spark(glm::vec2 position, glm::vec2 velocity, Color color)
    : body_{{position.x, position.y, 2, 2}}, velocity_(velocity), color_(color) {
    set_layer(1);
}

void Spark::update(float seconds) {
    velocity_.y += 260 * seconds;
    body_.move(velocity_ * seconds);
    life_ -= 1.5F * seconds;
    if (life_ <= 0) destroy();
}

void Spark::draw(Frame& frame) {
    color_.a = static_cast<std::uint8_t>(255 * life_);
    frame.list.fill_rect(body_.shown_in(frame), {color_, Blend::additive});
}

}  // namespace breakout
