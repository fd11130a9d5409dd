#!/usr/bin/env python3
"""make_letters.py: models seven block letters, and writes them as the "meshes" of scenes/hello-world.json.

A letter is an outline that stands on y = 0, with at most one hole. Its face is cut into triangles by clipping ears.
"""

import math
import re
from pathlib import Path

Point = tuple[float, float]
Loop = list[Point]
Triangle = tuple[int, int, int]

HALF_DEPTH = 0.25
SEGMENTS_IN_A_QUARTER = 5


def arc(x: float, y: float, radius: float, first_quarter: int, quarters: int = 1) -> Loop:
    """Anticlockwise about (x, y)."""
    steps = range(quarters * SEGMENTS_IN_A_QUARTER + 1)
    angles = [(first_quarter + step / SEGMENTS_IN_A_QUARTER) * math.pi / 2 for step in steps]
    return [(round(x + radius * math.cos(angle), 3), round(y + radius * math.sin(angle), 3)) for angle in angles]


def ring(radius: float) -> Loop:
    return [point for quarter, (x, y) in enumerate([(0.08, 0.78), (-0.08, 0.78), (-0.08, 0.42), (0.08, 0.42)])
            for point in arc(x, y, radius, quarter)]


def bowl(left: float, radius: float) -> Loop:
    return [(left, 0.45 - radius), *arc(0.02, 0.45, radius, -1), *arc(0.02, 0.75, radius, 0), (left, 0.75 + radius)]


# The outline and the hole of each, both anticlockwise.
LETTERS: dict[str, tuple[Loop, Loop]] = {
    "H": ([(-0.46, 0), (-0.19, 0), (-0.19, 0.48), (0.19, 0.48), (0.19, 0), (0.46, 0), (0.46, 1.2), (0.19, 1.2),
           (0.19, 0.73), (-0.19, 0.73), (-0.19, 1.2), (-0.46, 1.2)], []),
    "E": ([(-0.4, 0), (0.4, 0), (0.4, 0.24), (-0.13, 0.24), (-0.13, 0.49), (0.3, 0.49), (0.3, 0.72), (-0.13, 0.72),
           (-0.13, 0.96), (0.4, 0.96), (0.4, 1.2), (-0.4, 1.2)], []),
    "L": ([(-0.4, 0), (0.4, 0), (0.4, 0.25), (-0.13, 0.25), (-0.13, 1.2), (-0.4, 1.2)], []),
    "O": (ring(0.42), ring(0.17)),
    "W": ([(-0.45, 0), (-0.17, 0), (0, 0.62), (0.17, 0), (0.45, 0), (0.72, 1.2), (0.45, 1.2), (0.3, 0.44),
           (0.11, 1.1), (-0.11, 1.1), (-0.3, 0.44), (-0.45, 1.2), (-0.72, 1.2)], []),
    "R": ([(-0.43, 0), (-0.16, 0), (-0.16, 0.44), (-0.04, 0.44), (0.18, 0), (0.48, 0), (0.22, 0.48),
           *arc(0.05, 0.82, 0.38, -1, 2)[3:], (-0.43, 1.2)],
          [(-0.16, 0.67), *arc(0.03, 0.82, 0.15, -1, 2), (-0.16, 0.97)]),
    "D": (bowl(-0.45, 0.45), bowl(-0.18, 0.2)),
}


def turn(a: Point, b: Point, c: Point) -> float:
    return round((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]), 9)


def bridged(points: Loop, outline: list[int], hole: list[int]) -> list[int]:
    """One loop that goes in to the hole and back, between the two nearest corners."""
    if not hole:
        return outline
    _, i, j = min((math.dist(points[a], points[b]), i, j) for i, a in enumerate(outline) for j, b in enumerate(hole))
    return outline[:i + 1] + hole[j:] + hole[:j + 1] + outline[i:]


def is_ear(points: Loop, loop: list[int], corners: Triangle) -> bool:
    a, b, c = (points[corner] for corner in corners)
    others = (points[other] for other in loop if other not in corners)
    return turn(a, b, c) > 0 and all(min(turn(a, b, p), turn(b, c, p), turn(c, a, p)) < 0 for p in others)


def clip_ears(points: Loop, loop: list[int]) -> list[Triangle]:
    if len(loop) < 3:
        return []
    corners = [(loop[i - 1], loop[i], loop[(i + 1) % len(loop)]) for i in range(len(loop))]
    ears = [i for i, triangle in enumerate(corners) if is_ear(points, loop, triangle)]
    ear = min(ears, key=lambda i: math.dist(points[corners[i][0]], points[corners[i][2]]))
    return [corners[ear], *clip_ears(points, loop[:ear] + loop[ear + 1:])]


def rows(items: list[list[float]]) -> str:
    lines = [""]
    for text in ("[" + ", ".join(f"{part + 0:g}" for part in item) + "]," for item in items):
        if len(lines[-1]) + len(text) > 108:
            lines.append("")
        lines[-1] += " " + text
    return "\n".join(7 * " " + line for line in lines).rstrip(",")


def mesh(name: str, outline: Loop, hole: Loop) -> str:
    points = outline + hole[::-1]
    count = len(points)
    loops = list(range(len(outline))), list(range(len(outline), count))
    front = clip_ears(points, bridged(points, *loops))
    triangles = front + [(c + count, b + count, a + count) for a, b, c in front]
    for loop in loops:
        for a, b in zip(loop, loop[1:] + loop[:1]):
            triangles += [(b, a, a + count), (b, a + count, b + count)]
    vertices = [[x, y, z] for z in (HALF_DEPTH, -HALF_DEPTH) for x, y in points]
    return (f'    "{name}": {{\n      "vertices": [\n{rows(vertices)}],\n'
            f'      "triangles": [\n{rows([list(triangle) for triangle in triangles])}]}}')


def main() -> None:
    scene = Path(__file__).resolve().parents[1] / "scenes/hello-world.json"
    before = re.split(r'^  "meshes":', scene.read_text("utf-8"), flags=re.MULTILINE)[0]
    meshes = ",\n".join(mesh(name, *loops) for name, loops in LETTERS.items())
    scene.write_text(f'{before}  "meshes": {{\n{meshes}\n  }}\n}}\n', "utf-8")


if __name__ == "__main__":
    main()
