#pragma once

#include "pieces.hpp"

namespace breakout {

/// Keeps the score and the lives, puts balls in play, and says who won.
class Referee : public Behaviour, public Receives<Scored>, public Receives<Missed>, public Draws<Frame> {
public:
    enum class Verdict { playing, won, lost };

    Result<void> start() override;
    void receive(const Scored& event) override;
    void receive(const Missed& event) override;
    void draw(Frame& frame) override;

    [[nodiscard]] int score() const { return score_; }
    [[nodiscard]] int lives() const { return lives_; }
    [[nodiscard]] Verdict verdict() const { return verdict_; }

private:
    Entity paddle_;
    int score_ = 0;
    int lives_ = 3;
    Verdict verdict_ = Verdict::playing;
    Sound miss_sound_;
    Sound win_sound_;
};

/// The one screen: it runs a stage on its world.
class Game : public kitloft::Screen {
public:
    explicit Game(kitloft::App& app) : Screen(app) {}

    [[nodiscard]] kitloft::Stage& stage() { return stage_; }
    [[nodiscard]] const Referee& referee() const { return *stage_.find<Referee>(referee_); }

private:
    Result<void> start() override;
    void step() override;
    void draw(kitloft::DrawList& list) override;
    void restart();

    kitloft::Stage stage_{world(), assets()};
    Entity referee_;
    bool paused_ = false;
};

[[nodiscard]] kitloft::AppOptions options();
void set_up(kitloft::App& app);

}  // namespace breakout
