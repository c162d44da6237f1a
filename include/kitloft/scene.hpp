#pragma once

#include <kitloft/scene/animation.hpp>
#include <kitloft/scene/camera.hpp>
#include <kitloft/scene/camera3d.hpp>
#include <kitloft/scene/canvas.hpp>
#include <kitloft/scene/custom_drawing.hpp>
#include <kitloft/scene/draw_group.hpp>
#include <kitloft/scene/hitbox.hpp>
#include <kitloft/scene/level.hpp>
#include <kitloft/scene/model_instance.hpp>
#include <kitloft/scene/painter.hpp>
#include <kitloft/scene/sprite.hpp>
#include <kitloft/scene/sprite_options.hpp>
#include <kitloft/scene/step.hpp>
#include <kitloft/scene/text.hpp>
#include <kitloft/scene/transform.hpp>
#include <kitloft/scene/transform3d.hpp>
