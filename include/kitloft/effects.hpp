#pragma once

#include <kitloft/effects/camera_shake.hpp>
#include <kitloft/effects/ease.hpp>
#include <kitloft/effects/in_app.hpp>
#include <kitloft/effects/lights.hpp>
#include <kitloft/effects/particle_effect.hpp>
#include <kitloft/effects/particles.hpp>
#include <kitloft/effects/step.hpp>
#include <kitloft/effects/tween.hpp>
