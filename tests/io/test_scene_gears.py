"""Gears and pulleys in scene files, and the crane."""

import math
import unittest
from pathlib import Path

from command import ROOT, Json, converted, last_frame, report, run, scene_file


def lift(dimensions: int, *actions: Json, **changes: Json) -> Json:
    """A rack of 3 kg on a pinion that adds 4 kg to its inertia, roped to a weight of 1 kg. The gear comes first."""
    def at(x: float, y: float) -> list[float]:
        return [x, y, 0][:dimensions]

    ball = {"angular_drag": 0, "shapes": [{"type": "sphere", "radius": 0.1}]}
    joints: dict[str, Json] = {
        "teeth": {"type": "gear", "joints": ["axle", "rail"], "ratio": 0.5},
        "axle": {"type": "hinge", "b": "pinion", "anchor": at(0, 0)},
        "rail": {"type": "slider", "b": "rack", "anchor": at(1, 0)},
        "rope": {"type": "pulley", "a": "rack", "b": "weight", "anchor": at(1, 0), "anchor_b": at(2, 0),
                 "pulley_a": at(1, 9), "pulley_b": at(2, 9)},
    }
    return {
        "dimensions": dimensions,
        "gravity": at(0, -10),
        "bodies": [{"name": "pinion", "mass": 1, "inertia": [1, 1, 1] if dimensions == 3 else 1} | ball,
                   {"name": "rack", "position": at(1, 0), "mass": 3} | ball,
                   {"name": "weight", "position": at(2, 0), "mass": 1} | ball],
        "joints": [{"name": name} | joint | changes.get(name, {}) for name, joint in joints.items()],
        "actions": list(actions),
    }


def rises(scene: Json, steps: int) -> list[float]:
    bodies = last_frame(report(scene, "--steps", str(steps)))
    return [round(bodies[name]["velocity"][1], 3) for name in ("rack", "weight")]


class Gears(unittest.TestCase):
    def test_a_rack_falls_against_its_pinion_and_its_counterweight(self) -> None:
        for dimensions in (2, 3):
            self.assertEqual(rises(lift(dimensions), 60), [-2.5, 2.5])

    def test_actions_change_a_ratio_a_length_and_a_winch(self) -> None:
        self.assertEqual(rises(lift(2, {"step": 1, "do": "set_gear", "joint": "teeth", "ratio": 1}), 60), [-4, 4])
        slacken = {"step": 1, "do": "set_pulley", "joint": "rope", "length": 100}
        self.assertEqual(rises(lift(2, slacken), 42), [-3, -7])
        winch = {"step": 1, "do": "set_pulley", "joint": "rope", "winch_speed": -1}
        braked = {"motor": {"speed": 0, "max_torque": 100}}
        self.assertEqual(rises(lift(2, winch, axle=braked), 30), [0, 1])
        self.assertEqual(rises(lift(2, winch, axle=braked, rope={"winch_force": 4}), 30), [0, -3])
        unbounded = winch | {"winch_force": None}
        self.assertEqual(rises(lift(2, unbounded, axle=braked, rope={"winch_force": 4}), 30), [0, 1])

    def test_a_written_scene_goes_on_as_it_would_have(self) -> None:
        for dimensions in (2, 3):
            scene = lift(dimensions, rope={"winch_speed": -0.5, "ratio": 2})
            with scene_file(scene) as path:
                halfway = converted(Path(path), "--steps", "30")
            self.assertEqual(rises(halfway, 30), rises(scene, 60))

    def test_a_gear_is_lost_with_its_joint(self) -> None:
        events = report(lift(3, axle={"break_force": 1}), "--steps", "1", "--events")["events"]
        self.assertEqual([(event["type"], event["b"]) for event in events],
                         [("joint_break", "pinion"), ("joint_lost", "rack")])

    def test_mistakes_are_named(self) -> None:
        mistakes = [
            (lift(2, teeth={"ratio": 0}), "ratio is zero"),
            (lift(2, teeth={"joints": ["axle", "axle"]}), "the same joint"),
            (lift(2, teeth={"joints": ["axle", "rope"]}), "is a pulley joint, but a gear needs a hinge or a slider"),
            (lift(2, teeth={"joints": ["teeth", "axle"]}), "names a gear"),
            (lift(2, teeth={"joints": ["axle", "rial"]}), 'did you mean "rail"'),
            (lift(2, teeth={"joints": ["axle"]}), "two joints"),
            (lift(2, teeth={"a": "rack"}), 'unknown key "a"'),
            (lift(2, rope={"a": "weight"}), "two different bodies"),
            (lift(2, rope={"limits": [0, 1]}), 'unknown key "limits"'),
            (lift(2, {"step": 1, "do": "set_gear", "joint": "axle", "ratio": 2}), "is a hinge joint"),
            (lift(2, {"step": 1, "do": "set_gear", "joint": "teeth", "ratio": 0}), "must not be zero"),
            (lift(2, {"step": 1, "do": "set_pulley", "joint": "rope"}), "needs the key"),
        ]
        for scene, words in mistakes:
            done = run(scene)
            self.assertNotEqual(done.returncode, 0, words)
            self.assertIn(words, done.stderr)

    def test_a_rope_has_no_drive_to_take_away(self) -> None:
        for key in ("pose", "rotation_drive", "position_drive", "friction"):
            self.assertEqual(run(lift(2, {"step": 1, "do": "set_joint", "joint": "rope", key: None})).stderr, "")

    def test_the_crane_lifts_its_ball_runs_it_out_and_slews_it_through_the_wall(self) -> None:
        frames = report((ROOT / "scenes/crane.json").read_bytes(), "--steps", "600", "--every", "120")["frames"]
        lifted, last = frames[1]["bodies"], frames[-1]["bodies"]
        # The winch slips by v^2 / 2a as it starts the ball, and again as it catches it.
        slip = 0.75 ** 2 / (2 * (2 * 12000 / 1510 - 9.81))
        x, y, z = lifted["trolley"]["position"]
        hanging = math.dist((x, y - 0.1, z), lifted["ball"]["position"])
        self.assertAlmostEqual(7.2 - hanging, 0.6 + 1 - 2 * slip, delta=0.03)
        x, _, z = last["trolley"]["position"]
        self.assertAlmostEqual(math.hypot(x, z), 3.5 + 3, delta=0.1)
        self.assertAlmostEqual(math.atan2(-z, x), 1.4 / 4 * 3, delta=0.1)
        fallen = [name for name in last if last[name]["position"][1] < lifted[name]["position"][1] - 0.4]
        self.assertGreater(len(fallen), 5)
