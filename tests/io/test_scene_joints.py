"""Joints in scene files, and the shipped scenes that show them."""

import math
import unittest

from command import ROOT, Json, last_frame, report, run


def hung(dimensions: int, joint: Json, *actions: Json) -> Json:
    """A ball of 2 kg, 1 m below a joint to the world."""
    zeros = [0] * (dimensions - 2)
    bob = {"name": "bob", "position": [0, -1, *zeros], "mass": 2, "angular_drag": 0}
    return {
        "dimensions": dimensions,
        "gravity": [0, -10, *zeros],
        "bodies": [bob | {"shapes": [{"type": "sphere", "radius": 0.1}]}],
        "joints": [{"name": "j", "b": "bob", "anchor": [0, 0, *zeros]} | joint],
        "actions": list(actions),
    }


def shipped(name: str, *options: str) -> Json:
    return report((ROOT / "scenes" / name).read_bytes(), *options)


def turned(q: list[float], v: tuple[float, float, float]) -> list[float]:
    def cross(a: list[float], b: list[float]) -> list[float]:
        return [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]

    inner = [c + q[3] * x for c, x in zip(cross(q[:3], list(v)), v)]
    return [x + 2 * c for x, c in zip(v, cross(q[:3], inner))]


class Keys(unittest.TestCase):
    def ends_at(self, scene: Json, x: float, y: float) -> None:
        position = last_frame(report(scene, "--steps", "180"))["bob"]["position"]
        self.assertLess(math.dist(position[:2], (x, y)), 0.005, (scene["joints"], position))

    def test_each_type_puts_the_bob_where_it_should(self) -> None:
        for n in (2, 3):
            end = {"anchor_b": [0, -1, 0][:n]}
            spring = {"stiffness": 100, "damping": 30}
            cases: list[tuple[Json, float, float]] = [
                ({"type": "fixed", "frame_a": {"position": [3, 0, 0][:n]}}, 3, 0),
                ({"type": "distance", **end}, 0, -1),
                ({"type": "distance", "length": 0.5, **end}, 0, -0.5),
                ({"type": "rope", "length": 2, **end}, 0, -2),
                ({"type": "spring", **spring, **end}, 0, -1.2),
                ({"type": "spring", "length": 2, "limits": [None, 2.1], **spring, **end}, 0, -2.1),
                ({"type": "slider", "direction": [3, -4, 0][:n], "limits": [-1, 1]}, 0.6, -1.8),
                ({"type": "slider", "limits": {"min": -1, **spring}}, 0, -2.2),
                ({"type": "slider", "spring": {**spring, "target": 1, "mode": "acceleration"}}, 0, -0.1),
                ({"type": "hinge", "limits": [0, 1.5 * math.pi], "motor": {"speed": 3, "max_torque": 99}}, -1, 0),
                ({"type": "wheel", "axes": {"travel": {"spring": spring}}}, 0, -1.2),
                ({"type": "configurable", "axes": {"y": {"limits": [-2, 0]}}}, 0, -3),
            ]
            for joint, x, y in cases:
                self.ends_at(hung(n, joint), x, y)

    def test_an_action_changes_a_motor_and_takes_a_limit_away(self) -> None:
        for n in (2, 3):
            lift = {"step": 61, "do": "set_joint", "joint": "j", "motor": {"speed": 1, "max_force": 1e6}}
            free = {"step": 121, "do": "set_joint", "joint": "j", "axis": "travel", "limits": None}
            self.ends_at(hung(n, {"type": "slider", "limits": [0, 0.5]}, lift, free), 0, 0.5)

    def test_drives_and_friction_put_the_bob_where_they_should(self) -> None:
        for n in (2, 3):
            stiff = {"frequency": 40, "damping_ratio": 1}
            level = {"rotation": math.pi / 2 if n == 2 else {"axis": [0, 0, 1], "angle": math.pi / 2}, **stiff}
            across = {"axis": [1, 0, 0]} if n == 3 else {}
            soft = {"position": [1, 0, 0][:n], "stiffness": 100, "damping": 30}
            self.ends_at(hung(n, {"type": "ball", "pose": level, **across}), 1, 0)
            self.ends_at(hung(n, {"type": "hinge", "rotation_drive": level}), 1, 0)
            self.ends_at(hung(n, {"type": "fixed", "position_drive": soft}), 1, -1.2)
            self.ends_at(hung(n, {"type": "slider", "friction": {"max_force": 21}}), 0, -1)

    def test_an_elliptical_cone_stops_a_swing_at_its_second_angle(self) -> None:
        cone = {"swing_y": {"limits": {"max": 1.2, "second_max": 0.5}}}
        scene = hung(3, {"type": "ball", "axes": cone}) | {"gravity": [0, 0, 10]}
        self.ends_at(scene, 0, -math.cos(0.5))

    def test_actions_change_drives_and_frames(self) -> None:
        for n in (2, 3):
            change = {"step": 10, "do": "set_joint", "joint": "j"}
            stiff = {"frequency": 40, "damping_ratio": 1}
            turn = {"rotation": -math.pi / 2 if n == 2 else {"axis": [0, 0, 1], "angle": -math.pi / 2}, **stiff}
            moved = {"anchor": [1, 0, 0][:n], "frame_a": {"position": [0, 2, 0][:n]}}
            self.ends_at(hung(n, {"type": "ball"}, change | {"pose": turn}), -1, 0)
            self.ends_at(hung(n, {"type": "fixed", "pose": turn}, change | {"pose": None}), 0, -1)
            self.ends_at(hung(n, {"type": "fixed"}, change | moved), 1, 1)
            self.ends_at(hung(n, {"type": "fixed"}, change | {"frame_b": {}}), 0, 0)

    def test_joints_that_break_or_go_with_a_body_are_reported(self) -> None:
        late = {"step": 9, "do": "set_joint", "joint": "j", "motor": None}
        destroy = {"step": 5, "do": "destroy", "body": "bob"}
        for scene, step, kind in (
            (hung(2, {"type": "hinge", "break_force": 19}, late), 1, "joint_break"),
            (hung(3, {"type": "fixed", "anchor": [1, -1, 0], "break_torque": 19}), 1, "joint_break"),
            (hung(3, {"type": "ball", "break_force": 21}, destroy), 5, "joint_lost"),
        ):
            events = report(scene, "--events", "--steps", "10")["events"]
            self.assertEqual(events, [{"step": step, "type": kind, "a": None, "b": "bob"}])
            self.assertIn(f"{kind}, the world and bob", run(scene, "--events", "--steps", "10").stdout)

    def test_mistakes_are_named(self) -> None:
        change = {"step": 1, "do": "set_joint", "joint": "j"}
        for scene, cause in (
            (hung(3, {"type": "hinge", "limits": [1, -1]}), "limits: the low limit, 1, is above the high one, -1"),
            (hung(3, {"type": "hinge", "limits": [1]}), "limits: must be [low, high]"),
            (hung(3, {"type": "hinge", "motor": {"speed": 1}}), 'motor: needs the key "max_force" or "max_torque"'),
            (hung(3, {"type": "hinge", "break_force": 0}), "break_force: must be positive"),
            (hung(3, {"type": "hinge", "axes": {"swing": {"limits": [0, 1]}}}), "hinge joint does not leave free"),
            (hung(3, {"type": "ball", "axes": {"swng": {}}}), 'did you mean "swing"'),
            (hung(2, {"type": "wheel", "axes": {"steering": {"limits": [0, 1]}}}), "only 3D has"),
            (hung(3, {"type": "spring"}), 'needs the key "stiffness"'),
            (hung(3, {"type": "slider", "direction": [0, 0, 0]}), "direction: must not be zero"),
            (hung(3, {"type": "hinge", "axis": [0, 1, 0], "frame_b": {}}), 'axis: does not apply with "frame_a"'),
            (hung(3, {"type": "hinge"}, change), 'needs the key "limits", "motor" or "spring"'),
            (hung(3, {"type": "hinge"}, change | {"joint": "k", "motor": None}), 'no joint is named "k"'),
            (hung(3, {"type": "fixed"}, change | {"motor": None}), "fixed joint does not leave free"),
            (hung(3, {"type": "ball", "pose": {}, "rotation_drive": {}}), 'either "pose" or "rotation_drive"'),
            (hung(3, {"type": "ball", "pose": {"frequency": 1, "damping": 1}}), "pose: has both a frequency"),
            (hung(3, {"type": "slider"}, change | {"pose": {"frequency": 1}}), "pose: acts on a rotation"),
            (hung(2, {"type": "hinge", "friction": {"max_force": 1}}), "friction: acts on a translation"),
            (hung(3, {"type": "ball"}, change | {"limits": {"max": 1, "second_max": 1}}), "only to a swing axis"),
            (hung(2, {"type": "ball"}, change | {"frame_b": {}, "anchor": [0, 0]}), "an end that is the world"),
        ):
            done = run(scene)
            self.assertEqual(done.returncode, 2, cause)
            self.assertIn(cause, done.stderr)


