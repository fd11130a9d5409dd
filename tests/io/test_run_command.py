"""The options, output and exit status of `eider run`."""

import json
import os
import pty
import select
import struct
import subprocess
import unittest

from command import EIDER, Json, eider, last_frame, report, run, scene_file

BALL = {"type": "sphere", "radius": 0.5}
EMPTY = {"dimensions": 2}


def drop(dimensions: int, *actions: Json) -> Json:
    """A ball that starts on the floor, inside a trigger."""
    bodies = [
        {"name": "ball", "position": [0, 0.499, 0][:dimensions], "shapes": [BALL]},
        {"name": "zone", "type": "static", "shapes": [BALL | {"trigger": True}]},
        {"name": "floor", "type": "static", "shapes": [{"type": "plane"}]},
    ]
    return {"dimensions": dimensions, "bodies": bodies, "actions": list(actions)}


def dip(dimensions: int) -> Json:
    """A ball that falls 5 m into the second of two waters, and is lifted out."""
    ball = {"name": "ball", "position": [0, 5.6, 0][:dimensions], "shapes": [BALL]}
    actions = [
        {"step": 2, "do": "water_height", "water": "pond", "points": [[0] * (dimensions - 1)] * 10},
        {"step": 70, "do": "teleport", "body": "ball", "position": [0, 99, 0][:dimensions]},
    ]
    water = [{"level": -50}, {"name": "pond", "level": 0.1}]
    return {"dimensions": dimensions, "water": water, "bodies": [ball], "actions": actions}


def single(number: float) -> float:
    return float(struct.unpack("f", struct.pack("f", number))[0])


class JsonOutput(unittest.TestCase):
    def test_its_keys(self) -> None:
        result = report(drop(3))
        self.assertEqual(set(result), {"step_ms", "frames", "events", "queries", "hash", "simd", "memory_bytes"})
        self.assertEqual(len(result["step_ms"]), 300)
        self.assertEqual([frame["step"] for frame in result["frames"]], [300])
        self.assertEqual(result["events"], [])
        self.assertRegex(result["hash"], "^[0-9a-f]{16}$")
        self.assertIn(result["simd"], ("scalar", "sse2", "avx2", "neon"))
        self.assertGreater(result["memory_bytes"], 0)
        self.assertIs(last_frame(result)["ball"]["asleep"], True)

    def test_frames_come_every_kth_step_and_after_the_last(self) -> None:
        for steps, right in (("7", [3, 6, 7]), ("6", [3, 6]), ("0", [0])):
            frames = report(drop(2), "--steps", steps, "--every=3")["frames"]
            self.assertEqual([frame["step"] for frame in frames], right)

    def test_numbers_come_back_unchanged_in_3d(self) -> None:
        body: Json = {"position": [1e8 / 3, 0.1, -1e-7], "rotation": [0, 0, 0, 1], "velocity": [1 / 3, 1e-9, 2]}
        body |= {"angular_velocity": [1, 2, 3]}
        state = last_frame(report({"dimensions": 3, "bodies": [body]}, "--steps", "0"))["body0"]
        self.assertEqual([single(x) for x in state.pop("velocity")], [single(x) for x in body.pop("velocity")])
        self.assertEqual(state, {**body, "asleep": False})

    def test_a_2d_rotation_and_spin_are_plain_numbers(self) -> None:
        body = {"position": [1, 2], "rotation": -2.5, "velocity": [3, 4], "angular_velocity": 5}
        state = last_frame(report({"dimensions": 2, "bodies": [body]}, "--steps", "0"))["body0"]
        self.assertAlmostEqual(state["rotation"], -2.5, places=6)
        self.assertEqual(state | {"rotation": -2.5}, {**body, "asleep": False})

    def test_any_name_comes_back(self) -> None:
        names = ['a "b" \\ /', "tab\tand\nline", "오리 🦆", "/* not a comment */", "]}"]
        self.assertEqual(list(last_frame(report(EMPTY | {"bodies": [{"name": n} for n in names]}))), names)

    def test_frames_have_disabled_bodies_but_not_destroyed_ones(self) -> None:
        scene = drop(2, {"step": 1, "do": "disable", "body": "ball"}, {"step": 2, "do": "destroy", "body": "zone"})
        self.assertEqual(list(last_frame(report(scene))), ["ball", "floor"])

    def test_splashes_name_the_body_and_the_water(self) -> None:
        for dimensions in (2, 3):
            enter, leave = report(dip(dimensions), "--events", "--steps", "80")["events"]
            self.assertEqual((enter["type"], enter["a"], enter["b"]), ("water_enter", "ball", "pond"))
            self.assertEqual((leave["type"], leave["a"], leave["b"]), ("water_exit", "ball", "pond"))
            self.assertAlmostEqual(enter["step"], 60 * (2 * 5 / 9.81) ** 0.5, delta=1)
            self.assertAlmostEqual(enter["speed"], (2 * 5 * 9.81) ** 0.5, delta=0.3)
            self.assertEqual(leave["step"], 70)

    def test_heights_are_doubles(self) -> None:
        (query,) = report(dip(3))["queries"]
        self.assertEqual(query | {"ms": 0}, {"step": 2, "ms": 0, "heights": [0.1] * 10})

    def test_events_are_in_order_and_name_a_destroyed_body(self) -> None:
        for dimensions in (2, 3):
            events = report(drop(dimensions, {"step": 5, "do": "destroy", "body": "ball"}), "--events")["events"]
            order = [(1, "collision_enter"), (1, "trigger_enter"), (5, "collision_exit"), (5, "trigger_exit")]
            self.assertEqual([(event["step"], event["type"]) for event in events], order)
            self.assertEqual({events[2]["a"], events[2]["b"]}, {"ball", "floor"})
            self.assertEqual((events[3]["a"], events[3]["b"]), ("zone", "ball"))

    def test_each_query_has_an_entry(self) -> None:
        cast = {"step": 2, "until": 3, "do": "raycast", "rays": [[5, 1, 0, -4], [5, 1, 0, 4]]}
        queries = report(drop(2, cast))["queries"]
        self.assertEqual([(q["step"], q["fractions"]) for q in queries], [(2, [0.25, None]), (3, [0.25, None])])
        self.assertIsInstance(queries[0]["ms"], float)

    def test_a_failed_run_still_writes_one_object(self) -> None:
        done = run(drop(2, {"step": 2, "until": 3, "do": "destroy", "body": "ball"}), "--json", "--every", "1")
        cause = 'actions[0]: cannot "destroy" at step 3: the body "ball" has been destroyed'
        self.assertEqual(done.returncode, 2)
        self.assertIn(cause, done.stderr)
        self.assertIn(cause, json.loads(done.stdout)["error"])

    def test_many_bodies(self) -> None:
        scene = EMPTY | {"bodies": [{"type": "static"}] * 100_000}
        self.assertEqual(len(last_frame(report(scene, "--steps", "0"))), 100_000)


