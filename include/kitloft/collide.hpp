#pragma once

#include <kitloft/collide/box3.hpp>
#include <kitloft/collide/broad_phase.hpp>
#include <kitloft/collide/grid.hpp>
#include <kitloft/collide/sweep.hpp>
