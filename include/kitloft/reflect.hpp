#pragma once

#include <kitloft/reflect/copies.hpp>
#include <kitloft/reflect/deltas.hpp>
#include <kitloft/reflect/description.hpp>
#include <kitloft/reflect/saved_fields.hpp>
#include <kitloft/reflect/saved_game.hpp>
#include <kitloft/reflect/schema.hpp>
#include <kitloft/reflect/value.hpp>
