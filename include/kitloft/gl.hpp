#pragma once

#include <kitloft/gl/loaders.hpp>
#include <kitloft/gl/mesh.hpp>
#include <kitloft/gl/shader.hpp>
#include <kitloft/gl/texture.hpp>
