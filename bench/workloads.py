"""The scenes that race.py times. Each comes with a measure of error, since a fast wrong answer is worth nothing."""

from __future__ import annotations

import itertools
import math
import random
import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]
Point = Sequence[float]
SPACING = 1.2


@dataclass
class Workload:
    """A scene file in the making. It spells out every setting, so that other engines need know no defaults."""

    dimensions: int
    size: float  # multiplies the number of bodies
    dice: random.Random
    steps: int = 240
    bodies: list[Json] = field(default_factory=list)
    joints: list[Json] = field(default_factory=list)
    extras: Json = field(default_factory=dict)
    rays: list[list[float]] = field(default_factory=list)
    error: Callable[[Workload, Json], float] | None = None  # given the bodies' last states, by name

    def vector(self, parts: Point) -> list[float]:
        return [round(part, 6) for part in parts[: self.dimensions]]

    def scaled(self, count_3d: float, count_2d: float, axes: int = 1) -> int:
        """A count along one of `axes` axes."""
        return max(1, round((count_3d if self.dimensions == 3 else count_2d) * math.pow(self.size, 1 / axes)))

    def put(self, position: Point, *shapes: Json, **keys: Any) -> str:
        name = str(len(self.bodies))
        dressed = [{"density": 1000, "friction": 0.6, "restitution": 0} | shape for shape in shapes]
        self.bodies.append(
            {"name": name, "position": self.vector(position), "drag": 0, "angular_drag": 0, "shapes": dressed} | keys
        )
        return name

    def pin(self, a: str, b: str, anchor: Point) -> None:
        kind = "ball" if self.dimensions == 3 else "hinge"
        self.joints.append({"type": kind, "a": a, "b": b, "anchor": self.vector(anchor)})

    def box(self, *size: float) -> Json:
        return {"type": "box", "size": self.vector(size)}

    def ball(self, radius: float) -> Json:
        return {"type": "sphere" if self.dimensions == 3 else "circle", "radius": radius}

    def stone(self) -> Json:
        """The hull of random points on a ball of 1 m."""
        if self.dimensions == 2:
            turns = [math.tau * (corner + 0.6 * self.dice.random()) / 6 for corner in range(6)]
            return {"type": "hull", "points": [self.vector((math.cos(t) / 2, math.sin(t) / 2)) for t in turns]}
        ways = [[self.dice.gauss(0, 1) for _ in range(3)] for _ in range(16)]
        return {"type": "hull", "points": [self.vector([x / 2 / math.hypot(*way) for x in way]) for way in ways]}

    def debris(self) -> list[Json]:
        rounded = [self.ball(0.4), {"type": "capsule", "radius": 0.25, "height": 1}]
        return [self.box(0.6, 0.6, 0.6), self.box(0.8, 0.6, 0.7), *(self.stone() for _ in range(4)), *rounded]

    def document(self) -> Json:
        casts = [{"step": self.steps, "do": "raycast", "rays": self.rays}] if self.rays else []
        return {
            "version": 1,
            "dimensions": self.dimensions,
            "gravity": self.vector((0, 0 if self.rays else -10, 0)),
            "time_step": 1 / 60,
            "sleep": False,
            "bodies": self.bodies,
            "joints": self.joints,
            "actions": casts,
        } | self.extras

    def dynamic(self, states: Json) -> Iterator[tuple[Json, Json]]:
        return ((body, states[body["name"]]) for body in self.bodies if "type" not in body)


# ---- Errors


def worst_drift(work: Workload, states: Json) -> float:
    return max(math.dist(body["position"], state["position"]) for body, state in work.dynamic(states))


def mean_speed(work: Workload, states: Json) -> float:
    return statistics.fmean(math.hypot(*state["velocity"]) for _, state in work.dynamic(states))


def sinking(work: Workload, states: Json) -> float:
    """The 99th percentile of how far a ball of 1 m is into its nearest neighbour."""
    centers = [state["position"] for _, state in work.dynamic(states)]
    grid: dict[tuple[int, ...], list[Point]] = {}
    for center in centers:
        grid.setdefault(tuple(map(math.floor, center)), []).append(center)

    def depth(center: Point) -> float:
        cells = itertools.product(*(range(math.floor(x) - 1, math.floor(x) + 2) for x in center))
        others = [other for cell in cells for other in grid.get(cell, ()) if other is not center]
        return 1 - min([1.0, *(math.dist(center, other) for other in others)])

    return statistics.quantiles(map(depth, centers), n=100)[-1]


