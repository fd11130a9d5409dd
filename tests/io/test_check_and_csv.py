"""`eider check`, and `eider run --csv`."""

import csv
import io
import struct
import subprocess
import unittest

from command import EIDER, FORMATS, SCENES, Content, Json, eider, report, run, scene_file

EVERY_KEY = [path for path in FORMATS if path.name.startswith("every-key")]
HEAVY_FLOOR = {"dimensions": 2, "bodies": [{"type": "static", "mass": 5}]}


def table(scene: Content, *options: str) -> bytes:
    with scene_file(scene) as path:
        return subprocess.run([EIDER, "run", path, "--csv", *options], capture_output=True, check=True).stdout


def rows(data: bytes, separator: str = ",") -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator, strict=True))


def named(*names: str) -> Json:
    return {"dimensions": 2, "bodies": [{"name": name} for name in names]}


class Check(unittest.TestCase):
    def test_every_shipped_scene_and_released_format_passes(self) -> None:
        paths = [str(path) for path in SCENES + FORMATS]
        done = eider("check", "--strict", *paths)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertTrue(done.stdout.endswith(f"{len(paths)} of {len(paths)} files passed\n"))

    def test_the_released_formats_play_all_their_actions(self) -> None:
        for path in EVERY_KEY:
            queries = report(path.read_bytes(), "--steps", "25")["queries"]
            self.assertEqual(len(queries), 2)
            for query in queries:
                # The ray goes half way to the ground, and the waves are on a level of 2 m.
                self.assertAlmostEqual(query.get("fractions", [0.5])[0], 0.5, delta=1e-6)
                self.assertAlmostEqual(query.get("heights", [2])[0], 2, delta=0.05)

    def test_a_bad_file_does_not_hide_the_rest(self) -> None:
        with scene_file({"dimensions": 2, "bodys": []}) as bad, scene_file(named("a")) as good:
            done = eider("check", bad, good + "x", good)
        self.assertEqual(done.returncode, 2)
        self.assertRegex(done.stderr, r'line 1: bodys: .*"bodies"\?\n.*jsonx: cannot be read')
        self.assertEqual(done.stdout, f"{good}: 2D, 1 body, 0 shapes, 0 joints; no mistakes\n1 of 3 files passed\n")

    def test_warnings_fail_only_if_strict(self) -> None:
        with scene_file(HEAVY_FLOOR) as path:
            for option, status in (("--steps=0", 0), ("--strict", 2)):
                done = eider("check", path, option)
                self.assertEqual(done.returncode, status)
                self.assertIn("line 1: bodies[0].mass: does nothing while the body is static", done.stderr)

    def test_steps_try_the_actions(self) -> None:
        with scene_file(named("a") | {"actions": [{"step": 2, "until": 3, "do": "destroy", "body": "a"}]}) as path:
            self.assertEqual([eider("check", path, "--steps", steps).returncode for steps in "23"], [0, 2])

    def test_a_file_is_needed(self) -> None:
        self.assertEqual(eider("check").returncode, 2)


class Csv(unittest.TestCase):
    def test_it_has_the_numbers_of_the_json_report(self) -> None:
        for path in EVERY_KEY:
            frames = report(path.read_bytes(), "--steps", "5", "--every", "2")["frames"]
            right = [(frame["step"], name, body) for frame in frames for name, body in frame["bodies"].items()]
            data = table(path.read_bytes(), "--steps", "5", "--every", "2")
            found = [list(row.values()) for row in rows(data) if row["step"] != "0"]
            self.assertEqual(len(found), len(right))
            for row, (step, name, body) in zip(found, right):
                self.assertEqual((int(row[0]), row[2], row[-2] == "1"), (step, name, body["asleep"]))
                parts = [body[key] for key in ("rotation", "velocity", "angular_velocity")]
                floats = [number + 0.0 for part in parts for number in (part if isinstance(part, list) else [part])]
                numbers = [float(cell) for cell in row[3:-2]]
                self.assertEqual(numbers[:-len(floats)], body["position"])
                layout = f"{len(floats)}f"
                self.assertEqual(struct.pack(layout, *numbers[-len(floats):]), struct.pack(layout, *floats))

    def test_it_has_the_start_and_every_step(self) -> None:
        body = {"name": "a", "velocity": [0.1, 0], "position": [0, 1e-7]}
        lines = table({"dimensions": 2, "bodies": [body]}, "--steps", "60").split(b"\r\n")
        self.assertEqual(lines[0], b"step,time,body,x,y,angle,vx,vy,w,asleep,enabled")
        self.assertEqual(lines[1], b'0,0,"a",0,1e-7,0,0.1,0,0,0,1')
        self.assertEqual((len(lines), lines[-2].split(b",")[:2]), (63, [b"60", b"1"]))

    def test_names_come_back(self) -> None:
        names = ["오리 🦆", 'a "b", c; d', "two\nlines", "a=b", "بطة"]
        data = table(named(*names), "--steps", "0")
        self.assertTrue(data.startswith(b"\xef\xbb\xbfstep,"))
        self.assertEqual([row["body"] for row in rows(data)], names)

    def test_a_name_that_starts_like_a_formula_stays_text(self) -> None:
        names = ["=1+1", "+1", "-x", "@SUM(A1)", "\t=1", "\r=1", "  =1", "＝1", "'a"]
        found = rows(table(named(*names), "--steps", "0"))
        self.assertEqual([row["body"] for row in found], ["'" + name for name in names])

    def test_decimal_commas(self) -> None:
        plain = rows(table(named("a"), "--steps", "2"))
        commas = rows(table(named("a"), "--steps", "2", "--decimal-comma"), ";")
        self.assertEqual(commas, [{key: cell.replace(".", ",") for key, cell in row.items()} for row in plain])
        self.assertNotEqual(commas, plain)

    def test_options_that_would_be_ignored_are_refused(self) -> None:
        for options in (["--csv", "--json"], ["--csv", "--events"], ["--decimal-comma"]):
            done = run(named("a"), *options)
            self.assertEqual((done.returncode, done.stdout), (2, ""))
