"""A picture to paint on, and what the painters share."""

import math
import struct
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

Color = tuple[int, int, int, int]


def color(text: str) -> Color:
    red, green, blue, alpha = bytes.fromhex((text + "ff")[:8])
    return red, green, blue, alpha


def ramp(text: str) -> list[Color]:
    """Colours from dark to light."""
    return [color(word) for word in text.split()]


def shade(colors: Sequence[Color], light: float) -> Color:
    return colors[max(0, min(len(colors) - 1, int(light * len(colors))))]


CLEAR = color("00000000")
INK = color("2b2438")
SHADOW = color("14284046")


def chance(*keys: int) -> float:
    """A number from 0 to 1 that depends only on the keys."""
    value = 0
    for key in keys:
        value = (value + key + 1) * 0x9E3779B1 & 0xFFFFFFFF
        value = (value ^ value >> 15) * 0x85EBCA6B & 0xFFFFFFFF
        value ^= value >> 13
    return value / 0x100000000


def noise(x: float, y: float, size: int, seed: int) -> float:
    """Smooth noise from -0.5 to 0.5, with bumps of `size` pixels. It repeats after 32."""
    column, row, period = math.floor(x / size), math.floor(y / size), 32 // size
    u, v = x / size - column, y / size - row
    return sum(chance((column + i) % period, (row + j) % period, seed) * (u if i else 1 - u) * (v if j else 1 - v)
               for i in (0, 1) for j in (0, 1)) - 0.5


def area(left: int, top: int, width: int, height: int) -> Iterator[tuple[int, int]]:
    return ((x, y) for y in range(top, top + height) for x in range(left, left + width))


class Picture:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.pixels: dict[tuple[int, int], Color] = {}

    def put(self, x: int, y: int, paint: Color) -> None:
        if paint[3] and 0 <= x < self.width and 0 <= y < self.height:
            self.pixels[x, y] = paint

    def fill(self, left: int, top: int, width: int, height: int, paint: Color) -> None:
        for x, y in area(left, top, width, height):
            self.put(x, y, paint)

    def paste(self, other: "Picture", left: int, top: int) -> None:
        for (x, y), paint in other.pixels.items():
            self.put(left + x, top + y, paint)

    def stamp(self, rows: str, palette: dict[str, Color], left: int = 0, top: int = 0) -> "Picture":
        """Paints a letter a pixel, with spaces between rows. Letters outside the palette are clear."""
        for y, row in enumerate(rows.split()):
            for x, letter in enumerate(row):
                self.put(left + x, top + y, palette.get(letter, CLEAR))
        return self

    def outline(self, paint: Color = INK) -> "Picture":
        for x, y in list(self.pixels):
            for place in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                if place not in self.pixels:
                    self.put(*place, paint)
        return self

    def shadow(self, middle_x: float, middle_y: float, radius_x: float, radius_y: float) -> "Picture":
        """Paints an ellipse behind what is there."""
        for x, y in area(0, 0, self.width, self.height):
            if math.hypot((x + 0.5 - middle_x) / radius_x, (y + 0.5 - middle_y) / radius_y) < 1:
                self.pixels.setdefault((x, y), SHADOW)
        return self

    def save(self, path: Path) -> None:
        def chunk(body: bytes) -> bytes:
            return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

        rows = b"".join(b"\0" + b"".join(bytes(self.pixels.get((x, y), CLEAR)) for x in range(self.width))
                        for y in range(self.height))
        header = struct.pack(">IIBBBBB", self.width, self.height, 8, 6, 0, 0, 0)
        path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + header) + chunk(b"IDAT" + zlib.compress(rows, 9))
                         + chunk(b"IEND"))
