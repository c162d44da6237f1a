#pragma once

#include <kitloft/pack/zip_source.hpp>
