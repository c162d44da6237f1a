#pragma once

#include <kitloft/ui/menu.hpp>
#include <kitloft/ui/menu_input.hpp>
#include <kitloft/ui/theme.hpp>
#include <kitloft/ui/widget_options.hpp>
