#!/usr/bin/env python3
"""make_bowls.py: turns a bowl, a cup and a ring on a lathe, and writes them as the "meshes" of scenes/bowls.json."""

import math
import re
from pathlib import Path

from make_letters import Loop, rows

QUARTER = [step * math.pi / 10 for step in range(6)]
HEXAGON = [step * math.pi / 3 for step in range(6)]

# Each profile is an anticlockwise loop of (radius, y), with the number of sides that it is turned to.
PROFILES: dict[str, tuple[Loop, int]] = {
    "bowl": ([(0, -0.95), *[(math.sin(angle), -math.cos(angle)) for angle in QUARTER[1:]],
              *[(0.94 * math.sin(angle), -0.94 * math.cos(angle)) for angle in QUARTER[:0:-1]], (0, -0.91)], 20),
    "cup": ([(0, 0), (0.25, 0), (0.43, 0.6), (0.38, 0.6), (0.215, 0.05), (0, 0.05)], 12),
    "ring": ([(0.3 + 0.05 * math.cos(angle), 0.05 * math.sin(angle)) for angle in HEXAGON], 16),
}


def mesh(name: str, profile: Loop, sides: int) -> str:
    places: dict[tuple[float, ...], int] = {}

    def corner(row: int, side: int) -> int:
        radius, y = profile[row % len(profile)]
        angle = 2 * math.pi * (side % sides) / sides
        point = tuple(round(part, 3) + 0 for part in (radius * math.cos(angle), y, radius * math.sin(angle)))
        return places.setdefault(point, len(places))

    triangles: list[list[float]] = []
    for row in range(len(profile)):
        for side in range(sides):
            a, b, c, d = corner(row, side), corner(row + 1, side), corner(row + 1, side + 1), corner(row, side + 1)
            triangles += [[*triangle] for triangle in ((a, b, c), (a, c, d)) if len(set(triangle)) == 3]
    return (f'    "{name}": {{\n      "vertices": [\n{rows([list(point) for point in places])}],\n'
            f'      "triangles": [\n{rows(triangles)}]}}')


def main() -> None:
    scene = Path(__file__).resolve().parents[1] / "scenes/bowls.json"
    before = re.split(r'^  "meshes":', scene.read_text("utf-8"), flags=re.MULTILINE)[0]
    meshes = ",\n".join(mesh(name, *lathing) for name, lathing in PROFILES.items())
    scene.write_text(f'{before}  "meshes": {{\n{meshes}\n  }}\n}}\n', "utf-8")


if __name__ == "__main__":
    main()
