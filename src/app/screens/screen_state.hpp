#pragma once

#include <kitloft/app/screen.hpp>
#include <kitloft/ecs.hpp>

namespace kitloft {

namespace detail {
class ScreenMenu;
}

struct Screen::State {
    App& app;
    ScreenOptions options;
    detail::ScreenMenu* menu = nullptr;  ///< Of a `MenuScreen`, which owns it.
    Time time{};
    AssetGroup group{};
    World world{};
    Schedule schedule{};  ///< Destroyed first, since a system may hold something of the world's.
};

}  // namespace kitloft
