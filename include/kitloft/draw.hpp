#pragma once

#include <kitloft/draw/affine.hpp>
#include <kitloft/draw/draw_list.hpp>
#include <kitloft/draw/effect.hpp>
#include <kitloft/draw/render_target.hpp>
#include <kitloft/draw/renderer.hpp>
#include <kitloft/draw/style.hpp>
#include <kitloft/draw/view3d.hpp>
