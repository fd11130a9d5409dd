#!/usr/bin/env python3
"""make_crane.py: writes scenes/crane.json, whose gears have many teeth."""

import math

from make_joint_scenes import SHIRTS, STONE, Json, Vec, block, ground, write

YELLOW, STEEL, DARK, BRICKS = "#f5b83d", "#8d96a3", "#2b2f36", ("#c4684a", "#a8533a", "#d9835f")
TOOTH_PITCH = 0.2
TOP, RAIL = 7.0, 7.9  # the heights of the tower's top and of the jib's upper face
RING_RADIUS, PINION_RADIUS, TROLLEY_RADIUS = 1.28, 0.32, 0.32
TROLLEY_X, HOOK_Y, BALL_RADIUS = 3.5, 1.75, 0.6


def box(size: Vec, offset: Vec, color: str) -> Json:
    return {"type": "box", "size": size, "offset": offset, "color": color}


def cog(radius: float, color: str, y: float = 0, phase: float = 0) -> list[Json]:
    """A wheel about y, with teeth across its pitch circle."""
    count = round(math.tau * radius / TOOTH_PITCH)
    shapes = [{"type": "cylinder", "radius": radius - 0.06, "height": 0.2, "offset": [0, y, 0], "color": color}]
    for tooth in range(count):
        angle = math.tau * (tooth + phase) / count
        offset = (radius * math.cos(angle), y, -radius * math.sin(angle))
        shapes.append(box((0.13, 0.2, 0.08), offset, color) | {"rotation": {"axis": [0, 1, 0], "angle": angle}})
    return shapes


def jib() -> Json:
    beam = [box((11, 0.4, 0.5), (2.5, RAIL - 0.2 - TOP, 0), YELLOW), box((0.7, 0.4, 0.7), (0, 0.4, 0), YELLOW)]
    rack = [box((0.08, 0.13, 0.2), (1 + TOOTH_PITCH * i, RAIL + 0.06 - TOP, 0), STEEL) for i in range(35)]
    weight = box((1.2, 1, 1), (-2.4, RAIL + 0.5 - TOP, 0), STONE)
    shapes = [*cog(RING_RADIUS, STEEL, 0.1), *beam, *rack, weight]
    return {"name": "jib", "position": [0, TOP, 0], "mass": 3000, "shapes": shapes}


def crane() -> list[Json]:
    tower = block("tower", YELLOW, (0, TOP / 2, 0), (0.9, TOP, 0.9))
    tower["shapes"] += [box((0.6, 0.5, 1.6), (0, TOP / 2 - 0.27, 1.15), DARK),
                        box((3, 0.4, 3), (0, 0.2 - TOP / 2, 0), STONE)]
    cheeks = [box((0.24, 1.05, 0.06), (0, 0.57, z), SHIRTS[1]) for z in (-0.3, 0.3)]
    return [
        tower,
        jib(),
        {"name": "slew_pinion", "position": [0, TOP + 0.1, RING_RADIUS + PINION_RADIUS], "mass": 20,
         "shapes": cog(PINION_RADIUS, SHIRTS[0])},
        {"name": "trolley", "position": [TROLLEY_X, RAIL - 0.6, 0], "mass": 80,
         "shapes": [box((0.9, 0.2, 0.66), (0, 0, 0), SHIRTS[1]), *cheeks]},
        {"name": "trolley_pinion", "position": [TROLLEY_X, RAIL + 0.06 + TROLLEY_RADIUS, -0.1], "mass": 10,
         "rotation": {"axis": [1, 0, 0], "angle": math.pi / 2}, "shapes": cog(TROLLEY_RADIUS, SHIRTS[0], 0.1, 0.5)},
        {"name": "hook", "position": [TROLLEY_X, HOOK_Y, 0], "mass": 10, "angular_drag": 1,
         "shapes": [box((0.3, 0.4, 0.16), (0, 0, 0), SHIRTS[0])]},
        {"name": "ball", "color": DARK, "position": [TROLLEY_X, BALL_RADIUS, 0], "mass": 1500, "drag": 0.1,
         "shapes": [{"type": "sphere", "radius": BALL_RADIUS},
                    {"type": "capsule", "radius": 0.05, "height": 0.5, "offset": [0, 0.75, 0]}]},
    ]


