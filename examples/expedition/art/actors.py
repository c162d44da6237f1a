"""The sprite sheets of what moves or can be used. Each frame has its foot four pixels above its bottom edge."""

import json
from pathlib import Path

from picture import INK, Picture, area, color, shade
from scenery import STONE

PALETTE = {letter: color(text) for letter, text in {
    "H": "f4e4b0", "h": "d0b078", "r": "d84848", "R": "a03048", "s": "f8c8a0", "S": "dc9878", "e": "2b2438",
    "b": "8a5434", "B": "5c3830", "c": "4488d0", "C": "30589c", "t": "4c4868", "w": "fffaf0", "W": "d4ccd0",
    "o": "e89848", "O": "b86834", "y": "ffd850", "Y": "e09828", "g": "68607c", "p": "f0a0a8"}.items()}

HAT = "....HHHH.... ...HHHHHh... ...rrrrRR... HHHHHHHHHHhh .hhhhhhhhhh. "
EXPLORER = {
    "down": HAT + """..bSSSSSSb.. ..bsessesb.. ..ssessess.. ...ssssss... ...rrrrRR...
                     ..ccbcrbcC.. ..ccbccbcC.. ...BByyBB...""",
    "up": HAT + """..BBBBBBBB.. ..bbbbbbbb.. ..sbbbbbbs.. ..wWwwwwWW.. ..WgWWWWgW..
                   ..cooooooC.. ..coOyyOoC.. ...OOOOOO...""",
    "side": HAT + """...BBSSSSS.. ...bbsssesS. ...bSsssess. .ww.bsssss.. .WWrrrrRR...
                     .ooOccccr... .ooOcccc.... .OO.BBBy....""",
}
# The limbs start two rows above the belt: standing, and then two strides.
FRONT_LIMBS = [".c........C. .s........s. ...tt..tt... ...tt..tt... ...BB..BB...",
               ".s........C. ..........C. ...tt..tts.. ...BB..tt... .......BB...",
               ".c........s. .c.......... ..stt..tt... ...tt..BB... ...BB......."]
SIDE_LIMBS = [".....CC..... .....ss..... .....ttt.... .....ttt.... .....BBBB...",
              "......CCs... ............ ....ttttt... ..Btt..tt... ..BB...BBB..",
              "....CC...... ...ss....... ....tttt.B.. ....tt.tBB.. ...BBB......"]

# Each animal's body, and its legs standing and in mid-stride. They face right.
ANIMALS = {
    "sheep": ("""...ww.www.ww.... ..wwwwwwwwwwww.. .wwwwwwwwwwwggg. wwwwWwwwwwggwgeg .wwwwwwwWwwwgggg
                 .WwwwwwwwwwWWgg. .WWwWWwwWWwWW... ..WWWWWWWWWW....""",
              "...g.g...g.g.... ...g.g...g.g....", "..g...g.g...g... ..g.....g......."),
    "dog": ("""..........O..O.. ..........oooo.. .w........oeoww. .o........oowwwe .oo.oooooorwww..
               ..ooooooooorr... ..Ooooooooww.... ..OOwwwwOoww....""",
            "..oO.....oO..... ..ww.....ww.....", ".oo.O...O.oo.... .w.........ww..."),
    "deer": ("""..........H.H..H ...........HH.H. ............hh.. ..........O.ooo. ...........ooeoo
                ...........ooowe .w.oooooooooow.. .woowooowoooow.. ..ooooowooooo... ..OooooooooOO...
                ..OOOwwwwOOO....""", "..OB......OB.... ..OB......OB.... ..OB......OB.... ..ee......ee....",
             "..O.B....B.O.... .O..B....B..O... .O...e..e...O... .e..........e..."),
    "crab": ("...rr......rr... ...r..e..e..r... ...RrrrrrrrrR... .....rpprrr..... ....RRrrrrRR....",
             "...R.R....R.R...", "....R.R..R.R...."),
}


def explorer(facing: str, stride: int) -> Picture:
    frame = Picture(16, 24).stamp(EXPLORER[facing], PALETTE, 2, 4 + (stride > 0))
    frame.stamp((SIDE_LIMBS if facing == "side" else FRONT_LIMBS)[stride], PALETTE, 2, 15)
    return frame.outline().shadow(8, 20.5, 7, 2.6)


