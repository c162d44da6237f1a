#pragma once

#include <kitloft/media/audio.hpp>
#include <kitloft/media/color.hpp>
#include <kitloft/media/font.hpp>
#include <kitloft/media/image.hpp>
#include <kitloft/media/int_grid.hpp>
#include <kitloft/media/map_object.hpp>
#include <kitloft/media/map_world.hpp>
#include <kitloft/media/model.hpp>
#include <kitloft/media/model_pose.hpp>
#include <kitloft/media/model_rig.hpp>
#include <kitloft/media/properties.hpp>
#include <kitloft/media/sprite_sheet.hpp>
#include <kitloft/media/text_layout.hpp>
#include <kitloft/media/tile_grid.hpp>
#include <kitloft/media/tile_map.hpp>
#include <kitloft/media/tileset.hpp>
