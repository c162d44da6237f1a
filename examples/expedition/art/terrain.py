"""The ground: for each terrain, a tile for each set of corners that it covers.

A terrain has 64 tiles: four for each set of corners, whose ragged edges continue each other in a 2 x 2 pattern.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from picture import CLEAR, SHADOW, Color, Picture, area, chance, color, noise, ramp, shade

SURF_FRAMES = 8


@dataclass
class Spot:
    """A pixel of a tile. The bits of `corners` are top left, top right, bottom left and bottom right."""

    corners: int
    variant: int
    x: int
    y: int

    def cover(self, seed: int, rough: float = 0.3, down: int = 0, lift: float = 1) -> float:
        """Above 0 inside the terrain, by about 0.06 a pixel. A `lift` below 1 moves its edges up."""
        u, v = (self.x + 0.5) / 16, min(1, max(0, (self.y + down + 0.5) / 16)) ** lift
        inside: float = sum((u if bit & 1 else 1 - u) * (v if bit & 2 else 1 - v)
                            for bit in range(4) if self.corners >> bit & 1)
        x, y = self.x + self.variant % 2 * 16, self.y + down + self.variant // 2 * 16
        ragged = noise(x, y, 8, seed) + noise(x, y, 2, seed) * 0.45
        return inside - 0.5 + ragged * rough * 4 * inside * (1 - inside)

    def grain(self, seed: int, right: int = 0, down: int = 0) -> float:
        return chance(self.x + right, self.y + down, self.variant, seed)

    def tuft(self, seed: int, share: float) -> bool:
        """Whether it is part of one of some scattered v shapes."""
        return any(1 <= self.x + i < 15 and 1 <= self.y + j < 16 and self.grain(seed, i, j) < share
                   for i, j in ((0, 0), (1, 1), (-1, 1)))

    def dither(self) -> float:
        return (0, 2, 3, 1)[self.x % 2 + self.y % 2 * 2] / 4 - 0.375


Painter = Callable[[Spot], Color]


def wash(paint: str, mark: str, seed: int, marks: float = 0) -> Painter:
    """A flat colour that fades out in a dither."""
    def painter(spot: Spot) -> Color:
        if spot.cover(seed) + spot.dither() * 0.3 < 0:
            return CLEAR
        return color(mark if spot.tuft(seed, marks) else paint)
    return painter


def surf(frame: int) -> Painter:
    """Foam around the sand. With no corners, a ripple in open water."""
    def painter(spot: Spot) -> Color:
        if spot.corners == 0:
            reach = (0, 1, 2, 3, 3, 2, 1, 0)[(frame + spot.variant * 2) % SURF_FRAMES]
            across = spot.x - (5, 10, 7, 9)[spot.variant]
            on_crest = spot.y == (4, 12, 9, 3)[spot.variant] + (abs(across + 0.5) > 2) and -reach <= across < reach
            return color("d8f6ff78") if on_crest else CLEAR
        out = -spot.cover(4)
        swell = 0.2 - 0.09 * math.cos(frame / SURF_FRAMES * math.tau)
        if out < 0.06:
            return color("f2fcf8")
        if abs(out - swell) < 0.035 and spot.cover(9, 1) > spot.cover(9, 0) - 0.16:
            return color("e4faf6d8")
        return color("b4f0e090" if out < swell else "a0ecdc48") if out < 0.36 else CLEAR
    return painter


def sand(spot: Spot) -> Color:
    cover = spot.cover(4)
    if cover < 0:
        return CLEAR
    if cover + spot.dither() * 0.1 < 0.16:
        return color("d3b680")
    return color("dfc48c" if spot.grain(4) < 0.025 else "f9ebc0" if spot.grain(4) > 0.98 else "eed9a2")


def grass(spot: Spot) -> Color:
    if spot.cover(5, 0.45) < 0:
        return color("8a6c4a70") if spot.cover(5, 0.45, -2) > 0 else CLEAR
    if spot.cover(5, 0.45, 1) < 0:
        return color("47894a")
    if spot.cover(5, 0.45) < 0.07:
        return color("93cb62")
    return color("62a850" if spot.tuft(5, 0.008) else "86c25e" if spot.grain(5) > 0.985 else "72b556")


def plateau(top: list[Color], rock: list[Color], seed: int) -> Painter:
    """Raised ground, whose cliff shows on the south."""
    def painter(spot: Spot) -> Color:
        above = spot.cover(seed, 0.25, lift=0.36)
        if above > 0:
            return top[3] if above < 0.13 else top[1] if spot.tuft(seed, 0.008) else top[2]
        below = spot.cover(seed, 0.25, lift=3.2)
        if max(below, spot.cover(seed, 0.25)) > 0:
            if above > -0.07:
                return top[0]
            slab = spot.x + spot.variant % 2 * 16 + int(chance((spot.y + spot.x // 5) // 5, seed) * 3)
            light = 0.62 + noise(slab // 4 * 4, spot.y // 5 * 5, 2, seed) * 0.5 + (0.2, 0, 0, -0.3)[slab % 4]
            return shade(rock, light - (0.35 if below < 0.16 or above > -0.16 else 0))
        if max(above, below) > -0.24:
            return rock[0] if max(above, below) < -0.16 else shade(rock[1:4], spot.grain(seed, 0, -(spot.y % 3)))
        return SHADOW if below > -0.42 else CLEAR
    return painter


def road(spot: Spot) -> Color:
    cover = spot.cover(11, 0.55) - 0.06
    if cover < 0:
        return color("8c8a4a58") if cover + spot.dither() * 0.2 > -0.1 else CLEAR
    if spot.cover(11, 0.55, -1) < 0.08:
        return color("ae8c5c")
    return color("e3c894" if spot.grain(11) < 0.02 else "b39062" if spot.grain(11, 0, -1) < 0.02 else "cdab74")


def paving(spot: Spot) -> Color:
    left, top = spot.x // 8 * 8, spot.y // 8 * 8
    stone = chance(left, top, spot.variant, spot.corners)
    x, y = spot.x - left, spot.y - top
    if Spot(spot.corners, spot.variant, left + 4, top + 4).cover(12) < stone * 0.7 - 0.1 or (x in (0, 7) and y == 7):
        return CLEAR
    if x == 7 or y == 7:
        return color("40604c90")
    return shade(ramp("a09c80 b2ac8c c2ba98 d6ceac"), stone * 0.7 + (0.3 if y == 0 else 0) - (spot.grain(12) < 0.06))


def bridge(runs_east: bool) -> Painter:
    def painter(spot: Spot) -> Color:
        def on_deck(right: int, down: int) -> bool:
            return bool(spot.corners >> ((spot.x + right >= 8) + 2 * (spot.y + down >= 8)) & 1)

        wood = ramp("4c3230 7a5038 a06c42 b9844e d4a464")
        if not on_deck(0, 0):
            if on_deck(0, -3):
                return wood[0] if on_deck(0, -1) or spot.x % 8 in (3, 4) else SHADOW
            return SHADOW if on_deck(0, -6) else CLEAR
        along = spot.x if runs_east else spot.y
        for distance, rail in enumerate((0, 4, 2, 0), 1):
            right, down = (0, distance) if runs_east else (distance, 0)
            if not on_deck(right, down) or not on_deck(-right, -down):
                return wood[1 if along % 8 in (2, 5) and rail else rail]
        return wood[1] if along % 4 == 3 else wood[2 + (chance(along // 4, spot.variant % 2 * runs_east) < 0.6)]
    return painter


# In the order of `Terrain` in the generator. The surf's other frames come last.
PAINTERS: list[Painter] = [
    wash("2a5c9c", "2a5c9c", 1),
    wash("2f7ab6", "2f7ab6", 2),
    wash("42a2c8", "42a2c8", 3),
    surf(0),
    sand,
    grass,
    plateau(ramp("4f8048 7ba658 8db862 b0d07a"), ramp("453848 6a5258 8a6c64 a98a74 c8aa88"), 6),
    plateau(ramp("9db4d6 cddcee e8f0f8 ffffff"), ramp("383a58 525a7c 707c9c 919eb8 b4c2d4"), 7),
    wash("e8f0702e", "f4f8a060", 8, 0.006),
    wash("0c484840", "0c404070", 10, 0.008),
    road,
    paving,
    bridge(True),
    bridge(False),
] + [surf(frame) for frame in range(1, SURF_FRAMES)]


def write_terrain(folder: Path) -> None:
    sheet = Picture(512, len(PAINTERS) * 32)
    for tile in range(len(PAINTERS) * 64):
        for x, y in area(0, 0, 16, 16):
            paint = PAINTERS[tile // 64](Spot(tile % 64 // 4, tile % 4, x, y))
            sheet.put(tile % 32 * 16 + x, tile // 32 * 16 + y, paint)
    sheet.save(folder / "terrain.png")

    lines = ['<?xml version="1.0" encoding="UTF-8"?>',
             f'<tileset version="1.10" name="terrain" tilewidth="16" tileheight="16" tilecount="{len(PAINTERS) * 64}"'
             ' columns="32">', f' <image source="terrain.png" width="{sheet.width}" height="{sheet.height}"/>']
    rows = [3, *range(len(PAINTERS) - SURF_FRAMES + 1, len(PAINTERS))]
    for tile in range(60):
        frames = "".join(f'<frame tileid="{row * 64 + tile}" duration="220"/>' for row in rows)
        lines.append(f' <tile id="{rows[0] * 64 + tile}"><animation>{frames}</animation></tile>')
    (folder / "terrain.tsx").write_text("\n".join([*lines, "</tileset>\n"]))
