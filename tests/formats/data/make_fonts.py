#!/usr/bin/env python3
"""Writes the two tiny fonts that the tests read, beside this script. Needs fontTools.

Every letter is a block 500 units wide and 700 high, on an em of 1000, and advances 600.
"""
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.basePen import AbstractPen
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0

CHARACTERS = {" ": "space", "A": "A", "T": "T", "V": "V", "Y": "Y", "e": "e", "o": "o", "\u00e9": "eacute"}
NAMES = [".notdef", *CHARACTERS.values()]
FEATURES = """
lookup pairs { pos A V -100; pos T e -50; pos [T Y] [e o eacute] -200; } pairs;
lookup distant useExtension { pos V A <10 0 -150 0>; pos A V -50; } distant;
feature kern { lookup pairs; lookup distant; } kern;
feature dist { pos A T -300; } dist;
"""


def draw(pen: AbstractPen, name: str) -> None:
    if name != "space":
        pen.moveTo((50, 0))
        for corner in (50, 700), (550, 700), (550, 0):
            pen.lineTo(corner)
        pen.closePath()


def build(truetype: bool) -> FontBuilder:
    builder = FontBuilder(1000, isTTF=truetype)
    builder.setupGlyphOrder(NAMES)
    builder.setupCharacterMap({ord(character): name for character, name in CHARACTERS.items()})
    pens = {name: TTGlyphPen(None) if truetype else T2CharStringPen(600, None) for name in NAMES}
    for name, pen in pens.items():
        draw(pen, name)
    if truetype:
        builder.setupGlyf({name: pen.glyph() for name, pen in pens.items()})
    else:
        builder.setupCFF("Blocks", {}, {name: pen.getCharString() for name, pen in pens.items()}, {})
    builder.setupHorizontalMetrics({name: (600, 50) for name in NAMES})
    builder.setupHorizontalHeader(ascent=800, descent=-200, lineGap=100)
    builder.setupNameTable({"familyName": "Blocks", "styleName": "Regular"})
    builder.setupPost()
    builder.updateHead(created=2**31, modified=2**31)
    builder.font.recalcTimestamp = False
    return builder


def main() -> None:
    old = build(truetype=True)
    pairs = KernTable_format_0()
    pairs.coverage, pairs.kernTable = 1, {("A", "V"): -100}
    table = old.font["kern"] = newTable("kern")
    table.version, table.kernTables = 0, [pairs]
    old.save(Path(__file__).with_name("blocks.ttf"))

    new = build(truetype=False)
    new.addOpenTypeFeatures(FEATURES)
    new.save(Path(__file__).with_name("blocks.otf"))


if __name__ == "__main__":
    main()
