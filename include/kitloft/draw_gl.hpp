#pragma once

#include <kitloft/draw.hpp>
#include <kitloft/draw_gl/custom_drawing.hpp>
#include <kitloft/draw_gl/gl_renderer.hpp>
