"""What stands on the ground. Each picture has its foot `FOOT` pixels above its bottom edge, with its shadow below."""

import math
from pathlib import Path

from picture import Color, Picture, area, chance, color, noise, ramp, shade

FOOT = 8
BARK = ramp("43303a 6a4638 8f6240")
STONE = ramp("4a4c66 6c7088 9094a4 b4b8bc d8dad0")
OAK = ramp("1c4044 245e48 348048 54a24c 86c456 bce070")
LIME = ramp("2c5040 41783e 66a040 94c248 c4de60 eef290")
MAPLE = ramp("54283c 94383a cc5a34 ec8a38 f8b848 ffe080")
CHERRY = ramp("5c3458 a04c7c d8749c f0a0b8 fcc8d0 fff0ec")
PINE = ramp("16323e 1c4a48 256452 368258 5ca464")
SNOW = ramp("8ca4cc b8cce4 e4eef8 ffffff")


def ball(picture: Picture, middle_x: float, middle_y: float, radius: float, colors: list[Color], light: float,
         rough: float = 1) -> None:
    """A clump that is lit from the top left."""
    for x, y in area(0, 0, picture.width, picture.height):
        u, v = (x + 0.5 - middle_x) / radius, (y + 0.5 - middle_y) / radius * 1.15
        if abs(u) < 1.4 and abs(v) < 1.4:
            leaves = noise(x, y * 1.3, 2, 3) * rough
            if math.hypot(u, v) + leaves * 0.4 < 1:
                picture.put(x, y, shade(colors, light - u * 0.11 - v * 0.25 + leaves * 0.26))


