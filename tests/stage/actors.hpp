#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include <kitloft/stage.hpp>

namespace stage_test {

using namespace kitloft;

struct Position {
    int x = 0;
};
struct Ping {};
struct Paper {};

/// What happened, as words with spaces between.
class Diary {
public:
    void note(const std::string& word) { text_ += (text_.empty() ? "" : " ") + word; }
    std::string take() { return std::exchange(text_, {}); }

private:
    std::string text_;
};

/// Notes each callback, then does what the test asked of it.
class Actor : public Behaviour, public Receives<Ping>, public Draws<Paper> {
public:
    struct Script {
        std::function<Result<void>(Actor&)> start{};
        std::function<void(Actor&)> update{};
        std::function<void(Actor&)> stop{};
        std::function<void(Actor&)> draw{};
    };

    Actor(Diary& diary, std::string name, Script script)
        : diary_(diary), name_(std::move(name)), script_(std::move(script)) {}
    ~Actor() override { note("~"); }

    Result<void> start() override { return script_.start ? script_.start(*this) : Result<void>{}; }
    void update(float /*seconds*/) override { act("", script_.update); }
    void stop() override { act("stop:", script_.stop); }
    void draw(Paper& /*paper*/) override { act("", script_.draw); }
    void receive(const Ping& /*ping*/) override { note("ping:"); }

    void note(const std::string& what) { diary_.note(what + name_); }

private:
    void act(const std::string& what, const std::function<void(Actor&)>& action) {
        note(what);
        if (action) action(*this);
    }

    Diary& diary_;
    std::string name_;
    Script script_;
};

class Understudy : public Actor {
public:
    using Actor::Actor;
};

class StageFixture : public testing::Test {
public:
    template <class T = Actor>
    T& create(const std::string& name, Actor::Script script = {}) {
        return *stage.create<T>(diary, name, std::move(script));
    }
    Started<Actor> attach(Entity entity, const std::string& name, Actor::Script script = {}) {
        return stage.attach<Actor>(entity, diary, name, std::move(script));
    }
    StageOptions logging() {
        return {.log = {.sink = [this](LogLevel, std::string_view message) { logged.emplace_back(message); }}};
    }

    Diary diary;
    std::vector<std::string> logged;
    Paper paper;
    World world;
    Stage stage{world, logging()};
};

}  // namespace stage_test
