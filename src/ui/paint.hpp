#pragma once

#include <kitloft/draw/draw_list.hpp>

#include "ui/menu_state.hpp"

namespace kitloft::detail::inline menus {

void paint_menu(const MenuState& menu, DrawList& list);

}  // namespace kitloft::detail::inline menus
