#pragma once

#include <string>

#include "inspector_panels/inspection.hpp"

namespace kitloft::detail {

/// Draws a table of a value's fields, and writes the user's edits through `seen`, so that viewing triggers no change
/// filter. Returns whether it changed. Puts the reason for a refused edit in `problem`, and clears that after a change.
bool edit_fields(Inspection& inspection, ValueView seen, Entity owner, std::string& problem);

}  // namespace kitloft::detail
