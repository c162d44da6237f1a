#pragma once

#include <array>

#include <glm/vec2.hpp>

#include <kitloft/app.hpp>
#include <kitloft/stage.hpp>

namespace breakout {

using kitloft::Behaviour;
using kitloft::Color;
using kitloft::Draws;
using kitloft::Entity;
using kitloft::Receives;
using kitloft::Rect;
using kitloft::Result;
using Sound = kitloft::Handle<kitloft::AudioClip>;

constexpr glm::vec2 screen_size{320, 240};
/// The space between the walls. It is open at the bottom.
constexpr Rect court{6, 24, 308, 216};

/// What the behaviours draw on. Any type of the game's own will do.
struct Frame {
    kitloft::DrawList& list;
    float fraction;  ///< How far the picture is from the previous step to the latest.
};

// Components.
struct Body {
    Rect box{};
    glm::vec2 last_motion{};

    [[nodiscard]] glm::vec2 center() const { return {box.x + box.width / 2, box.y + box.height / 2}; }
    [[nodiscard]] Rect shown_in(const Frame& frame) const;
    void move(glm::vec2 motion);
};
struct Solid {};

// Events.
struct Struck {};
struct Scored {
    int points;
};
struct Missed {};

class Paddle : public Behaviour, public Draws<Frame> {
public:
    Result<void> start() override;
    void update(float seconds) override;
    void draw(Frame& frame) override;
};

/// Rides on the paddle until it is served.
class Ball : public Behaviour, public Draws<Frame> {
public:
    explicit Ball(Entity paddle) : paddle_(paddle) { set_layer(1); }

    Result<void> start() override;
    void update(float seconds) override;
    void draw(Frame& frame) override;

    [[nodiscard]] bool served() const { return speed_ > 0; }

private:
    [[nodiscard]] Rect on_paddle() const;
    void fly(float seconds);
    void bounce(Entity obstacle, glm::vec2 normal);

    Entity paddle_;
    glm::vec2 heading_{0.6F, -0.8F};
    float speed_ = 0;
    std::array<glm::vec2, 6> trail_{};
    Sound bounce_sound_;
};

class Brick : public Behaviour, public Receives<Struck>, public Draws<Frame> {
public:
    explicit Brick(int strength) : strength_(strength) {}

    Result<void> start() override;
    void receive(const Struck& event) override;
    void draw(Frame& frame) override;

    [[nodiscard]] int strength() const { return strength_; }
    [[nodiscard]] Color color() const;

private:
    int strength_;
    Sound break_sound_;
};

/// A chip off a brick, which falls and fades.
class Spark : public Behaviour, public Draws<Frame> {
public:
    Spark(glm::vec2 position, glm::vec2 velocity, Color color);

    void update(float seconds) override;
    void draw(Frame& frame) override;

private:
    Body body_;
    glm::vec2 velocity_;
    Color color_;
    float life_ = 1;
};

/// Fills a box, with a lit top edge and a shaded bottom one.
void draw_block(kitloft::DrawList& list, const Rect& box, Color color);

}  // namespace breakout
