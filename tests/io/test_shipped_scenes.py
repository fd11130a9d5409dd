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
