#!/usr/bin/env python3
"""Draws docs/images/performance.svg from the tables of docs/performance.md. Run it after changing their figures."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape

DOCS = Path(__file__).resolve().parent.parent / "docs"
# The heading of each table's column of ratios, and what the chart calls that table. Only the first with each is drawn.
CHARTED = {"100,000": "100,000 entities, against EnTT", "Ratio": "Assets, against the usual way"}
WIDTH, LINE, TIE_X, PER_DOUBLING = 860, 20, 560, 52


@dataclass
class Bar:
    label: str
    ratio: float


def tables(text: str) -> Iterator[list[list[str]]]:
    for block in text.split("\n\n"):
        if block.startswith("|"):
            yield [[cell.strip() for cell in line.strip("|").split("|")] for line in block.splitlines()]


def bars_of(text: str, heading: str) -> list[Bar]:
    header, _, *rows = next(table for table in tables(text) if heading in table[0])
    column = header.index(heading)
    return [Bar(row[0].replace("`", ""), float(row[column].strip("*"))) for row in rows]


def x_of(ratio: float) -> float:
    return round(TIE_X + PER_DOUBLING * math.log2(ratio), 1)


def text_at(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x}" y="{y}" {style}>{escape(words)}</text>'


def chart(text: str) -> str:
    shapes: list[str] = []
    y = 30
    for heading, title in CHARTED.items():
        y += LINE + 8
        shapes.append(text_at(x_of(0.5) - 20, y, title, 'text-anchor="end" font-weight="bold"'))
        for bar in bars_of(text, heading):
            y += LINE
            left, right = sorted((TIE_X, x_of(bar.ratio)))
            colour = "#2f7fb8" if bar.ratio >= 1 else "#d9772b"
            shapes += [
                text_at(x_of(0.5) - 20, y, bar.label, 'text-anchor="end"'),
                f'<rect x="{left}" y="{y - 12}" width="{round(right - left, 1)}" height="15" fill="{colour}"/>',
                text_at(right + 5, y, f"{bar.ratio:g}"),
            ]
    height = y + LINE
    grid = [text_at(x_of(0.5) - 20, 24, "Times as fast as the peer", 'text-anchor="end"')]
    for ratio in (0.5, 1, 2, 4, 8, 16, 32):
        colour = "#444" if ratio == 1 else "#e2e2e2"
        grid += [
            f'<path d="M{x_of(ratio)} 32V{height - 10}" stroke="{colour}"/>',
            text_at(x_of(ratio), 24, f"{ratio:g}", 'text-anchor="middle"'),
        ]
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}"'
        ' font-family="sans-serif" font-size="13" fill="#222">',
        f'<rect width="{WIDTH}" height="{height}" fill="#fff"/>',
        *grid,
        *shapes,
        "</svg>\n",
    ])


if __name__ == "__main__":
    page = (DOCS / "performance.md").read_text(encoding="utf-8")
    (DOCS / "images" / "performance.svg").write_text(chart(page), encoding="utf-8")