def animal(body: str, legs: str, hop: int) -> Picture:
    frame = Picture(20, 24)
    rows = f"{body} {legs}"
    return frame.stamp(rows, PALETTE, 2, 20 - len(rows.split()) - hop).outline().shadow(10, 20.5, 8, 2.5)


def coin(radius: float) -> Picture:
    frame = Picture(12, 18)
    for x, y in area(0, 0, 12, 12):
        distance = ((x - 5.5) / radius) ** 2 + ((y - 6.5) / 4.7) ** 2
        if distance < 1:
            rim = "w" if x + y < 10 else "Y"
            frame.put(x, y, PALETTE[rim if distance > 0.6 else "Y" if x == 6 and 4 < y < 9 else "y"])
    return frame.outline(color("7a4828")).shadow(6, 15, 4, 1.6)


def crate() -> Picture:
    rows = ["H" * 14, *["hooooooooooooh", "hOOOOOOOOOOOOh"] * 2, "hooooooooooooh", "H" * 14, "O" * 14, "OBBBBBBBBBooBO",
            "ObbbbbbbooObbO", "OBBBBBooOBBBBO", "ObbbooObbbbbbO", "OBooOBBBBBBBBO", "OoObbbbbbbbbbO", "O" * 14]
    return Picture(20, 22).stamp(" ".join(rows), PALETTE, 3, 3).outline().shadow(11, 18, 9, 3)


def waystone(glow: str) -> Picture:
    frame = Picture(28, 40)
    for x, y in area(-10, 2, 20, 35):
        if y > 30 or abs(x + 0.5) < min(y, 4.5 + y * 0.1):
            frame.put(14 + x, y, shade(STONE, 0.9 if y in (31, 32) else 0.7 if x < -3 else 0.3 if x < 4 else 0.1))
    runes = "..g.. .g.g. g.w.g .g.g. ..g.. ..w.. g.g.g .ggg. ..g.. ..w.. .g.g. ..... ..g.."
    frame.stamp(runes, {"g": color(glow), "w": PALETTE["w"]}, 12, 11)
    return frame.outline(INK).shadow(15, 36, 13, 3.5)


def write_sheet(path: Path, milliseconds: int, tags: dict[str, list[Picture]]) -> None:
    """Writes a sheet as Aseprite exports one."""
    frames = [frame for tag in tags.values() for frame in tag]
    width, height = frames[0].width, frames[0].height
    sheet = Picture(width * len(frames), height)
    lines = []
    for index, frame in enumerate(frames):
        sheet.paste(frame, index * width, 0)
        lines.append(json.dumps({"filename": f"{path.name} {index}", "duration": milliseconds,
                                 "frame": {"x": index * width, "y": 0, "w": width, "h": height},
                                 "pivot": {"x": 0.5, "y": (height - 4) / height}}))
    spans: list[dict[str, object]] = []
    first = 0
    for name, tag in tags.items():
        spans.append({"name": name, "from": first, "to": first + len(tag) - 1, "direction": "forward"})
        first += len(tag)
    sheet.save(path.with_suffix(".png"))
    meta = json.dumps({"image": f"{path.name}.png", "frameTags": spans})
    path.with_suffix(".json").write_text('{"frames": [\n  ' + ",\n  ".join(lines) + f'\n], "meta": {meta}}}\n')


def write_actors(folder: Path) -> None:
    write_sheet(folder / "explorer", 120, {
        f"{action} {facing}": [explorer(facing, stride) for stride in strides]
        for facing in EXPLORER for action, strides in (("stand", [0]), ("walk", [1, 0, 2, 0]))})
    for name, (body, standing, striding) in ANIMALS.items():
        still = animal(body, standing, 0)
        write_sheet(folder / name, 160, {"stand": [still], "walk": [animal(body, striding, 1), still]})
    write_sheet(folder / "coin", 120, {"spin": [coin(radius) for radius in (4.5, 4.5, 3.4, 1.4, 3.4)]})
    write_sheet(folder / "crate", 1000, {"stand": [crate()]})
    glows = ("58e0f0", "a0f8f8", "58e0f0", "40b0e0")
    write_sheet(folder / "waystone", 220, {"glow": [waystone(glow) for glow in glows]})
