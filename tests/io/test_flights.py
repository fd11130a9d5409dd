"""The real boomerang of scenes/ and the manual's glider fly as the manual says."""

import json
import math
import re
import unittest

from command import ROOT, Json, report

HAND = (0, 1.7, 0)

# A centre this high keeps the arms clear of the floor.
CLEAR = 0.3


def boomerang_scene(**keys: object) -> Json:
    text = (ROOT / "scenes/boomerang-flight.json").read_text("utf-8")
    return dict(json.loads(re.sub(r"//.*", "", text))) | keys


def scaled(key: str, factor: float) -> Json:
    scene = boomerang_scene()
    scene["bodies"][1][key] = [factor * part for part in scene["bodies"][1][key]]
    return scene


def path_above(height: float, scene: Json, name: str) -> list[list[float]]:
    frames = report(scene, "--steps", "1200", "--every", "1")["frames"]
    path = [frame["bodies"][name]["position"] for frame in frames]
    return path[: next(i for i, place in enumerate(path) if place[1] < height)]


def out_and_back(scene: Json) -> tuple[float, float]:
    """How far out it goes, and how near the hand it then comes while in the air."""
    path = path_above(CLEAR, scene, "boomerang")
    reach = [math.hypot(x, z) for x, _, z in path]
    return max(reach), min(math.dist(place, HAND) for place in path[reach.index(max(reach)):])


class Flights(unittest.TestCase):
    def test_the_boomerang_returns(self) -> None:
        out, back = out_and_back(boomerang_scene())
        self.assertGreater(out, 10)
        self.assertLess(back, 1)
        converged, _ = out_and_back(boomerang_scene(sub_steps=64))
        self.assertAlmostEqual(out, converged, delta=0.02 * converged)

    def test_it_returns_from_a_rough_throw_and_at_other_steps(self) -> None:
        keys = ("velocity", "angular_velocity")
        scenes = {f"{key} * {factor}": scaled(key, factor) for key in keys for factor in (0.97, 1.03)}
        scenes |= {f"{rate} Hz": boomerang_scene(time_step=1 / rate) for rate in (30, 120)}
        scenes |= {f"{count} sub-steps": boomerang_scene(sub_steps=count) for count in (8, 64)}
        for change, scene in scenes.items():
            with self.subTest(change):
                out, back = out_and_back(scene)
                self.assertGreater(out, 10)
                self.assertLess(back, 2)

    def test_with_no_spin_it_does_not(self) -> None:
        out, back = out_and_back(scaled("angular_velocity", 0))
        self.assertGreater(out, 5)
        self.assertGreater(back, 0.9 * out)

    def test_the_glider_glides(self) -> None:
        text = re.findall(r"```jsonc\n(.*?)```", (ROOT / "docs/wings.md").read_text("utf-8"), re.DOTALL)[0]
        scene = json.loads(text)
        x, _, z = path_above(0, scene, "glider")[-1]
        self.assertAlmostEqual(x, 15, delta=1)
        self.assertAlmostEqual(z, 0, delta=0.1)
        del scene["bodies"][0]["wings"]
        self.assertLess(path_above(0, scene, "glider")[-1][0], 2)
