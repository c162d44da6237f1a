#pragma once

#include <kitloft/save/description.hpp>
#include <kitloft/save/holders.hpp>
#include <kitloft/save/in_app.hpp>
#include <kitloft/save/live_objects.hpp>
#include <kitloft/save/name.hpp>
#include <kitloft/save/prefab.hpp>
#include <kitloft/save/saved_fields.hpp>
#include <kitloft/save/saved_game.hpp>
#include <kitloft/save/scene_file.hpp>
#include <kitloft/save/schema.hpp>
#include <kitloft/save/value.hpp>
