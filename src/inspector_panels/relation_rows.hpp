#pragma once

#include <string>

#include "inspector_panels/inspection.hpp"

namespace kitloft::detail {

/// Draws the relations from and to an entity, under a header for each type and direction. `problem` is as for
/// `edit_fields`.
void draw_relations(Inspection& inspection, Entity entity, std::string& problem);

}  // namespace kitloft::detail
