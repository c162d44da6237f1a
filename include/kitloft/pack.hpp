#pragma once

#include <kitloft/pack/game_source.hpp>
#include <kitloft/pack/write_pack.hpp>
#include <kitloft/pack/zip_source.hpp>
