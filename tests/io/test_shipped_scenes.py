"""The scenes that come with Eider, and the one in the manual, do what they say."""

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

    def test_the_manuals_scene_runs(self) -> None:
        text = re.findall(r"```jsonc\n(.*?)```", (ROOT / "docs/scenes.md").read_text("utf-8"), re.DOTALL)[0]
        self.assertIn("bob", last_frame(report(text)))
