"""Ragdolls in scene files, their actions, and the shipped walkers."""

import math
import unittest
from pathlib import Path

from command import ROOT, Json, converted, last_frame, read_scene, report, run, scene_file

BALL = {"type": "circle", "radius": 0.1}
ARM = [{"name": "tip", "parent": "base", "position": [1, 0], "mass": 1, "shape": BALL},
       {"name": "base", "mass": 1, "shape": BALL}]


def arm(*actions: Json, bones: list[Json] = ARM) -> Json:
    """A base, and a tip 1 m from it."""
    return {"dimensions": 2, "ragdolls": [{"name": "arm", "position": [0, 5], "bones": bones}],
            "actions": [{"step": 1, "ragdoll": "arm"} | action for action in actions]}


def rewritten(scene: Json, steps: int) -> Json:
    with scene_file(scene) as path:
        return converted(Path(path), "--steps", str(steps))


# Each second, the base goes 1 m along its x and turns left by a right angle.
SQUARE = {"do": "animate", "mode": "follow", "loop": True,
          "keyframes": [{"time": 0}, {"time": 1, "position": [1, 5], "rotation": math.pi / 2}]}


class Ragdolls(unittest.TestCase):
    def ends_at(self, scene: Json, steps: int, body: str, x: float, y: float, within: float = 1e-4) -> None:
        position = last_frame(report(scene, "--steps", str(steps)))[body]["position"]
        self.assertLess(math.dist(position, (x, y)), within, position)

    def test_a_ragdoll_falls_until_it_is_driven(self) -> None:
        self.ends_at(arm(), 60, "arm.tip", 1, 5 - 9.81 / 2, 0.03)
        self.ends_at(arm({"do": "pose", "pose": {"base": math.pi / 2}}), 120, "arm.tip", 0, 6, 0.02)
        self.ends_at(arm({"do": "pose", "strengths": {"base": 0}}), 60, "arm.tip", 1, 5 - 9.81 / 2, 0.03)

    def test_a_pose_takes_its_time_and_going_limp_keeps_the_velocity(self) -> None:
        scene = arm({"do": "pose", "mode": "follow", "position": [4, 5], "time": 2}, {"step": 61, "do": "go_limp"})
        self.ends_at(scene, 60, "arm.base", 2, 5)
        self.ends_at(scene, 120, "arm.base", 4, 5 - 9.81 / 2, 0.03)

    def test_each_loop_starts_where_the_last_ended(self) -> None:
        self.ends_at(arm(SQUARE), 90, "arm.base", 1, 5.5)
        self.ends_at(arm(SQUARE), 180, "arm.tip", 0, 5)
        self.ends_at(arm(SQUARE | {"loop": False}), 180, "arm.tip", 1, 6)
        self.ends_at(arm(SQUARE | {"elapsed": 4001}), 30, "arm.base", 1, 5.5, 0.01)

    def test_a_written_scene_goes_on_as_the_first_would(self) -> None:
        self.ends_at(rewritten(arm(SQUARE), 70), 110, "arm.tip", 0, 5)
        moving = arm({"do": "pose", "position": [2, 5], "pose": {"base": 1}, "time": 1, "strengths": {"tip": 3}})
        written = rewritten(moving, 30)
        self.assertEqual(written["actions"][0]["strengths"], {"tip": 3})
        self.assertEqual([joint["name"] for joint in written["joints"]], ["arm.tip"])
        self.ends_at(written, 60, "arm.tip", 2 + math.cos(1), 5 + math.sin(1), 0.03)

    def test_a_lost_bone_is_written_as_such(self) -> None:
        scene = arm({"do": "pose"})
        scene["actions"].append({"step": 2, "do": "destroy", "body": "arm.tip"})
        written = rewritten(scene, 5)
        self.assertEqual([bone["body"] for bone in written["ragdolls"][0]["bones"]], [None, "arm.base"])
        self.ends_at(written, 60, "arm.base", 0, 5, 0.01)

    def test_mistakes_are_named(self) -> None:
        tip, base = ARM
        for scene, words in [
            (arm(bones=[tip, base | {"parent": "tip"}]), "makes a loop"),
            (arm(bones=[tip | {"parent": "bass"}, base]), 'did you mean "base"'),
            (arm(bones=[base, base]), "already the name of bones[0]"),
            (arm(bones=[base | {"name": str(i)} for i in range(65)]), "at most 64 bones"),
            (arm(bones=[base | {"shape": {"type": "plane"}}]), "convex shape"),
            (arm(bones=[base | {"body": None}]), "bones[0].mass: does not apply"),
            (arm(bones=[base, tip | {"min_angle": 1, "max_angle": 0}]), "above its max_angle"),
            (arm({"do": "pose", "pose": {"top": 1}}), "pose.top"),
            (arm({"do": "pose", "mode": "follow", "strength": 1}), 'only with the mode "drive"'),
            (arm(SQUARE | {"keyframes": [{"time": 0}, {"time": 0}]}), "must be later"),
            (arm({"do": "go_limp", "ragdoll": "leg"}), "leg"),
            (arm({"do": "destroy_ragdoll"}, {"do": "go_limp"}), 'the ragdoll "arm" has been destroyed'),
        ]:
            with self.subTest(words):
                self.assertIn(words, run(scene).stderr)

    def test_the_walkers_are_hit_and_walk_on(self) -> None:
        way = 0.62 * 1.75 * 7 / 1.1
        on_circle = (2.5 * math.sin(way / 2.5), 2.5 * math.cos(way / 2.5))
        for name, place in (("walker.json", on_circle), ("walker-2d.json", (way,))):
            result = report(read_scene(ROOT / "scenes" / name), "--steps", "420", "--events")
            pairs = [sorted((event["a"], event["b"])) for event in result["events"]]
            self.assertLessEqual({"ball 0", "ball 1", "ball 2"}, {a for a, b in pairs if b.startswith("walker.")})
            x, y, *z = last_frame(result)["walker.hips"]["position"]
            self.assertLess(math.dist((x, *z), place), 0.05)
            self.assertAlmostEqual(y, 0.91, delta=0.03)
