#pragma once

#include <kitloft/formats/cookers.hpp>
#include <kitloft/formats/loaders.hpp>
#include <kitloft/formats/png.hpp>
#include <kitloft/formats/system_fonts.hpp>
#include <kitloft/media.hpp>