def wall() -> list[Json]:
    places = [(4.6 + 0.81 * (i + row % 2 / 2), 0.25 + 0.5 * row, -3) for row in range(6) for i in range(4 - row % 2)]
    return [{"name": f"brick{i}", "color": BRICKS[i % 3], "position": place, "mass": 40,
             "shapes": [{"type": "box", "size": [0.8, 0.5, 0.4]}]} for i, place in enumerate(places)]


def joints() -> list[Json]:
    sheave = [TROLLEY_X, RAIL - 0.7, 0]
    return [
        {"name": "slew", "type": "hinge", "a": "tower", "b": "jib", "anchor": [0, TOP, 0], "axis": [0, 1, 0]},
        {"name": "slew_motor", "type": "hinge", "a": "tower", "b": "slew_pinion", "axis": [0, 1, 0],
         "anchor": [0, TOP + 0.1, RING_RADIUS + PINION_RADIUS], "motor": {"speed": 0, "max_torque": 6000}},
        {"type": "gear", "joints": ["slew_motor", "slew"], "ratio": -PINION_RADIUS / RING_RADIUS},
        {"name": "rail", "type": "slider", "a": "jib", "b": "trolley", "anchor": [TROLLEY_X, RAIL - 0.2, 0],
         "direction": [1, 0, 0], "limits": [-1.5, 4]},
        {"name": "trolley_motor", "type": "hinge", "a": "trolley", "b": "trolley_pinion",
         "anchor": [TROLLEY_X, RAIL + 0.06 + TROLLEY_RADIUS, 0], "motor": {"speed": 0, "max_torque": 1500}},
        {"type": "gear", "joints": ["trolley_motor", "rail"], "ratio": -TROLLEY_RADIUS},
        {"name": "hoist", "type": "pulley", "a": "trolley", "b": "hook", "carrier": "trolley", "anchor": sheave,
         "anchor_b": [TROLLEY_X, HOOK_Y + 0.2, 0], "pulley_a": sheave, "pulley_b": sheave, "ratio": 2,
         "winch_force": 12000, "collide_connected": True},
        {"name": "shackle", "type": "ball", "a": "hook", "b": "ball", "anchor": [TROLLEY_X, HOOK_Y - 0.2, 0]},
    ]


def run_motor(joint: str, speed: float, torque: float, start: int, end: int) -> list[Json]:
    return [{"step": step, "do": "set_joint", "joint": joint, "motor": {"speed": value, "max_torque": torque}}
            for step, value in ((start, speed), (end, 0))]


def write_crane() -> None:
    actions = [{"step": step, "do": "set_pulley", "joint": "hoist", "winch_speed": speed}
               for step, speed in ((30, -1.5), (110, 0))]
    actions += run_motor("trolley_motor", -3.125, 1500, 120, 300) + run_motor("slew_motor", -1.4, 6000, 330, 510)
    view = {
        "title": "Crane",
        "description": "A gear slews the jib, a rack moves the trolley, and a block and tackle lifts the ball.",
        "demo": "crane",
        "camera": {"eye": [6.5, 10.5, 10], "target": [2, 4.6, 0]},
    }
    comment = """A tower crane. Its winch lifts a ball of 1.5 t by 0.9 m on two falls of rope, a rack and pinion runs
the trolley out by 3 m, and a gear slews the ball through a wall. In the viewer you work it yourself.
See with:  eider view scenes/crane.json"""
    lists = {"bodies": [ground(), *crane(), *wall()], "joints": joints(), "actions": actions}
    write("crane.json", comment, view, lists, "make_crane.py")


if __name__ == "__main__":
    write_crane()
