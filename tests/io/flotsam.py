"""A busy sea, for comparing hashes: every kind of shape and of float, on waves, beside a pool."""

import random

from command import Json
from crowd import shapes

FLOATER_COUNT = 400


def trough(dimensions: int) -> Json:
    """A concave mesh: a V, which in 3D is drawn out along z."""
    outline: list[list[float]] = [[0, -0.4], [0.6, 0.4], [0, 0], [-0.6, 0.4]]
    if dimensions == 2:
        return {"vertices": outline}
    ends = [[0, 2, 1], [0, 3, 2], [4, 5, 6], [4, 6, 7]]
    sides = [side for a in range(4) for b in [(a + 1) % 4] for side in ([a, b, b + 4], [a, b + 4, a + 4])]
    return {"vertices": [[x, y, z] for z in (-0.4, 0.4) for x, y in outline], "triangles": ends + sides}


def floaters(dimensions: int, dice: random.Random) -> list[Json]:
    box = {"type": "box", "size": [0.8, 0.3, 0.6][:dimensions], "density": 300}
    ball = {"type": "sphere", "radius": 0.3, "density": 200}
    points = [[x, -0.15, z][:dimensions] for x in (-0.4, 0.4) for z in (-0.3, 0.3)]
    return [
        *({"shapes": [{"density": 500} | shape]} for shape in shapes(dimensions, dice)),
        {"shapes": [{"type": "mesh", "mesh": "trough", "density": 400}]},
        {"shapes": [box, *(ball | {"offset": [x, 0.1, 0][:dimensions]} for x in (-0.5, 0.5))]},
        {"shapes": [box], "floats": {"mesh": "trough"}},
        {"shapes": [box], "floats": {"points": points, "stiffness": 900}},
        {"shapes": [box], "floats": {"points": points, "stiffness": 900, "along_body_up": True}},
    ]


def flotsam(dimensions: int) -> Json:
    dice = random.Random(dimensions)
    choices = floaters(dimensions, dice)
    across = 20 if dimensions == 3 else FLOATER_COUNT
    barge = {"type": "box", "size": [30, 1, 4][:dimensions], "density": 400}
    bodies: list[Json] = [{"name": "barge", "position": [-20, 0.8, 0][:dimensions], "shapes": [barge]}]
    for i in range(FLOATER_COUNT):
        position = [1.7 * (i % across), round(dice.uniform(0, 2), 3), 1.7 * (i // across)][:dimensions]
        velocity = [round(dice.uniform(-1, 1), 3) for _ in range(dimensions)]
        bodies.append({"position": position, "velocity": velocity, **choices[i % len(choices)]})
    waves = [{"type": "wind", "wind": [5, 0, 2][:dimensions], "count": 7}, {"type": "duck_pond"}]
    sea = {"name": "sea", "flow": [0.5, 0, 0.2][:dimensions], "waves": waves}
    pool = {"name": "pool", "position": [10, 0.5, 10][:dimensions], "size": [8, 3, 8][:dimensions]}
    actions = [
        {"step": 20, "do": "save"},
        {"step": 25, "do": "destroy", "body": "body1"},
        {"step": 30, "do": "restore"},
    ]
    meshes = {"trough": trough(dimensions)}
    return {"dimensions": dimensions, "water": [sea, pool], "meshes": meshes, "bodies": bodies, "actions": actions}
