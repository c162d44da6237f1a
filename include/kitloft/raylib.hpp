#pragma once

#include <kitloft/assets.hpp>
#include <kitloft/raylib/loaders.hpp>
#include <kitloft/raylib/options.hpp>
