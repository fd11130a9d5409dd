#!/usr/bin/env python3
"""make_duck.py [SCENE [CELL]]: models a rubber duck, and writes it as the "meshes" of scenes/duck-pond.json.

The duck is a smooth union of ellipsoids. It faces along x, and its flat base is at y = 0. Marching tetrahedra
give a fine, closed mesh of it, whose least telling edges are then collapsed. Their size in metres is CELL, and
larger ones give a rougher duck sooner.
"""

import heapq
import itertools
import math
import re
import sys
from collections.abc import Iterator
from pathlib import Path

Vec = tuple[float, ...]
Triangle = tuple[int, ...]

TRIANGLE_COUNT = 1000
CELL = 0.012
BOUNDS = ((-0.3, 0.288), (-0.024, 0.42), (-0.192, 0.192))

# Each part has a centre, radii, a tilt about z, and the distance over which it blends with those before it.
PARTS: list[tuple[Vec, Vec, float, float]] = [
    ((0.0, 0.085, 0.0), (0.205, 0.115, 0.15), 0.0, 0.01),  # body
    ((0.095, 0.105, 0.0), (0.115, 0.1, 0.115), 0.0, 0.02),  # breast
    ((-0.19, 0.17, 0.0), (0.095, 0.036, 0.06), -0.95, 0.06),  # tail
    ((-0.025, 0.125, 0.122), (0.115, 0.055, 0.042), -0.3, 0.008),  # wings
    ((0.09, 0.28, 0.0), (0.1, 0.098, 0.094), 0.0, 0.04),  # head
    ((0.192, 0.258, 0.0), (0.066, 0.025, 0.06), 0.1, 0.012),  # beak
]


def add(a: Vec, b: Vec, scale: float = 1) -> Vec:
    return tuple(p + scale * q for p, q in zip(a, b))


def mean(points: list[Vec]) -> Vec:
    return tuple(math.fsum(parts) / len(points) for parts in zip(*points))


def dot(a: Vec, b: Vec) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def unit(a: Vec) -> Vec:
    length = math.hypot(*a) or 1
    return tuple(part / length for part in a)


def facing(a: Vec, b: Vec, c: Vec) -> Vec:
    u, v = add(b, a, -1), add(c, a, -1)
    return unit((u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]))


def smooth_min(a: float, b: float, blend: float) -> float:
    return min(a, b) - max(blend - abs(a - b), 0) ** 2 / (4 * blend)


def distance(point: Vec) -> float:
    """Roughly, to the duck's surface; negative inside. An ellipsoid's is its equation over its gradient."""
    nearest = math.inf
    for center, radii, tilt, blend in PARTS:
        x, y, z = add((point[0], point[1], abs(point[2])), center, -1)
        local = (x * math.cos(tilt) + y * math.sin(tilt), y * math.cos(tilt) - x * math.sin(tilt), z)
        reach = math.hypot(*(p / r for p, r in zip(local, radii)))
        slope = math.hypot(*(p / r**2 for p, r in zip(local, radii)))
        nearest = smooth_min(nearest, reach * (reach - 1) / slope, blend)
    return -smooth_min(-nearest, point[1], 0.02)


def normal_at(point: Vec) -> Vec:
    steps = ((1e-3, 0, 0), (0, 1e-3, 0), (0, 0, 1e-3))
    return unit(tuple(distance(add(point, step)) - distance(add(point, step, -1)) for step in steps))


def onto_surface(point: Vec) -> Vec:
    for _ in range(2):
        point = add(point, normal_at(point), -distance(point))
    return point


def march(cell: float) -> Iterator[list[Vec]]:
    """Triangles that face outwards. Each cube is six tetrahedra, one for each way along its edges to the far corner."""
    grid = [range(round(low / cell), round(high / cell)) for low, high in BOUNDS]
    places = {node: tuple((i + 0.5) * cell for i in node) for node in itertools.product(*grid)}
    depths = {place: distance(place) for place in places.values()}

    def crossing(inner: Vec, outer: Vec) -> Vec:
        return add(inner, add(outer, inner, -1), depths[inner] / (depths[inner] - depths[outer]))

    for node in itertools.product(*(axis[:-1] for axis in grid)):
        for order in itertools.permutations(range(3)):
            corners = [places[tuple(node[i] + (i in order[:n]) for i in range(3))] for n in range(4)]
            inside = [corner for corner in corners if depths[corner] < 0]
            outside = [corner for corner in corners if depths[corner] >= 0]
            strip = [crossing(inner, outer) for inner in inside for outer in outside]
            for triangle in (strip[i:i + 3] for i in range(len(strip) - 2)):
                yield triangle if dot(facing(*triangle), add(outside[0], inside[0], -1)) > 0 else triangle[::-1]


