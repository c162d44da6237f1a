#pragma once

#include <kitloft/sdl/loaders.hpp>
#include <kitloft/sdl/types.hpp>