class ShippedScenes(unittest.TestCase):
    def test_the_ragdolls_fall_in_one_piece_with_their_necks_unbroken_and_come_to_rest(self) -> None:
        frames = shipped("ragdolls.json", "--steps", "600", "--every", "10")["frames"]
        for doll in range(5):
            for bodies in (frame["bodies"] for frame in frames):
                head, chest = bodies[f"head{doll}"], bodies[f"chest{doll}"]
                ups = [turned(part["rotation"], (0, 1, 0)) for part in (head, chest)]
                self.assertGreater(sum(a * b for a, b in zip(*ups)), math.cos(0.75))
                self.assertLess(math.dist(head["position"], chest["position"]), 0.38)
            self.assertLess(frames[-1]["bodies"][f"head{doll}"]["position"][1], 2)
            self.assertTrue(frames[-1]["bodies"][f"head{doll}"]["asleep"])

    def test_the_car_drives_turns_left_and_stops_on_its_wheels(self) -> None:
        cars = [frame["bodies"]["car"] for frame in shipped("car.json", "--steps", "780", "--every", "30")["frames"]]
        self.assertAlmostEqual(math.hypot(*cars[8]["velocity"]), 20 * 0.4, delta=0.1)
        self.assertGreater(max(car["position"][1] for car in cars), 0.9)
        self.assertGreater(cars[13]["angular_velocity"][1], 0.4)
        self.assertTrue(cars[-1]["asleep"])
        self.assertAlmostEqual(cars[-1]["position"][1], 0.75 - 200 * 9.81 / 25000, delta=0.005)

    def test_the_bridge_bears_the_crate_and_not_the_boulder(self) -> None:
        result = shipped("rope-bridge.json", "--steps", "510", "--every", "170", "--events")
        breaks = [event["step"] for event in result["events"] if event["type"] == "joint_break"]
        self.assertGreater(min(breaks), 180)
        self.assertGreater(result["frames"][0]["bodies"]["crate"]["position"][1], 3.3)
        self.assertLess(last_frame(result)["boulder"]["position"][1], 1)
