#!/usr/bin/env python3
"""make_joint_scenes.py: writes scenes/ragdolls.json and scenes/rope-bridge.json, which repeat a few parts."""

import json
import math
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Vec = tuple[float, float, float]

SCENES = Path(__file__).resolve().parents[1] / "scenes"
GRASS, STONE, WOOD, ROPE, SKIN, TROUSERS = "#6c9a52", "#b4b9c2", "#b9803f", "#e3d3a4", "#f0c19a", "#34466b"
SHIRTS = ("#e5484d", "#2f96e8", "#f5b83d", "#8e5bd0", "#27b08b")


def rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: rounded(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [rounded(item) for item in value]
    if isinstance(value, float):
        return round(value, 4) if round(value, 4) % 1 else round(value)
    return value


def write(name: str, comment: str, view: Json, lists: dict[str, list[Json]],
          script: str = "make_joint_scenes.py") -> None:
    """With one line for each item of the lists."""
    parts = ['  "version": 1', '  "dimensions": 3']
    parts.append('  "view": {\n' + ",\n".join(f'    "{key}": {json.dumps(view[key])}' for key in view) + "\n  }")
    for key, items in lists.items():
        parts.append(f'  "{key}": [\n' + ",\n".join(f"    {json.dumps(rounded(item))}" for item in items) + "\n  ]")
    lines = [*comment.splitlines(), f"scripts/{script} writes this file."]
    (SCENES / name).write_text("".join(f"// {line}\n" for line in lines) + "{\n" + ",\n".join(parts) + "\n}\n", "utf-8")


def block(name: str, color: str, position: Vec, size: Vec) -> Json:
    shape = {"type": "box", "size": size, "friction": 0.3}
    return {"name": name, "type": "static", "color": color, "position": position, "shapes": [shape]}


def ground() -> Json:
    return {"name": "ground", "type": "static", "color": GRASS, "shapes": [{"type": "plane"}]}


# ---- Ragdolls. One stands at the origin with its arms out, and faces along z.


def capsule(radius: float, height: float, lies: bool = False) -> Json:
    lying = {"rotation": [0, 0, 0.7071, 0.7071]} if lies else {}
    return {"type": "capsule", "radius": radius, "height": height, "friction": 0.3, **lying}


def socket(axis: Vec, cone: float, twist: float) -> Json:
    return {"type": "ball", "axis": axis, "limits": [-twist, twist], "axes": {"swing": {"limits": [0, cone]}}}


def bend(axis: Vec) -> Json:
    return {"type": "hinge", "axis": axis, "limits": [0, 2.3]}


def ragdoll_parts(shirt: str) -> list[tuple[str, str, Vec, Json]]:
    parts: list[tuple[str, str, Vec, Json]] = [
        ("hips", TROUSERS, (0, 1.0, 0), capsule(0.12, 0.36, True)),
        ("chest", shirt, (0, 1.32, 0), capsule(0.15, 0.46)),
        ("head", SKIN, (0, 1.68, 0), {"type": "sphere", "radius": 0.12}),
    ]
    for side, x in (("left", 1), ("right", -1)):
        parts += [
            (f"{side}_arm", shirt, (0.3 * x, 1.44, 0), capsule(0.06, 0.36, True)),
            (f"{side}_forearm", SKIN, (0.6 * x, 1.44, 0), capsule(0.05, 0.36, True)),
            (f"{side}_thigh", TROUSERS, (0.1 * x, 0.72, 0), capsule(0.08, 0.52)),
            (f"{side}_shin", TROUSERS, (0.1 * x, 0.27, 0), capsule(0.065, 0.54)),
        ]
    return parts


def ragdoll_joints() -> list[tuple[str, str, Vec, Json]]:
    joints: list[tuple[str, str, Vec, Json]] = [
        ("hips", "chest", (0, 1.12, 0), socket((0, 1, 0), 0.5, 0.4)),
        ("chest", "head", (0, 1.56, 0), socket((0, 1, 0), 0.6, 0.9)),
    ]
    for side, x in (("left", 1), ("right", -1)):
        joints += [
            ("chest", f"{side}_arm", (0.17 * x, 1.44, 0), socket((x, 0, 0), 1.4, 0.8)),
            (f"{side}_arm", f"{side}_forearm", (0.45 * x, 1.44, 0), bend((0, -x, 0))),
            ("hips", f"{side}_thigh", (0.1 * x, 0.93, 0), socket((0, -1, 0), 1.1, 0.4)),
            (f"{side}_thigh", f"{side}_shin", (0.1 * x, 0.5, 0), bend((1, 0, 0))),
        ]
    return joints


def write_ragdolls() -> None:
    bodies = [ground(), block("landing", STONE, (0, 1.2, -1), (9, 2.4, 2))]
    for i in range(7):
        bodies.append(block(f"stair{i}", STONE, (0, 1.05 - 0.15 * i, 0.18 + 0.36 * i), (9, 2.1 - 0.3 * i, 0.36)))
    joints = []
    for doll, shirt in enumerate(SHIRTS):
        origin = (1.7 * (doll - 2), 2.41, -0.3 - 0.1 * (doll % 3))
        for part, color, at, shape in ragdoll_parts(shirt):
            # The shove grows with height, so that it topples.
            velocity = (0.2 * (doll % 3 - 1) * at[1], 0, (1.4 + 0.3 * (doll * 2 % 5)) * at[1])
            position = [a + b for a, b in zip(origin, at)]
            motion: Json = {"position": position, "velocity": velocity, "angular_drag": 8 if part == "head" else 2}
            bodies.append({"name": f"{part}{doll}", "color": color, **motion, "shapes": [shape]})
        for a, b, at, joint in ragdoll_joints():
            anchor = [p + q for p, q in zip(origin, at)]
            joints.append({"a": f"{a}{doll}", "b": f"{b}{doll}", "anchor": anchor, **joint})
    view = {
        "title": "Ragdolls",
        "description": "Five ragdolls fall downstairs. Pick one up by a foot.",
        "camera": {"eye": [3.5, 3.2, 8], "target": [0.5, 1.2, 1.5]},
    }
    comment = """Five ragdolls are shoved downstairs. Each has six ball joints with a cone and a twist limit, and
four hinges that bend one way.
See with:  eider view scenes/ragdolls.json"""
    write("ragdolls.json", comment, view, {"bodies": bodies, "joints": joints})


# ---- The bridge. It hangs along x, on an arc of a circle.

PLANKS, HALF_SPAN, DECK, SLOPE, HALF_WIDTH = 16, 4.0, 4.0, 0.3, 0.6


def on_arc(along: float, z: float) -> tuple[Vec, float]:
    """The point and its slope, at `along` planks from the left bank."""
    radius, angle = HALF_SPAN / math.sin(SLOPE), SLOPE * (2 * along / PLANKS - 1)
    return (radius * math.sin(angle), DECK + radius * (math.cos(SLOPE) - math.cos(angle)), z), angle


def write_bridge() -> None:
    bodies = [ground()]
    for side, x in (("left", -1), ("right", 1)):
        bodies.append(block(f"{side}_bank", STONE, (x * (HALF_SPAN + 1.55), DECK / 2, 0), (3, DECK, 3)))
    for i in range(PLANKS):
        position, angle = on_arc(i + 0.5, 0)
        shapes: list[Json] = [{"type": "box", "size": [0.42, 0.07, 1.5]}]
        for z in (-HALF_WIDTH, HALF_WIDTH):
            shapes.append({**capsule(0.025, 0.55, True), "offset": [0, 0, z], "color": ROPE})
        pose = {"position": position, "rotation": {"axis": [0, 0, 1], "angle": angle}}
        weight = {"mass": 15, "drag": 0.3, "angular_drag": 1}
        bodies.append({"name": f"plank{i}", "color": WOOD, **pose, **weight, "shapes": shapes})
    ends = ["left_bank", *(f"plank{i}" for i in range(PLANKS)), "right_bank"]
    rope: Json = {"type": "rope", "break_force": 9000}
    joints = [
        {**rope, "a": a, "b": b, "anchor": on_arc(i - 0.05, z)[0], "anchor_b": on_arc(i + 0.05, z)[0]}
        for i, (a, b) in enumerate(zip(ends, ends[1:]))
        for z in (-HALF_WIDTH, HALF_WIDTH)
    ]
    crate = {"type": "box", "size": [0.6, 0.6, 0.6]}
    bodies.append({"name": "crate", "color": SHIRTS[1], "position": [-0.8, 3.9, 0], "mass": 30, "shapes": [crate]})
    boulder: Json = {"name": "boulder", "color": "#6f7580", "position": [1, 7, 0.1], "mass": 600, "enabled": False}
    bodies.append(boulder | {"shapes": [{"type": "sphere", "radius": 0.55}]})
    view = {
        "title": "Rope bridge",
        "description": "It bears a crate. After three seconds a boulder falls, and the ropes break.",
        "camera": {"eye": [2.5, 6.5, 10], "target": [0, 3, 0]},
    }
    comment = """Sixteen planks on two lines of short ropes, each of which breaks at 9 kN. The bridge
bears a crate of 30 kg, but not the boulder of 600 kg that falls after three seconds.
See with:  eider run scenes/rope-bridge.json --events"""
    actions = [{"step": 180, "do": "enable", "body": "boulder"}]
    write("rope-bridge.json", comment, view, {"bodies": bodies, "joints": joints, "actions": actions})


if __name__ == "__main__":
    write_ragdolls()
    write_bridge()
