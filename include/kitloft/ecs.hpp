#pragma once

#include <kitloft/ecs/commands.hpp>
#include <kitloft/ecs/entity.hpp>
#include <kitloft/ecs/events.hpp>
#include <kitloft/ecs/query.hpp>
#include <kitloft/ecs/relations.hpp>
#include <kitloft/ecs/resource.hpp>
#include <kitloft/ecs/schedule.hpp>
#include <kitloft/ecs/scoped_observer.hpp>
#include <kitloft/ecs/snapshot.hpp>
#include <kitloft/ecs/traits.hpp>
#include <kitloft/ecs/world.hpp>