def trunk(picture: Picture, width: int, height: int, bark: list[Color]) -> None:
    for up in range(height):
        half = width // 2 + (2, 1, 1, 0)[min(up, 3)]
        for x in range(-half, half):
            light = 0.55 - x / width * 0.9 - (0.4 if up > 7 or chance(x, up // 2) < 0.15 else 0)
            picture.put(picture.width // 2 + x, picture.height - FOOT - up, shade(bark, light))


def broadleaf(leaves: list[Color], radius: int, seed: int, bark: list[Color] = BARK) -> Picture:
    tree = Picture(radius * 2 + 12, radius * 2 + 16 + FOOT)
    trunk(tree, 6 if radius > 15 else 4, 20, bark)
    middle_x, middle_y = tree.width / 2, radius + 4
    ball(tree, middle_x, middle_y + 2, radius, leaves[1:], 0.1)
    for count, distance in ((9, 0.68), (5, 0.34)):
        turns = [(index + chance(index, seed) * 0.5) / count * math.tau for index in range(count)]
        for turn in sorted(turns, key=lambda angle: -math.sin(angle)):
            u, v = math.cos(turn) * distance, math.sin(turn) * distance
            ball(tree, middle_x + u * radius, middle_y + v * radius * 0.9 - (2 if count == 5 else 0), radius * 0.43,
                 leaves[1:], 0.5 - u * 0.15 - v * 0.33)
    return tree.outline(leaves[0]).shadow(middle_x + 2, tree.height - FOOT, radius, radius * 0.38)


def pine(tiers: int, snowy: bool) -> Picture:
    tree = Picture(tiers * 6 + 14, tiers * 8 + 14 + FOOT)
    trunk(tree, 4, 10, BARK)
    middle = tree.width // 2
    for tier in reversed(range(tiers)):
        for x, y in area(-middle, 0, tree.width, 16):
            across = (x + 0.5) / (6 + tier * 2.9)
            hem = 14.5 - across**2 * 3 - (0, 1, 2, 1)[(x + tier) % 4]
            if abs(across) < (y + 1 + tier * 0.7) / (13 + tier * 0.7) and y < hem:
                light = 0.45 - across * 0.42 + noise(x + y * across, y, 2, tier) * 0.4 + (y - 9) * 0.05 * (tier > 0)
                capped = snowy and y < hem - 2.5 and (y > 6 or tier == 0)
                tree.put(middle + x, 1 + tier * 8 + y, shade(SNOW, light + 0.15) if capped else shade(PINE[1:], light))
    return tree.outline(PINE[0]).shadow(middle + 2, tree.height - FOOT, middle - 4, 5)


def palm() -> Picture:
    tree = Picture(48, 44 + FOOT)
    for up in range(30):
        for x in range(4):
            tree.put(22 + x + round((up / 15) ** 2), 44 - up, shade(ramp("7a5038 a87848 d0a468"),
                                                                    0.9 - x * 0.2 - (up % 4 == 0) * 0.4))
    for reach, rise in ((-11, 20), (9, 21), (-20, 13), (17, 13), (-16, 3), (15, 2), (-5, -4), (6, -3)):
        for step in range(41):
            along = step / 40
            x, y = round(28 + reach * along), round(14 - rise * along + 11 * along**2)
            for down in range(round(math.sin(along * 2.9) * (3 + x % 2 * 1.5)) + 1):
                tree.put(x, y + down, shade(OAK[1:], 0.85 - down * 0.2 - reach * 0.006))
    return tree.outline(OAK[0]).shadow(29, 45, 14, 4)


def heap(colors: list[Color], radius: int, rough: float, berries: str = "") -> Picture:
    """A bush or a boulder."""
    picture = Picture(radius * 2 + 10, radius * 2 + FOOT)
    middle = picture.width / 2
    for u, v, size in ((-0.1, 1.15, 0.85), (0.55, 1.55, 0.6), (-0.5, 1.65, 0.55)):
        ball(picture, middle + u * radius, v * radius, size * radius, colors[1:], 0.5, rough)
    for x, y in list(picture.pixels):
        if berries and chance(x, y) < 0.07:
            picture.put(x, y, color(berries))
    return picture.outline(colors[0]).shadow(middle + 1, radius * 2 + 1, radius + 3, radius * 0.4)


def small(rows: str, **palette: str) -> Picture:
    lines = rows.split()
    picture = Picture((len(lines[0]) + 3) // 2 * 2, len(lines) + 1 + FOOT)
    return picture.stamp(rows, {letter: color(text) for letter, text in palette.items()}, 1, 1)


def flowers(petal: str, heart: str) -> Picture:
    return small(""".......p.... .p....php... php....p.... .p.....g..p. .g..p.gg.php
                    .ggphp.g..p. .g..p.....g. ....g....gg. ...gg.......""", p=petal, h=heart, g="3f8848")


def tent(cloth: list[Color]) -> Picture:
    picture = Picture(52, 36 + FOOT)
    for back in reversed(range(13)):
        for x, y in area(-20, 0, 40, 22):
            across = abs(x + 0.5)
            if across <= 1 + y * 0.88:
                paint = cloth[(3 if x < 0 else 1) + (back % 6 == 3) * (1 if x < 0 else -1)]
                if back == 0:
                    door = (y - 5) * 0.42
                    paint = color("33263a") if across < door else cloth[4 if across < door + 2 else 2]
                picture.put(26 + x, 15 + y - back, paint)
    picture.fill(25, 12, 2, 6, BARK[2])
    return picture.outline().shadow(28, 35, 24, 6)


def masonry(width: int, height: int, broken: bool, opening: int = 0) -> Picture:
    """A column, a piece of wall or an arch."""
    picture = Picture(width + 10, height + 2 + FOOT)
    for x, y in area(0, 0, width, height):
        top = int(chance(x // 4, height) * 7) if broken else 0
        across = x + 0.5 - width / 2
        if y < top or (opening and math.hypot(across, min(0, y - 13 - opening)) < opening):
            continue
        if width > 12:
            brick = x + y // 5 % 2 * 4
            light = 0.15 if y % 5 == 4 or brick % 8 == 0 else 0.35 + chance(brick // 8, y // 5) * 0.35
        elif y < height - 4 and (broken or y > 6):
            if x in (0, width - 1):
                continue
            light = 0.85 - x / width * 0.7 - (x % 3 == 0) * 0.25
        else:
            light = 0.7 - x / width * 0.4
        mossy = noise(x, y, 4, height) + y / height * 0.12 > 0.3
        paint = shade(OAK[1:5], light) if mossy else shade(STONE[1:], 1 if y < top + 4 else light)
        picture.put(5 + x, 2 + y, paint)
    return picture.outline(color("383a52")).shadow(picture.width / 2 + 1, height + 2, width / 2 + 4, 4)


def campfire(frame: int) -> Picture:
    picture = Picture(24, 20 + FOOT)
    for index in range(9):
        turn = index / 9 * math.tau
        ball(picture, 12 + math.cos(turn) * 8, 19 + math.sin(turn) * 4.5, 2.6, STONE[1:], 0.5, 0)
    picture.outline(STONE[0]).fill(7, 18, 10, 3, BARK[0])
    for x, y in area(5, 2, 14, 19):
        heat = 1 - math.hypot((x - 11.5) / (1 + y * 0.24), (y - 17) / (14 if y < 17 else 4))
        heat += noise(x * 2, y + frame * 8, 4, 1) * 0.7
        if heat > 0.12:
            picture.put(x, y, shade(ramp("d8402c f88030 ffc848 fff4b8"), heat))
    return picture


def pictures() -> list[Picture]:
    """In the order of `Prop` in the generator. The campfire's other frames come last."""
    return [
        broadleaf(OAK, 19, 1), broadleaf(OAK, 15, 2), broadleaf(LIME, 14, 3, ramp("6c7088 c8ccc4 f4f0e0")),
        broadleaf(MAPLE, 17, 4), broadleaf(CHERRY, 16, 5), pine(5, False), pine(3, False), pine(4, True), palm(),
        heap(OAK, 8, 1), heap(OAK, 7, 1, "f05868"), heap(STONE, 10, 0.35), heap(STONE, 6, 0.3),
        tent(ramp("8c3038 b4443c d86048 ec8458 f8dcb0")), tent(ramp("2c4878 3c649c 5488bc 74acd4 f0ecd8")),
        masonry(12, 36, False), masonry(12, 21, True), masonry(16, 19, True), masonry(48, 46, True, 10),
        small(".ttttttttttttttrr. bbbbdbbbbbbdbbrwwr bdbbbbbddbbbbbrwwr .ddddddddddddddrr.",
              t="b07c4c", b="8f6240", d="6a4638", r="d4a464", w="f0d098").outline().shadow(11, 6, 10, 2),
        flowers("fffaf0", "f8c040"), flowers("f05060", "602838"), flowers("8c90f4", "f0f0ff"),
        flowers("ffdc50", "e08830"),
        small("...t..... t..g...t. g..g.t.g. .g.d.g.g. .d.dg.d.. ..dd.dd..", t="a8d870", g="559c4c", d="3f8048"),
        small("""..b....... ..b...b... ..b...b... ..g.t.b..t t.g.g.g..g g.g.g.g.g. .gg.g.g.g. .gd.dgd.d. ..dddd.d..""",
              b="7a5038", t="a8d870", g="559c4c", d="2f7050"),
        small(".rrr..... rwrrr.... rrrwr.rr. ..s..rwrr ..s...s..", r="e04848", w="fff0e0", s="e8d8b8").outline(OAK[0]),
        small("..p...... ..p...... ppppp..ww .ppp..wsw .p.p.....", p="ec8468", w="fffaf0", s="d0b0a0"),
        small("..ttpp...... .tttpwp..... tttt.pt..... dtttttd..tt. .ddddd..tttt .........dd.",
              t="6cbc60", d="2c7c78", p="f8a8c8", w="fff4e0"),
    ] + [campfire(frame) for frame in range(4)]


def write_scenery(folder: Path) -> None:
    props = pictures()
    sheet = Picture(sum(prop.width for prop in props), max(prop.height for prop in props))
    lines = ['<?xml version="1.0" encoding="UTF-8"?>',
             f'<tileset version="1.10" name="scenery" tilewidth="{max(prop.width for prop in props)}"'
             f' tileheight="{sheet.height}" tilecount="{len(props)}" columns="0" objectalignment="bottom">']
    left = 0
    for index, prop in enumerate(props):
        sheet.paste(prop, left, 0)
        lines += [f' <tile id="{index}" x="{left}" y="0" width="{prop.width}" height="{prop.height}">',
                  f'  <properties><property name="y_sort_offset" type="float" value="{-FOOT}"/></properties>',
                  f'  <image source="scenery.png" width="{sheet.width}" height="{sheet.height}"/>']
        if index == len(props) - 4:
            frames = "".join(f'<frame tileid="{index + frame}" duration="110"/>' for frame in range(4))
            lines.append(f"  <animation>{frames}</animation>")
        lines.append(" </tile>")
        left += prop.width
    sheet.save(folder / "scenery.png")
    (folder / "scenery.tsx").write_text("\n".join([*lines, "</tileset>\n"]))
