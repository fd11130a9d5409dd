"""Each key of "throw" has its effect, and the command reports the flight's events."""

import unittest

from command import Json, report, run


def flight_events(result: Json) -> list[Json]:
    return [event for event in result["events"] if event["type"].startswith("boomerang")]


class Throws2D(unittest.TestCase):
    dimensions = 2

    def vector(self, x: float, y: float = 0) -> list[float]:
        return [x, y, 0][: self.dimensions]

    def ball(self, name: str, x: float, kind: str, **shape: object) -> Json:
        shapes = [{"type": "sphere", "radius": 0.2} | shape]
        mass = {"mass": 2} if kind == "dynamic" else {}
        return {"name": name, "type": kind, "position": self.vector(x), "shapes": shapes} | mass

    def scene(self, *others: Json, **keys: object) -> Json:
        throw = {"step": 1, "do": "throw", "body": "stick", "thrower": "hero", "direction": self.vector(3)}
        bodies = [self.ball("hero", 0, "kinematic"), self.ball("stick", 0, "dynamic", trigger=True), *others]
        return {"dimensions": self.dimensions, "gravity": self.vector(0), "bodies": bodies, "actions": [throw | keys]}

    def track(self, scene: Json, key: str, axis: int = 0) -> list[float]:
        return [frame["bodies"]["stick"][key][axis] for frame in report(scene, "--every", "1")["frames"]]

    def story(self, scene: Json) -> list[str]:
        return ["{type} {a} {b}".format(**event) for event in flight_events(report(scene, "--events"))]

    def step_of(self, kind: str, scene: Json) -> int:
        return int(next(event["step"] for event in report(scene, "--events")["events"] if event["type"] == kind))

    def test_speed_range_and_return_speed(self) -> None:
        scene = self.scene(speed=8, range=4, return_speed=5)
        self.assertAlmostEqual(max(self.track(scene, "position")), 4, delta=0.1)
        self.assertAlmostEqual(max(self.track(scene, "velocity")), 8, delta=0.2)
        self.assertAlmostEqual(min(self.track(scene, "velocity")), -5, delta=0.01)

    def test_direction_and_curve(self) -> None:
        self.assertAlmostEqual(min(self.track(self.scene(direction=self.vector(0, -1)), "position", 1)), -10, delta=0.2)
        self.assertAlmostEqual(max(self.track(self.scene(curve=self.vector(0, 4)), "position", 1)), 2, delta=0.1)

    def test_pulses(self) -> None:
        cases: list[tuple[Json, int]] = [
            ({}, 60),
            ({"pulse": 2}, 90),
            ({"pulse_interval": 0.25}, 30),
            ({"turn_speed": 2.5}, 30),
        ]
        for keys, step in cases:
            with self.subTest(keys):
                scene = self.scene(slowing="by_pulses", speed=5, **keys)
                self.assertAlmostEqual(self.step_of("boomerang_turn", scene), step, delta=1)

    def test_an_impulse_is_divided_by_the_mass(self) -> None:
        self.assertAlmostEqual(self.track(self.scene(mode="impulse", speed=8), "velocity")[0], 4, delta=0.1)

    def test_patience_with_a_thrower_who_outruns_it(self) -> None:
        for patience in (1, 2):
            scene = self.scene(return_speed=1, patience=patience)
            scene["bodies"][0]["velocity"] = self.vector(-5)
            self.assertAlmostEqual(self.step_of("boomerang_lost", scene), 60 + 60 * patience, delta=3)

    def test_solid_layers(self) -> None:
        post = self.ball("post", 5, "static", belongs_to=[3])
        self.assertLess(max(self.track(self.scene(post), "position")), 5)
        self.assertEqual(self.story(self.scene(post)), ["boomerang_turn stick hero", "boomerang_catch stick hero"])
        passing = self.story(self.scene(post, solid_layers=[0]))
        self.assertEqual(passing[:2], ["boomerang_pass stick post", "boomerang_turn stick hero"])

    def test_disable_when_caught(self) -> None:
        self.assertNotIn("disabled", run(self.scene()).stdout)
        self.assertRegex(run(self.scene(disable_when_caught=True)).stdout, "stick .* disabled")

    def test_a_throw_in_flight_is_ignored(self) -> None:
        self.assertEqual(self.track(self.scene(until=70), "position"), self.track(self.scene(), "position"))

    def test_a_steps_trigger_events_come_first(self) -> None:
        events = report(self.scene(self.ball("post", 5, "static"), solid_layers=[]), "--events")["events"]
        at_post = [event for event in events if event["b"] == "post"][:2]
        self.assertEqual([event["type"] for event in at_post], ["trigger_enter", "boomerang_pass"])
        self.assertEqual(at_post[0]["step"], at_post[1]["step"])

    def test_a_destroyed_thrower_is_named(self) -> None:
        scene = self.scene()
        scene["actions"].append({"step": 9, "do": "destroy", "body": "hero"})
        self.assertEqual(self.story(scene), ["boomerang_lost stick hero"])
        scene["actions"][0]["step"] = 10
        done = run(scene)
        self.assertEqual(done.returncode, 2)
        self.assertIn('cannot "throw" at step 10: the body "hero" has been destroyed', done.stderr)


class Throws3D(Throws2D):
    dimensions = 3
