#!/usr/bin/env python3
"""make_walkers.py: writes scenes/walker.json and scenes/walker-2d.json, with the keyframes of a walk cycle.

The legs come from inverse kinematics, so that a foot does not slide. Lengths are in the figure's heights.
"""

import json
import math
from typing import Any

from make_joint_scenes import GRASS, SCENES, SHIRTS, WOOD, Json, rounded

HEIGHT, MASS, PERIOD, KEYFRAMES = 1.75, 70, 1.1, 22
STRIDE, STANCE = 0.62, 0.6  # a foot is down for that share of the cycle
LEG, ANKLE, HEEL, TOE, HIP = 0.49, 0.04, -0.06, 0.1, 0.53  # of the humanoid preset
RADIUS = 2.5  # m, of the circle that the 3D figure walks round


def bump(phase: float, start: float, length: float) -> float:
    """Rises smoothly from 0 to 1 and back, over a part of the cycle."""
    share = (phase - start) % 1 / length
    return math.sin(math.pi * share) ** 2 if share < 1 else 0


def hip_height(phase: float) -> float:
    return 0.51 - 0.01 * math.cos(4 * math.pi * (phase - 0.03))


def leg(phase: float) -> dict[str, float]:
    """The foot rolls about its heel as it lands, and about its toe as it leaves."""
    phase %= 1
    swing = max(phase - STANCE, 0) / (1 - STANCE)
    advance = swing - math.sin(2 * math.pi * swing) / (2 * math.pi)
    pitch = 0.25 * bump(phase, 0.8, 0.3) - 0.7 * bump(phase, 0.35, 0.55)
    pivot = HEEL if pitch > 0 else TOE
    x = STRIDE * (0.25 + advance - phase) + pivot * (1 - math.cos(pitch)) - ANKLE * math.sin(pitch)
    y = 0.03 * bump(phase, STANCE, 1 - STANCE) + ANKLE * math.cos(pitch) - pivot * math.sin(pitch) - hip_height(phase)
    bend, lean = math.acos(min(math.hypot(x, y) / LEG, 1)), math.atan2(x, -y)
    return {"upper_leg": lean + bend, "lower_leg": -2 * bend, "foot": pitch - lean + bend}


def side(phase: float) -> dict[str, float]:
    sway = math.cos(2 * math.pi * phase)
    return leg(phase) | {"upper_arm": -0.4 * sway, "lower_arm": 0.4 - 0.2 * sway}


def turn(dimensions: int, x: float, y: float, z: float) -> Any:
    """The rotation with this rotation vector. 2D keeps z."""
    angle = math.hypot(x, y, z)
    scale = math.sin(angle / 2) / angle if angle else 0
    return z if dimensions == 2 else [x * scale, y * scale, z * scale, math.cos(angle / 2)]


def root(dimensions: int, time: float) -> Json:
    way, y = STRIDE * HEIGHT * time / PERIOD, (hip_height(time / PERIOD) - HIP) * HEIGHT
    if dimensions == 2:
        return {"position": [way, y]}
    angle = way / RADIUS
    return {"position": [RADIUS * math.sin(angle), y, RADIUS * math.cos(angle)], "rotation": turn(3, 0, angle, 0)}


def keyframe(dimensions: int, time: float) -> Json:
    phase = time / PERIOD
    pose = {"chest": turn(dimensions, 0, 0.12 * math.cos(2 * math.pi * phase), -0.05)}
    for name, shift, outwards in (("left", 0.0, 0.1), ("right", 0.5, -0.1)):
        for bone, angle in side(phase + shift).items():
            pose[f"{name}_{bone}"] = turn(dimensions, outwards * (bone == "upper_arm"), 0, angle)
    return root(dimensions, time) | {"pose": pose}


def throws(dimensions: int) -> tuple[list[Json], list[Json]]:
    """Balls that meet the figure's chest, head and legs, half a second after each is thrown."""
    bodies, actions = [], []
    for i, (time, height) in enumerate([(1.5, 1.3), (3.5, 1.65), (5.5, 0.6)]):
        x, _, *z = root(dimensions, time + 0.5)["position"]
        start = [x + 5, height, *z]
        ball = {"name": f"ball {i}", "color": SHIRTS[0], "position": start, "velocity": [-10, 9.81 / 4, 0][:dimensions]}
        shape = {"type": "sphere", "radius": 0.12, "rolling_resistance": 0.1}
        bodies.append(ball | {"mass": 4, "enabled": False, "shapes": [shape]})
        actions.append({"step": round(60 * time), "do": "enable", "body": ball["name"]})
    return bodies, actions


def crates(dimensions: int) -> list[Json]:
    """They stand in the figure's way."""
    shape = {"type": "box", "size": [0.3] * dimensions}
    return [{"name": f"crate {i}", "color": WOOD, "position": [x, 0.15 + 0.3 * i, *z], "mass": 0.5, "shapes": [shape]}
            for x, _, *z in [root(dimensions, 9)["position"]] for i in range(3)]


def lines(items: list[Any], indent: str) -> str:
    return "[\n" + ",\n".join(f"{indent}  {item}" for item in items) + f"\n{indent}]"


def text(value: Json) -> str:
    return json.dumps(rounded(value))


def write(name: str, dimensions: int, camera: Json) -> None:
    balls, enablings = throws(dimensions)
    ground = {"name": "ground", "type": "static", "color": GRASS, "shapes": [{"type": "plane"}]}
    walker = {"name": "walker", "humanoid": {"height": HEIGHT, "mass": MASS}, "color": SHIRTS[1]}
    start = {"step": 1, "do": "pose", "ragdoll": "walker", "mode": "teleport"} | keyframe(dimensions, 0)
    times = [PERIOD * i / KEYFRAMES for i in range(KEYFRAMES + 1)]
    keyframes = lines([text({"time": time} | keyframe(dimensions, time)) for time in times], "    ")
    walk = f'{{"step": 1, "do": "animate", "ragdoll": "walker", "loop": true, "keyframes": {keyframes}}}'
    view = {"title": "Walker" + " in 2D" * (dimensions == 2), "demo": "walker",
            "description": "A powered ragdoll keeps to its walk while you pelt it, and falls when you cut the power.",
            "camera": camera}
    parts = {"version": 1, "dimensions": dimensions, "view": text(view),
             "bodies": lines([text(body) for body in (ground, *balls, *crates(dimensions))], "  "),
             "ragdolls": lines([text(walker)], "  "),
             "actions": lines([*map(text, enablings), text(start), walk], "  ")}
    comment = "// The humanoid preset, driven by a looping walk cycle. Three balls of 4 kg hit it at 10 m/s.\n" \
              "// scripts/make_walkers.py writes this file.\n"
    body = ",\n".join(f'  "{key}": {value}' for key, value in parts.items())
    (SCENES / name).write_text(f"{comment}{{\n{body}\n}}\n", "utf-8")


if __name__ == "__main__":
    write("walker.json", 3, {"eye": [1.5, 2.6, 7], "target": [0.5, 0.7, 0.8]})
    write("walker-2d.json", 2, {"target": [0, 1.2], "view_height": 4.5, "follow": "walker.hips"})
