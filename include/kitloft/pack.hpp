#pragma once

#include <kitloft/pack/write_pack.hpp>
#include <kitloft/pack/zip_source.hpp>
