#pragma once

#include <kitloft/draw.hpp>
#include <kitloft/draw_gl/gl_renderer.hpp>