def turn_by(rotation: Any, arm: Point) -> list[float]:
    """`rotation` is an angle or a quaternion."""
    if len(arm) == 2:
        turned = complex(arm[0], arm[1]) * complex(math.cos(rotation), math.sin(rotation))
        return [turned.real, turned.imag]
    u, w = rotation[:3], rotation[3]
    along = 2 * sum(a * b for a, b in zip(u, arm))
    across = [u[i - 2] * arm[i - 1] - u[i - 1] * arm[i - 2] for i in range(3)]
    return [(2 * w * w - 1) * arm[i] + along * u[i] + 2 * w * across[i] for i in range(3)]


def mean_joint_gap(work: Workload, states: Json) -> float:
    def end(name: str, anchor: Point) -> list[float]:
        body = work.bodies[int(name)]
        arm = [a - p for a, p in zip(anchor, body["position"])]
        if "rotation" in body:
            arm = turn_by([*body["rotation"][:3], -body["rotation"][3]], arm)
        return [p + a for p, a in zip(states[name]["position"], turn_by(states[name]["rotation"], arm))]

    return statistics.fmean(math.dist(end(j["a"], j["anchor"]), end(j["b"], j["anchor"])) for j in work.joints)


def count_beyond(limit: float, axes: slice) -> Callable[[Workload, Json], float]:
    return lambda work, states: sum(math.hypot(*s["position"][axes]) > limit for _, s in work.dynamic(states))


# ---- Parts of scenes


def build_pyramid(work: Workload, width: int, foot: Point) -> None:
    for layer in range(width):
        for place in range(width - layer):
            work.put((foot[0] + place - (width - layer - 1) / 2, foot[1] + layer + 0.5, foot[2]), work.box(1, 1, 1))


def fill_block(work: Workload, shapes: list[Json], width: int, layers: int, bottom: float) -> None:
    row = [SPACING * (i - (width - 1) / 2) for i in range(width)]
    for layer, z, x in itertools.product(range(layers), row if work.dimensions == 3 else [0], row):
        place = [part + work.dice.uniform(-0.08, 0.08) for part in (x, bottom + SPACING * layer, z)]
        work.put(place, work.dice.choice(shapes))


def make_walls(work: Workload, inside: float, height: float) -> list[Json]:
    """Both walls on each axis, 2 m thick, round a space that is `height` high and `inside` wide."""
    walls = []
    for axis, side in itertools.product(range(work.dimensions), (-1, 1)):
        size, offset = [inside + 4, height + 4, inside + 4], [0.0, 0.0, 0.0]
        offset[axis], size[axis] = side * (size[axis] / 2 - 1), 2
        walls.append(work.box(*size) | {"offset": work.vector(offset)})
    return walls


def fill_bin(work: Workload, shapes: list[Json], width: int, layers: int) -> None:
    for wall in make_walls(work, SPACING * width + 0.4, 80):
        offset = wall.pop("offset")
        work.put([offset[0], offset[1] + 40, *offset[2:]], wall, type="static")
    fill_block(work, shapes, width, layers, 1)


