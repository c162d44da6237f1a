#!/usr/bin/env python3
"""Draws the expedition's tiles and sprites.

usage: examples/expedition/art/make_art.py examples/expedition/assets
"""

import sys
from pathlib import Path

from actors import write_actors
from scenery import write_scenery
from terrain import write_terrain

if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    write_terrain(Path(sys.argv[1], "tiles"))
    write_scenery(Path(sys.argv[1], "tiles"))
    write_actors(Path(sys.argv[1], "sprites"))
