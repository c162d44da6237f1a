#pragma once

#include <kitloft/core/type_id.hpp>

struct Shared;

kitloft::TypeId shared_type_of_other_unit();
kitloft::TypeId private_type_of_other_unit();
