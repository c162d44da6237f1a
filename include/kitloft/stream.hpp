#pragma once

#include <kitloft/save.hpp>
#include <kitloft/stream/collision.hpp>
#include <kitloft/stream/components.hpp>
#include <kitloft/stream/regions.hpp>
#include <kitloft/stream/scene_world.hpp>
#include <kitloft/stream/streaming.hpp>
