#pragma once

#include <kitloft/assets.hpp>
#include <kitloft/sfml/loaders.hpp>
#include <kitloft/sfml/options.hpp>
