#pragma once

#include <kitloft/assets.hpp>
#include <kitloft/raylib/animations.hpp>
#include <kitloft/raylib/loaders.hpp>
#include <kitloft/raylib/options.hpp>
