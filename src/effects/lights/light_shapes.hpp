#pragma once

// A light is drawn from one picture, a white disc that fades outwards, so that no shader is needed.

#include <vector>

#include <kitloft/draw/draw_list.hpp>

namespace kitloft::detail {

inline constexpr int falloff_side = 512;

/// Draws that picture on the present target, whose sides are `falloff_side`.
void draw_falloff(DrawList& list);

/// Appends the triangles of a cone of radius 1 along the x axis, transformed by `placed`, to be drawn with that
/// picture.
void add_cone(std::vector<DrawVertex>& triangles, const Affine& placed, float angle, float softness, Color color);

}  // namespace kitloft::detail
