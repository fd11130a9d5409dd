"""A busy scene, for comparing hashes: every kind of shape, heaped and chained, with a paddle and a trigger."""

import random

from command import Json

BODY_COUNT = 1200
STEPS = ("--steps", "60")


def shapes(dimensions: int, dice: random.Random) -> list[Json]:
    rock = [[round(dice.uniform(-0.45, 0.45), 3) for _ in range(dimensions)] for _ in range(14)]
    kinds = ["capsule"] + ["cylinder", "cone"] * (dimensions == 3)
    return [
        {"type": "sphere", "radius": 0.45, "restitution": 0.5},
        {"type": "box", "size": [0.9, 0.8, 0.7][:dimensions]},
        {"type": "hull", "points": rock, "density": 3000},
        *({"type": kind, "radius": 0.35, "height": 0.9} for kind in kinds),
    ]


def fixtures(dimensions: int) -> list[Json]:
    bar = {"type": "box", "size": [6, 0.4, 6][:dimensions]}
    spin = 2 if dimensions == 2 else [0, 0, 2]
    return [
        {"name": "floor", "type": "static", "shapes": [{"type": "plane"}]},
        {"name": "paddle", "type": "kinematic", "angular_velocity": spin, "shapes": [bar]},
        {"name": "zone", "type": "static", "shapes": [{"type": "sphere", "radius": 4, "trigger": True}]},
    ]


def crowd(dimensions: int) -> Json:
    dice = random.Random(dimensions)
    choices = shapes(dimensions, dice)
    across, deep = (12, 12) if dimensions == 3 else (120, 1)
    bodies, joints = fixtures(dimensions), []
    for i in range(BODY_COUNT):
        x, y, z = i % across, 0.6 + i // (across * deep), i // across % deep
        velocity = [round(dice.uniform(-1, 1), 3) for _ in range(dimensions)]
        motion = {"position": [x, y, z][:dimensions], "velocity": velocity}
        bodies.append({"name": f"b{i}", **motion, "shapes": [dice.choice(choices)]})
        if x % 6 in (1, 2):
            ends: Json = {"a": f"b{i - 1}", "b": f"b{i}", "anchor": [x - 0.5, y, z][:dimensions]}
            joints.append({"type": dice.choice(["ball", "hinge"]), **ends})
    actions = [
        {"step": 20, "do": "destroy", "body": "b1"},
        {"step": 30, "do": "set_velocity", "body": "b3", "velocity": [80, -20, 0][:dimensions]},
    ]
    return {"dimensions": dimensions, "bodies": bodies, "joints": joints, "actions": actions}
