"""A written scene says what the world was, and goes on as the world would have."""

import math
import os
import re
import resource
import signal
import stat
import subprocess
import tempfile
import unittest
from functools import cache
from pathlib import Path
from typing import Any

from command import EIDER, FORMATS, SCENES, Json, converted, eider, last_frame, read_scene, report, scene_file

# What the fixtures say in one way and the writer in another, or leaves out as a default.
RESPELT = {
    "every-key-2d.json": r"\.(water|meshes.*|actions\[1\]\.tiles.*)"
    r"|.*\.shapes\[([0234]\]\.(?!materials).*|5\]\.(tiles|legend).*)",
    "every-key-3d.json": r"\.(\$schema|water\[1\]\.waves|meshes.*|bodies\[1\]\.type|joints\[0\]\.a)"
    r"|.*\.(mesh|locks|freeze_rotation|anchor_b)"
    r"|\.bodies\[2\]\.shapes\[(0\]\.response|3\]\.rotation)|\.bodies\[[56]\]\.shapes\[1\].*"
    r"|\.joints\[.\]\.(axis|direction|axes\.(angle|y|angular_z|swing_z|travel\.spring\.mode))",
}

BALL = {"type": "circle", "radius": 0.5}
PAIR: Json = {"dimensions": 2, "bodies": [{"name": "a", "shapes": [BALL]}, {"name": "b", "position": [5, 0]}]}


def convert(scene: Json, steps: int) -> tuple[Json, str]:
    with scene_file(scene) as path:
        done = eider("convert", path, "-o", path, "--steps", str(steps))
        assert done.returncode == 0, done.stderr
        return read_scene(Path(path)), done.stderr


@cache
def frames_of(path: Path) -> list[Json]:
    """The bodies after steps 10, 20 and 25."""
    done = eider("run", str(path), "--json", "--steps", "25", "--every", "10")
    return [frame["bodies"] for frame in read_scene(done.stdout)["frames"]]


def differences(given: Any, written: Any, place: str = "") -> list[str]:
    """The places of what the first says and the second does not."""
    if isinstance(given, dict) and isinstance(written, dict):
        return [found for key in given for found in differences(given[key], written.get(key, ...), f"{place}.{key}")]
    if isinstance(given, list) and isinstance(written, list) and len(given) == len(written):
        return [found for i, pair in enumerate(zip(given, written)) for found in differences(*pair, f"{place}[{i}]")]
    return [] if given == written else [place]


class RoundTrips(unittest.TestCase):
    def assert_same_bodies(self, frame: Json, right: Json, metres: float, speed: float) -> None:
        self.assertEqual(list(frame), list(right))
        for name, body in frame.items():
            self.assertLessEqual(math.dist(body["position"], right[name]["position"]), metres, name)
            self.assertLessEqual(math.dist(body["velocity"], right[name]["velocity"]), speed, name)

    def test_every_shipped_scene_starts_the_same_and_is_written_the_same_again(self) -> None:
        for path in SCENES + FORMATS:
            with self.subTest(path.name):
                written = converted(path)
                right = frames_of(path)[0]
                self.assert_same_bodies(last_frame(report(written, "--steps", "10")), right, 1e-4, 1e-3)
                self.assertEqual(differences(written, convert(written, 0)[0]), [])

    def test_a_scene_that_is_written_part_way_goes_on(self) -> None:
        """Contacts and joints start cold, which is worth a centimetre to the rope bridge."""
        for path in SCENES + FORMATS:
            with self.subTest(path.name):
                frames = frames_of(path)
                written = converted(path, "--steps", "10")
                self.assert_same_bodies(last_frame(report(written, "--steps", "0")), frames[0], 1e-6, 0)
                self.assert_same_bodies(last_frame(report(written, "--steps", "15")), frames[-1], 0.02, 0.5)

    def test_what_a_fixture_says_is_written_back(self) -> None:
        for path in (path for path in FORMATS if path.name in RESPELT):
            with self.subTest(path.name):
                places = differences(read_scene(path), converted(path))
                self.assertEqual([place for place in places if not re.fullmatch(RESPELT[path.name], place)], [])

    def test_defaults_are_left_out_and_numbers_are_short(self) -> None:
        shape = {"type": "box", "size": [0.1, 1e-4], "offset": [1000.5, 0.3]}
        body: Json = {"name": '오리 "\\\n', "position": [0.1, 1234567.125], "rotation": 0.3, "drag": 1.5e-9}
        body["shapes"] = [shape]
        usual = {"angular_drag": 0.05, "velocity": [0, 0], "type": "dynamic"}
        written, _ = convert({"dimensions": 2, "sub_steps": 4, "bodies": [body | usual], "joints": []}, 0)
        self.assertEqual(written, {"version": 1, "dimensions": 2, "bodies": [body]})

    def test_a_mesh_is_written_once(self) -> None:
        shape = {"type": "mesh", "vertices": [[0, 0], [1, 0], [0, 1]]}
        written, _ = convert({"dimensions": 2, "bodies": [{"shapes": [shape]}, {"shapes": [shape, shape]}]}, 0)
        self.assertEqual(written["meshes"], {"body0": {"vertices": shape["vertices"]}})
        self.assertEqual(written["bodies"][1]["shapes"], [{"type": "mesh", "mesh": "body0"}] * 2)


