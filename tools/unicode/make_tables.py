#!/usr/bin/env python3
"""Prints src/assets/unicode_tables.hpp from Python's copy of the Unicode Character Database."""
import unicodedata
from collections.abc import Iterable

VERSION = unicodedata.unidata_version
LAST = 0xFFFF
CJK_COMPATIBILITY = range(0xF900, 0xFB00)


def rows(items: Iterable[Iterable[str]], in_each: int) -> str:
    cells = ["{" + ", ".join(item) + "}," for item in items]
    return "\n".join("    " + " ".join(cells[at:at + in_each]) for at in range(0, len(cells), in_each))


decompositions = []
for code in range(LAST + 1):
    parts = unicodedata.decomposition(chr(code)).split()
    if parts and not parts[0].startswith("<") and code not in CJK_COMPATIBILITY:
        decompositions.append([code] + [int(part, 16) for part in parts] + [0] * (2 - len(parts)))

runs: list[list[int]] = []
for code in range(LAST + 1):
    if combining := unicodedata.combining(chr(code)):
        if runs and runs[-1][1:] == [code - 1, combining]:
            runs[-1][1] = code
        else:
            runs.append([code, code, combining])

print(f"""#pragma once

// Written by tools/unicode/make_tables.py. Derived from the Unicode Character Database {VERSION}, copyright
// Unicode, Inc., and used under the Unicode License: https://www.unicode.org/license.txt

#include <cstdint>

namespace kitloft::detail {{

/// A canonical decomposition. The parts may decompose further, and `second` is 0 if there is only one.
struct Decomposition {{
    std::uint16_t whole;
    std::uint16_t first;
    std::uint16_t second;
}};

/// Consecutive marks of one canonical combining class.
struct CombiningRun {{
    std::uint16_t first;
    std::uint16_t last;
    std::uint8_t combining_class;
}};

// clang-format off
inline constexpr Decomposition decompositions[]{{
{rows(([str(code) for code in row] for row in decompositions), 5)}
}};

inline constexpr CombiningRun combining_runs[]{{
{rows(([str(number) for number in row] for row in runs), 5)}
}};
// clang-format on

}}  // namespace kitloft::detail""")