def lay_hills(work: Workload) -> None:
    side = work.scaled(160, 0, 2) + 1
    spots = [(i - side // 2, j - side // 2) for i in range(side) for j in range(side)]
    vertices = [work.vector((x, math.sin(0.4 * x) * math.cos(0.3 * z) - 1, z)) for x, z in spots]
    corners = [side * i + j for i in range(side - 1) for j in range(side - 1)]
    triangles = [t for c in corners for t in ([c, c + 1, c + side], [c + 1, c + side + 1, c + side])]
    work.put((0, 0, 0), {"type": "mesh", "vertices": vertices, "triangles": triangles}, type="static")


def lattice(count: int, pitch: float) -> list[tuple[float, float]]:
    return [(pitch * (i - count / 2), pitch * (j - count / 2)) for j in range(count) for i in range(count)]


def strew_targets(work: Workload) -> list[tuple[float, float]]:
    """Returns places that are clear of them."""
    work.steps = 3
    if work.dimensions == 3:
        lay_hills(work)
    shapes, places = work.debris(), lattice(work.scaled(60, 60, 2), 2.5)
    for place in places:
        u, v = (part + work.dice.random() for part in place)
        work.put((u, work.dice.uniform(1, 6), v) if work.dimensions == 3 else (u, v), work.dice.choice(shapes))
    return [(u + 1.75, v + 1.75) for u, v in places]


# ---- Scenes


def pyramid(work: Workload) -> None:
    work.steps, work.error = 200, worst_drift
    work.put((0, -1, 0), work.box(400, 2, 400), type="static")
    build_pyramid(work, work.scaled(60, 100, 2), (0, 0, 0))


def town(work: Workload) -> None:
    work.steps, work.error = 150, worst_drift
    for street in range(work.scaled(10, 20)):
        y, z = (0, 4 * street) if work.dimensions == 3 else (14 * street, 0)
        work.put((0, y - 0.5, z), work.box(140, 1, 4), type="static")
        for plot in range(10):
            build_pyramid(work, 10, (12 * plot - 54, y, z))


def spheres(work: Workload) -> None:
    work.steps, work.error = 300, sinking
    fill_bin(work, [work.ball(0.5)], work.scaled(20, 250, work.dimensions - 1), 15 if work.dimensions == 3 else 40)


def rubble(work: Workload) -> None:
    work.steps, work.error = 360, mean_speed
    fill_bin(work, work.debris(), work.scaled(16, 267, work.dimensions - 1), 15 if work.dimensions == 3 else 30)


def drum(work: Workload) -> None:
    width = work.scaled(13, 60, work.dimensions)
    inside = SPACING * width + 1
    work.steps, work.error = 360, count_beyond(inside * math.sqrt(3) / 2, slice(None))
    spin = [0, 0, 12 / inside] if work.dimensions == 3 else 12 / inside
    work.put((0, 0, 0), *make_walls(work, inside, inside), type="kinematic", angular_velocity=spin)
    fill_block(work, [work.box(0.8, 0.8, 0.8)], width, width, SPACING * (1 - width) / 2)


def net(work: Workload) -> None:
    work.steps, work.error = 200, mean_joint_gap
    side = work.scaled(70, 100, 2)
    for row, column in itertools.product(range(side), repeat=2):
        swing = 2 * row / side
        motion: Json = {"velocity": work.vector((swing, 0, swing))} if row else {"type": "static"}
        knot = work.put((column, -row, 0), work.ball(0.3), **motion)
        if row:
            work.pin(str(int(knot) - side), knot, (column, 0.5 - row, 0))
        if row and column:
            work.pin(str(int(knot) - 1), knot, (column - 0.5, -row, 0))


def terrain(work: Workload) -> None:
    work.error = mean_joint_gap
    lay_hills(work)
    shapes, link = work.debris(), {"type": "capsule", "radius": 0.15, "height": 0.6}
    for place in lattice(work.scaled(18, 0, 2), 7):
        x, z = (part + work.dice.random() for part in place)
        links = [work.put((x + 0.6 * i, 2, z), link, rotation=[0, 0, 0.5**0.5, 0.5**0.5]) for i in range(8)]
        for i, (a, b) in enumerate(zip(links, links[1:])):
            work.pin(a, b, (x + 0.6 * i + 0.3, 2, z))
        for along in (0, 2, 4):
            work.put((x + along, 3.5, z + work.dice.random()), work.dice.choice(shapes))


def floaters(work: Workload) -> None:
    work.error = count_beyond(0.8, slice(1, 2))
    headings = {31: [1, 0], 17: [3, 4], 11: [-4, 3], 7: [-1, -1]}
    waves = [{"type": "sine", "wavelength": w, "amplitude": w / 250, "direction": d} for w, d in headings.items()]
    work.extras = {"water": {"level": 0, "density": 1000, "waves": waves}}
    shapes = work.debris()[:6]
    for x, z in lattice(work.scaled(70, 0, 2), 4):
        work.put((x, 0.2, z), work.dice.choice(shapes) | {"density": 400})


def handful(work: Workload) -> None:
    """Twenty bodies, whatever the size."""
    work.steps, work.error = 2000, mean_speed
    work.put((0, -1, 0), work.box(200, 2, 200), type="static")
    build_pyramid(work, 4, (0, 0, 0))
    shapes = work.debris()[:6]
    for i in range(10):
        work.put((4 + 0.4 * i, 1 + 1.1 * i, 0), shapes[i % 6])


def camera(work: Workload) -> None:
    strew_targets(work)
    work.rays = [[0, 25, 70, 0.4 * x, -30 - 0.2 * y, -130] for y in range(300) for x in range(-200, 200)]


def scattered(work: Workload) -> None:
    for u, v in work.dice.choices(strew_targets(work), k=120_000):
        heading = work.dice.uniform(0, math.tau)
        a, b = 40 * math.cos(heading), 40 * math.sin(heading)
        flat = [u, v, a, b]
        ray = [u, work.dice.uniform(1, 6), v, a, work.dice.uniform(-10, 2), b] if work.dimensions == 3 else flat
        work.rays.append([round(part, 4) for part in ray])


SCENES: dict[int, list[Callable[[Workload], None]]] = {
    3: [pyramid, town, spheres, rubble, drum, net, terrain, floaters, handful, camera, scattered],
    2: [pyramid, town, spheres, rubble, drum, net, handful, scattered],
}