class ActionsToCome(unittest.TestCase):
    def test_they_are_counted_from_the_step_that_is_next(self) -> None:
        push: Json = {"do": "force", "body": "a", "force": [1, 0]}
        given = [push | {"step": 5}, push | {"step": 2, "until": 6}, push | {"step": 3, "until": 9}, push | {"step": 8}]
        written, warnings = convert(PAIR | {"actions": given}, 5)
        self.assertEqual(written["actions"], [push | {"step": 1}, push | {"step": 1, "until": 4}, push | {"step": 3}])
        self.assertEqual(warnings, "")

    def test_those_that_cannot_be_played_are_reported(self) -> None:
        given = [{"step": 1, "do": "save"}, {"step": 1, "do": "destroy", "body": "b"}]
        given += [{"step": 8, "do": "restore"}, {"step": 9, "do": "wake", "body": "b"}]
        view = {"camera": {"target": [0, 0], "view_height": 1, "follow": "b"}}
        written, warnings = convert(PAIR | {"actions": given, "view": view}, 2)
        self.assertNotIn("actions", written)
        for cause in ('"restore" to come is left out', 'gone or has changed: "wake"', 'body is gone: "b"'):
            self.assertIn(cause, warnings)

    def test_a_joint_keeps_its_name_when_one_before_it_breaks(self) -> None:
        joints = [{"type": "hinge", "b": "a", "anchor": [0, 0], "break_force": 1}]
        joints.append({"type": "hinge", "b": "b", "anchor": [5, 0]})
        actions: list[Json] = [{"step": 9, "do": "set_joint", "joint": f"joint{i}", "limits": [0, 1]} for i in range(2)]
        written, _ = convert(PAIR | {"joints": joints, "actions": actions}, 3)
        self.assertEqual([joint["name"] for joint in written["joints"]], ["joint1"])
        self.assertEqual(written["actions"], [actions[1] | {"step": 6}])

    def test_a_wound_hinge_stops_where_it_would_have(self) -> None:
        winch = {"type": "hinge", "b": "b", "anchor": [5, 0], "limits": [0, 9]}
        motor = {"speed": 15, "max_torque": 1e4}
        written, warnings = convert(PAIR | {"joints": [winch | {"motor": motor}]}, 30)
        self.assertIn("whole turns", warnings)
        angle = last_frame(report(written, "--steps", "60"))["b"]["rotation"]
        self.assertAlmostEqual(angle, 9 - 2 * math.pi, delta=0.01)


class Files(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.old = Path(folder.name, "장면.json")
        self.old.write_text("old", encoding="utf-8")

    def test_a_failed_write_leaves_the_old_file_and_no_other(self) -> None:
        def fill_disk() -> None:
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        command = [EIDER, "convert", str(FORMATS[0]), "-o", str(self.old)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", preexec_fn=fill_disk, check=False)
        self.assertEqual(done.returncode, 1)
        self.assertIn("장면.json: cannot be written: ", done.stderr)
        self.assertEqual([path.read_text(encoding="utf-8") for path in self.old.parent.iterdir()], ["old"])

    def test_a_link_and_permissions_are_kept(self) -> None:
        link = self.old.with_name("link.json")
        link.symlink_to(self.old)
        self.old.chmod(0o640)
        self.assertEqual(eider("convert", str(FORMATS[0]), "-o", str(link)).returncode, 0)
        self.assertTrue(link.is_symlink())
        self.assertEqual((read_scene(self.old)["version"], stat.S_IMODE(self.old.stat().st_mode)), (1, 0o640))

    def test_a_pipe_is_written_and_not_replaced(self) -> None:
        pipe = self.old.with_name("pipe")
        os.mkfifo(pipe)
        with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), encoding="utf-8") as end:
            self.assertEqual(eider("convert", str(FORMATS[0]), "-o", str(pipe)).returncode, 0)
            self.assertEqual(read_scene(end.read())["version"], 1)
        self.assertTrue(pipe.is_fifo())

    def test_refusals(self) -> None:
        good = str(FORMATS[0])
        for arguments, status, cause in (
            ([good], 2, "a file to write is needed"),
            ([good, "-o", str(self.old.with_suffix(".GLB"))], 2, "should end in .json"),
            ([str(self.old), "-o", str(self.old)], 2, "line 1"),
            ([good, "-o", str(self.old.parent)], 1, "cannot be written"),
            ([good, "-o", str(self.old.parent / "none" / "a.json")], 1, "cannot be written"),
        ):
            with self.subTest(cause):
                done = eider("convert", *arguments)
                self.assertEqual((done.returncode, self.old.read_text(encoding="utf-8")), (status, "old"))
                self.assertIn(cause, done.stderr)