class Mesh:
    def __init__(self, triangles: list[list[Vec]]) -> None:
        self.points = sorted({point for triangle in triangles for point in triangle})
        self.normals = [normal_at(point) for point in self.points]
        self.fans: dict[int, set[Triangle]] = {}
        index = {point: i for i, point in enumerate(self.points)}
        for triangle in triangles:
            self.insert(tuple(index[point] for point in triangle))

    def insert(self, triangle: Triangle) -> None:
        for corner in triangle:
            self.fans.setdefault(corner, set()).add(triangle)

    def remove(self, triangle: Triangle) -> None:
        for corner in triangle:
            self.fans[corner].remove(triangle)

    def edges(self) -> list[tuple[int, int]]:
        return sorted((a, b) for a in self.fans for b in self.neighbours(a) if a < b)

    def neighbours(self, vertex: int) -> set[int]:
        return {corner for triangle in self.fans[vertex] for corner in triangle} - {vertex}

    def cost(self, a: int, b: int) -> float:
        """Short edges on flat parts go first."""
        return math.dist(self.points[a], self.points[b]) * (0.4 + math.dist(self.normals[a], self.normals[b]))

    def collapse(self, a: int, b: int) -> bool:
        """Puts a new vertex in place of two, unless that would pinch the mesh."""
        if a not in self.fans or b not in self.fans or len(self.neighbours(a) & self.neighbours(b)) != 2:
            return False
        merged = len(self.points)
        self.points.append(onto_surface(mean([self.points[a], self.points[b]])))
        self.normals.append(normal_at(self.points[merged]))
        for triangle in self.fans[a] | self.fans[b]:
            self.remove(triangle)
            if not (a in triangle and b in triangle):
                self.insert(tuple(merged if corner in (a, b) else corner for corner in triangle))
        del self.fans[a], self.fans[b]
        return True

    def thin(self, triangle_count: int) -> None:
        edges = sorted((self.cost(a, b), a, b) for a, b in self.edges())
        while 2 * len(self.fans) - 4 > triangle_count:  # Euler's formula
            if self.collapse(*heapq.heappop(edges)[1:]):
                merged = len(self.points) - 1
                for other in self.neighbours(merged):
                    heapq.heappush(edges, (self.cost(other, merged), other, merged))

    def misfit(self, triangle: Triangle) -> float:
        normal = facing(*(self.points[corner] for corner in triangle))
        return math.fsum(math.dist(normal, self.normals[corner]) ** 4 for corner in triangle)

    def flip(self, a: int, b: int) -> None:
        """Swaps an edge for the other diagonal of its two triangles, if that follows the surface better."""
        old = self.fans[a] & self.fans[b]
        beyond = {triangle[triangle.index(a) - 1] == b: (set(triangle) - {a, b}).pop() for triangle in old}
        left, right = beyond[False], beyond[True]
        new = [(a, right, left), (b, left, right)]
        if right not in self.neighbours(left) and sum(map(self.misfit, new)) < sum(map(self.misfit, old)):
            for before, after in zip(old, new):
                self.remove(before)
                self.insert(after)

    def relax(self) -> None:
        """Slides each vertex towards the middle of its neighbours, which opens out slivers."""
        for vertex in sorted(self.fans):
            middle = mean([self.points[other] for other in self.neighbours(vertex)])
            pull, normal = add(middle, self.points[vertex], -1), self.normals[vertex]
            self.points[vertex] = onto_surface(add(self.points[vertex], add(pull, normal, -dot(pull, normal)), 0.3))
            self.normals[vertex] = normal_at(self.points[vertex])


def rows(items: list[str], in_a_row: int) -> str:
    return ",\n".join("        " + ", ".join(items[i:i + in_a_row]) for i in range(0, len(items), in_a_row))


def meshes_entry(mesh: Mesh) -> str:
    index = {vertex: i for i, vertex in enumerate(sorted(mesh.fans, key=lambda vertex: mesh.points[vertex]))}
    vertices = [str([round(part, 4) + 0.0 for part in mesh.points[vertex]]) for vertex in index]
    triangles = sorted([index[corner] for corner in triangle] for triangle in set().union(*mesh.fans.values()))
    return (
        f'  "meshes": {{\n    "duck": {{\n      "vertices": [\n{rows(vertices, 4)}\n      ],\n'
        f'      "triangles": [\n{rows([str(triangle) for triangle in triangles], 6)}\n      ]\n    }}\n  }}'
    )


def main(scene: Path, cell: float) -> None:
    text = scene.read_text("utf-8")
    entry = re.search(r'^  "meshes": \{$.*?^  \}', text, re.DOTALL | re.MULTILINE)
    if not entry:
        sys.exit(f'{scene} has no "meshes" that start and end on lines of their own, indented by two spaces')
    mesh = Mesh(list(march(cell)))
    for multiple in (4, 2, 1.4, 1.1, 1, 1):
        mesh.thin(round(multiple * TRIANGLE_COUNT))
        mesh.relax()
        for edge in mesh.edges():
            mesh.flip(*edge)
    scene.write_text(text[: entry.start()] + meshes_entry(mesh) + text[entry.end():], "utf-8")


if __name__ == "__main__":
    main(
        Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).resolve().parents[1] / "scenes/duck-pond.json",
        float(sys.argv[2]) if sys.argv[2:] else CELL,
    )
