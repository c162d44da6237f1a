#pragma once

#include <kitloft/assets.hpp>
#include <kitloft/ecs.hpp>
#include <kitloft/stage/behaviour.hpp>
#include <kitloft/stage/roles.hpp>
#include <kitloft/stage/stage.hpp>
#include <kitloft/stage/started.hpp>