class Summary(unittest.TestCase):
    def test_it_is_short(self) -> None:
        done = run(EMPTY | {"bodies": [{}] * 100})
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertRegex(done.stdout, r"(?s)2D, 100 bodies.*and 88 more.*300 steps.*hash [0-9a-f]{16}\n$")
        self.assertLess(len(done.stdout.splitlines()), 20)

    def test_it_has_events_and_frames_when_asked(self) -> None:
        self.assertNotIn("trigger_enter", run(drop(3)).stdout)
        text = run(drop(3), "--events", "--every", "100").stdout
        self.assertIn("step 1: trigger_enter, zone and ball\n", text)
        self.assertRegex(text, r"after step 100:\n  ball +at \( +0\.000, +0\.\d+, +0\.000\).*asleep\n")

    def test_a_terminal_sees_progress(self) -> None:
        screen, terminal = pty.openpty()
        with scene_file(drop(3) | {"sleep": False}) as path:
            command = [EIDER, "run", path, "--steps", "1000000000"]
            with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=terminal) as process:
                shown = os.read(screen, 100) if select.select([screen], [], [], 120)[0] else b""
                process.kill()
        os.close(screen)
        os.close(terminal)
        self.assertRegex(shown.decode(), r"^\rstep \d+ of 1000000000")


class Usage(unittest.TestCase):
    def test_help_and_version(self) -> None:
        for arguments in (["--help"], ["-h"], ["run", "--help"]):
            done = eider(*arguments)
            self.assertEqual(done.returncode, 0)
            self.assertIn("--every K", done.stdout)
        self.assertRegex(eider("--version").stdout, r"^eider \d+\.\d+\.\d+\n$")

    def test_bad_usage_is_named(self) -> None:
        causes = {
            "": "a command is needed",
            "fly": 'unknown command "fly"',
            "run": "a scene file is needed",
            "run a b": "one scene at a time",
            "run a --step 3": 'unknown option "--step"',
            "run a --steps": "--steps needs a value",
            "run a --steps -1": "--steps must be a whole number",
            "run a --steps 1.5": 'not "1.5"',
            "run a --steps 99999999999999999999999": "from 0 to 1000000000",
            "run a --threads 0": "from 1 to 64",
            "run a --threads 65": "from 1 to 64",
            "run a --every 0": "--every must be",
            "run a --json=yes": "--json takes no value",
            "run a --simd mmx": 'or neon, not "mmx"',
            "run -- --no-such.json": "--no-such.json: cannot be read: No such file",
            "run .": ".: cannot be read",
        }
        for arguments, cause in causes.items():
            with self.subTest(arguments):
                done = eider(*arguments.split())
                self.assertEqual((done.returncode, done.stdout), (2, ""))
                self.assertIn(cause, done.stderr)

    def test_an_unavailable_path_is_refused(self) -> None:
        done = max((run(EMPTY, "--simd", path) for path in ("neon", "avx2")), key=lambda done: done.returncode)
        self.assertEqual(done.returncode, 2)
        self.assertIn("is not available", done.stderr)

    def test_a_failed_write_exits_with_1(self) -> None:
        reader, writer = os.pipe()
        os.close(reader)
        with scene_file(EMPTY) as path:
            done = subprocess.run([EIDER, "run", path], stdout=writer, stderr=subprocess.PIPE, check=False)
        os.close(writer)
        self.assertEqual(done.returncode, 1)
        self.assertIn(b"cannot write to standard output", done.stderr)

    def test_a_body_that_leaves_the_world_exits_with_1(self) -> None:
        done = run(EMPTY | {"bodies": [{"position": [0.99e9, 0], "velocity": [9e6, 0]}], "time_step": 1})
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, r"at step \d+: .*ED_ERROR_DIVERGED")
