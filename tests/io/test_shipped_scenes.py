"""The scenes that come with Eider, and the one in the manual, do what they say."""

import math
import re
import unittest

from command import ROOT, last_frame, report


class ShippedScenes(unittest.TestCase):
    def test_the_spheres_meet_while_nearer_than_the_sum_of_their_radii(self) -> None:
        events = report((ROOT / "scenes/spheres.json").read_bytes(), "--events")["events"]
        self.assertEqual([event["type"] for event in events], ["trigger_enter", "trigger_exit"])
        self.assertAlmostEqual(events[0]["step"], 60, delta=1)
        self.assertAlmostEqual(events[1]["step"], 150, delta=1)

    def test_the_letters_come_to_rest_on_the_floor(self) -> None:
        letters = last_frame(report((ROOT / "scenes/hello-world.json").read_bytes()))
        del letters["floor"]
        from_the_left = sorted(letters, key=lambda name: float(letters[name]["position"][0]))
        self.assertEqual("".join(name[0] for name in from_the_left), "HELLOWORLD")
        for name, letter in letters.items():
            self.assertTrue(letter["asleep"], name)
            self.assertAlmostEqual(letter["position"][1], 0, delta=0.02, msg=name)
            self.assertGreater(abs(letter["rotation"][3]), 0.99, name)

    def test_the_bowl_holds_its_balls_the_cups_nest_and_the_rings_hang(self) -> None:
        bodies = last_frame(report((ROOT / "scenes/bowls.json").read_bytes(), "--steps", "300"))
        places = {name: body["position"] for name, body in bodies.items()}
        for i in range(5):
            self.assertLess(math.dist(places[f"ball {i}"], places["bowl"]), 0.94 - 0.2 + 0.01)
            self.assertLess(places[f"ball {i}"][1], places["bowl"][1])
        for i in range(3):
            self.assertAlmostEqual(places[f"cup {i + 1}"][1] - places[f"cup {i}"][1], 0.17, delta=0.04)
            self.assertAlmostEqual(math.dist(places[f"ring {i + 1}"], places[f"ring {i}"]), 0.5, delta=0.04)

    def test_the_explosion_pushes_what_is_in_range(self) -> None:
        bodies = last_frame(report((ROOT / "scenes/explosion.json").read_bytes(), "--steps", "61"))
        fall = 9.81 / 60
        for name, offset in (("ball", 0), ("near", 0.75)):
            x, y = bodies[name]["velocity"]
            self.assertAlmostEqual(math.hypot(x, y + fall), 3 * (1 - offset / 2.5) / 0.5, delta=0.3, msg=name)
        self.assertLess(bodies["bench"]["velocity"][0], -1)
        self.assertTrue(bodies["far"]["asleep"])

    def test_the_boomerang_is_caught_twice_whatever_its_mass(self) -> None:
        text = (ROOT / "scenes/boomerang.json").read_text("utf-8")
        self.assertIn('"mass": 1,', text)
        for mass in (0.5, 1, 2):
            events = report(text.replace('"mass": 1,', f'"mass": {mass},'), "--events")["events"]
            ends = [event["type"] for event in events if (event["a"], event["b"]) == ("boomerang", "player")]
            self.assertEqual(ends, ["boomerang_turn", "boomerang_catch"] * 2, mass)

    def test_the_manuals_scene_runs(self) -> None:
        text = re.findall(r"```jsonc\n(.*?)```", (ROOT / "docs/scenes.md").read_text("utf-8"), re.DOTALL)[0]
        self.assertIn("bob", last_frame(report(text)))

    def test_the_manuals_raft_rides_at_the_depth_of_its_springs(self) -> None:
        text = re.findall(r"```jsonc\n(.*?)```", (ROOT / "docs/scenes.md").read_text("utf-8"), re.DOTALL)[1]
        heights = [frame["bodies"]["raft"]["position"][1] for frame in report(text, "--every", "1")["frames"]]
        self.assertAlmostEqual(sum(heights) / len(heights), 1 - 40 * 9.81 / 4000, delta=0.01)
