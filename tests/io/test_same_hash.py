"""Neither the kernel path nor the thread count changes a bit."""

import unittest

from command import Json, report, run
from crowd import BODY_COUNT, STEPS, crowd
from flotsam import FLOATER_COUNT, flotsam


class SameHash(unittest.TestCase):
    def check(self, scene: Json, kind: str, least_events: int) -> None:
        first = report(scene, *STEPS, "--events", "--simd", "scalar")
        self.assertGreater(sum(event["type"].startswith(kind) for event in first["events"]), least_events)
        self.assertNotEqual(report(scene, "--steps", "1")["hash"], first["hash"])
        for path in ("scalar", "sse2", "avx2", "neon"):
            if "not available" in run({"dimensions": 2}, "--simd", path).stderr:
                continue
            for threads in ("2", "5") if path == "scalar" else ("1", "2", "5"):
                with self.subTest(path=path, threads=threads):
                    other = report(scene, *STEPS, "--events", "--simd", path, "--threads", threads)
                    self.assertEqual(other["simd"], path)
                    self.assertEqual(other["hash"], first["hash"])
                    self.assertTrue(other["frames"] == first["frames"], "the frames differ")
                    self.assertTrue(other["events"] == first["events"], "the events differ")

    def test_in_2d(self) -> None:
        self.check(crowd(2), "collision", BODY_COUNT)

    def test_in_3d(self) -> None:
        self.check(crowd(3), "collision", BODY_COUNT)

    def test_on_water_in_2d(self) -> None:
        self.check(flotsam(2), "water", FLOATER_COUNT)

    def test_on_water_in_3d(self) -> None:
        self.check(flotsam(3), "water", FLOATER_COUNT)
