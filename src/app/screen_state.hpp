#pragma once

#include <kitloft/app/screen.hpp>
#include <kitloft/ecs.hpp>

namespace kitloft {

struct Screen::State {
    App& app;
    ScreenOptions options;
    Schedule schedule;
    Time time{};
    AssetGroup group{};
    World world{};
};

}  // namespace kitloft
