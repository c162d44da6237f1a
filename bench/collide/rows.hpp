#pragma once

/// A horde of circles on a map: obstacles, the crowd's grid, paths and flow fields.
void horde_rows();
