"""The scenes with water that come with Eider do what they say."""

import json
import math
import re
import subprocess
import sys
import unittest
from collections import Counter
from pathlib import Path
from statistics import mean

from command import ROOT, Json, last_frame, report, scene_file

Vec = list[float]


def without_comments(text: str) -> Json:
    return dict(json.loads(re.sub(r"//.*", "", text)))


def shipped(name: str) -> Json:
    return without_comments((ROOT / f"scenes/{name}.json").read_text("utf-8"))


def cross(a: Vec, b: Vec) -> Vec:
    return [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]


def in_frame_of(body: Json, point: Vec) -> Vec:
    *axis, w = body["rotation"]
    offset = [p - q for p, q in zip(point, body["position"])]
    once = cross(axis, offset)
    return [v - 2 * w * a + 2 * b for v, a, b in zip(offset, once, cross(axis, once))]


def lean(body: Json) -> float:
    """Degrees between its y and the world's."""
    x, _, z, _ = body["rotation"]
    return math.degrees(2 * math.asin(min(1, math.hypot(x, z))))


def track(result: Json, name: str, after: int = 0) -> list[Json]:
    return [frame["bodies"][name] for frame in result["frames"] if frame["step"] > after]


def wetted(result: Json) -> set[str]:
    return {event["a"] for event in result["events"] if event["type"] == "water_enter"}


def pond_height(position: Vec, time: float) -> float:
    """At a strength of 1 and a rate of 2. Where x - z is near pi, the waves all but cancel."""
    return 0.05 / 4 * sum(math.sin(along + rate * time) for along in position[::2] for rate in (2, -1))


class DuckPond(unittest.TestCase):
    def test_every_duck_ends_up_upright_and_rides_the_waves(self) -> None:
        result = report(shipped("duck-pond"), "--steps", "1500", "--every", "10")
        ducks = set(last_frame(result)) - {"pool"}
        self.assertEqual(len(ducks), 6)
        times = [frame["step"] / 60 for frame in result["frames"] if frame["step"] > 600]
        for name in ducks:
            with self.subTest(name):
                states = track(result, name, after=600)
                heights = [pond_height(state["position"], time) for state, time in zip(states, times)]
                drafts = [height - state["position"][1] for state, height in zip(states, heights)]
                self.assertLess(max(map(lean, states)), 10)
                self.assertTrue(0.04 < mean(drafts) < 0.1, mean(drafts))
                self.assertLess(max(drafts) - min(drafts), 0.2 * (max(heights) - min(heights)))

    def check_duck(self, mesh: Json) -> None:
        triangles = mesh["triangles"]
        edges = Counter((triangle[i - 1], triangle[i]) for triangle in triangles for i in range(3))
        self.assertTrue(all(count == 1 and edges[b, a] == 1 for (a, b), count in edges.items()), "it is not closed")
        self.assertEqual((len(triangles), len(mesh["vertices"])), (1000, 502))
        corners = [[mesh["vertices"][index] for index in triangle] for triangle in triangles]
        volume = sum(p * q for a, b, c in corners for p, q in zip(a, cross(b, c))) / 6
        self.assertAlmostEqual(volume, 0.02, delta=0.001)

    def test_the_duck_is_closed_and_faces_outwards(self) -> None:
        self.check_duck(shipped("duck-pond")["meshes"]["duck"])

    def test_the_script_rewrites_the_meshes_alone(self) -> None:
        with scene_file('{\n  "dimensions": 3,\n  "meshes": {\n  },\n  "sleep": false\n}') as path:
            subprocess.run([sys.executable, str(ROOT / "scripts/make_duck.py"), path, "0.03"], check=True)
            scene = without_comments(Path(path).read_text("utf-8"))
        self.check_duck(scene.pop("meshes")["duck"])
        self.assertEqual(scene, {"dimensions": 3, "sleep": False})


class Boat(unittest.TestCase):
    def test_it_rides_the_waves_and_keeps_its_cargo_aboard_and_dry(self) -> None:
        result = report(shipped("boat"), "--steps", "3600", "--every", "20", "--events")
        boat = track(result, "boat")
        heights = [state["position"][1] for state in boat]
        self.assertEqual(wetted(result), {"boat"})
        self.assertGreater(max(heights) - min(heights), 0.3)
        self.assertTrue(2 < max(map(lean, boat)) < 20, max(map(lean, boat)))
        for name in ("crate", "chest", "barrel"):
            places = [in_frame_of(hull, cargo["position"]) for hull, cargo in zip(boat, track(result, name))]
            self.assertLess(max(math.dist(place, places[0]) for place in places), 0.1, name)

    def test_without_its_float_mesh_it_sinks(self) -> None:
        scene = shipped("boat")
        del scene["bodies"][0]["floats"]
        self.assertLess(last_frame(report(scene, "--steps", "1800"))["boat"]["position"][1], -3)


class River(unittest.TestCase):
    def test_it_carries_off_all_but_the_stone(self) -> None:
        result = report(shipped("river"), "--steps", "2400", "--every", "10", "--events")
        afloat = {"pine log", "oak log", "empty crate", "full crate", "raft"}
        self.assertEqual(wetted(result), afloat | {"stone"})
        for name in afloat | {"parcel"}:
            with self.subTest(name):
                states = track(result, name, after=1200)
                self.assertAlmostEqual(mean(state["velocity"][0] for state in states), 1.5, delta=0.25)
                self.assertGreater(min(state["position"][1] for state in states), -0.4)
        stone = track(result, "stone", after=1200)
        self.assertLess(stone[0]["position"][1], -2.7)
        self.assertLess(math.dist(stone[0]["position"], stone[-1]["position"]), 0.01)
