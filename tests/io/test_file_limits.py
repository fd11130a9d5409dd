"""The limits on files in docs/limits.md, and what a large scene must not cost."""

import os
import unittest

from command import Json, eider, last_frame, report, run, scene_file

GIB = 2**30


def nested(depth: int) -> str:
    """A glTF file may have any extras, and has this many levels with its own."""
    return '{"asset": {"version": "2.0"}, "extras": ' + "[" * (depth - 1) + "0" + "]" * (depth - 1) + "}"


def raft(count: int) -> Json:
    """Cubes of 1,000 kg along x, on a body that is struck at its middle."""
    shapes = [{"type": "box", "size": [1, 1], "offset": [i, 0]} for i in range(count)]
    return {
        "dimensions": 2,
        "gravity": [0, 0],
        "bodies": [{"name": "raft", "shapes": shapes, "velocity": [3, 0]}],
        "actions": [{"step": 1, "do": "force", "body": "raft", "force": [0, 2000 * count], "mode": "impulse"}],
    }


class FileLimits(unittest.TestCase):
    def assert_refused(self, path: str, cause: str) -> None:
        done = eider("check", path)
        self.assertEqual(done.returncode, 2)
        self.assertIn(cause, done.stdout + done.stderr)

    def test_a_file_that_is_too_large(self) -> None:
        for name in ("scene.json", "model.glb", "model.obj", "model.stl"):
            with self.subTest(name), scene_file("", name) as path:
                os.truncate(path, GIB + 1)
                self.assert_refused(path, "is larger than 1 GiB")

    def test_a_named_file_that_is_too_large(self) -> None:
        scene = {"dimensions": 3, "bodies": [{"shapes": [{"type": "mesh", "file": "large.obj"}]}]}
        with scene_file(scene) as path:
            with open(os.path.join(os.path.dirname(path), "large.obj"), "wb") as model:
                model.truncate(GIB + 1)
            self.assert_refused(path, "may have 1 GiB in all")

    def test_nesting(self) -> None:
        self.assertNotIn("nesting", run(nested(64)).stderr)
        with scene_file(nested(65)) as path:
            self.assert_refused(path, "nesting too deep: lists and objects may have 64 levels")

    def test_nodes(self) -> None:
        with scene_file('{"asset": {"version": "2.0"}, "nodes": [' + "0," * 2**20 + "0]}", "model.gltf") as path:
            self.assert_refused(path, "at most 1048576")

    def test_a_body_of_many_shapes_is_dynamic_and_has_their_mass(self) -> None:
        for count in (10, 20_000):
            velocity = last_frame(report(raft(count), "--steps", "1"))["raft"]["velocity"]
            self.assertAlmostEqual(velocity[0], 3, places=5)
            self.assertAlmostEqual(velocity[1], 2, places=2)

    def test_it_still_cannot_have_a_plane(self) -> None:
        scene = raft(300)
        scene["bodies"][0]["shapes"].append({"type": "plane"})
        with scene_file(scene) as path:
            self.assert_refused(path, "plane")
