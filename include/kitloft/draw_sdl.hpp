#pragma once

#include <kitloft/draw.hpp>
#include <kitloft/draw_sdl/sdl_renderer.hpp>
