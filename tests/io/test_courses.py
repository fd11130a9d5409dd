"""A character plays both shipped courses through at any step rate, and the keys and actions for it work."""

import json
import re
import unittest

from command import ROOT, Json, last_frame, report, run

RATES = (30, 60, 144)
FLIGHT = 0.5  # s; a jump is at its top before this, and has not landed


def at_rate(name: str, rate: int) -> Json:
    """The same actions at the same times."""
    scene = dict(json.loads(re.sub(r"//.*", "", (ROOT / "scenes" / f"{name}.json").read_text("utf-8"))))
    for action in scene["actions"]:
        action["step"] = (action["step"] - 1) * rate // 60 + 1
    return scene | {"time_step": 1 / rate}


class Courses(unittest.TestCase):
    def play(self, name: str, rate: int, seconds: int) -> tuple[float, list[float]]:
        """When it finishes, and the height of each jump."""
        scene = at_rate(name, rate)
        result = report(scene, "--steps", str(seconds * rate), "--every", "1", "--events")
        reached: dict[str, float] = {}
        for event in result["events"]:
            if event["type"] == "trigger_enter" and event["b"] == "player":
                reached.setdefault(event["a"], event["step"] / rate)
        self.assertEqual(list(reached), ["coin1", "coin2", "coin3", "coin4", "goal"], rate)
        heights = {frame["step"]: frame["bodies"]["player"]["position"][1] for frame in result["frames"]}
        starts = [action["step"] - 1 for action in scene["actions"] if action["do"] == "jump"]
        return reached["goal"], [max(heights[start + i] for i in range(int(FLIGHT * rate))) - heights[start]
                                 for start in starts]

    def check(self, name: str, seconds: int, firm_jumps: int) -> None:
        times, jumps = zip(*(self.play(name, rate, seconds) for rate in RATES))
        self.assertLess(max(times) - min(times), 0.15)
        for index, heights in enumerate(zip(*jumps)):
            self.assertLess(max(heights) / min(heights), 1.02, heights)
            if index < firm_jumps:
                self.assertAlmostEqual(heights[0], 8**2 / (2 * 2 * 9.81), delta=0.005)

    def test_the_platformer(self) -> None:
        self.check("platformer", 17, firm_jumps=4)

    def test_the_obstacle_course_whose_last_jump_is_from_the_raft(self) -> None:
        self.check("obstacle-course", 15, firm_jumps=1)


def corridor(character: Json, *actions: Json, **keys: object) -> Json:
    scenery = [{"type": "plane"}, {"type": "box", "size": [1, 9], "offset": [2.5, 0]}]
    bodies = [{"name": "hero", "character": character} | keys, {"name": "room", "type": "static", "shapes": scenery}]
    return {"dimensions": 2, "bodies": bodies, "actions": [{"step": 1, "body": "hero"} | each for each in actions]}


class Keys(unittest.TestCase):
    def test_the_radius_the_step_height_and_the_layers_count(self) -> None:
        walk = {"do": "walk", "velocity": [3, 0]}
        cases: list[tuple[Json, int, float]] = [({"radius": 0.5}, 0, 1.5),
                                                ({"step_height": 5, "snap_distance": 0}, 1, 4.5),
                                                ({"collides_with": [1]}, 1, -9.81 / 2 * 0.9**2)]
        for character, axis, place in cases:
            hero = last_frame(report(corridor(character, walk), "--steps", "54"))["hero"]
            self.assertAlmostEqual(hero["position"][axis], place, delta=0.001, msg=character)

    def test_a_jump_in_the_air_does_nothing(self) -> None:
        scene = corridor({}, {"do": "jump", "speed": 4, "step": 2, "until": 30})
        heights = [frame["bodies"]["hero"]["position"][1] for frame in report(scene, "--every", "1")["frames"]]
        self.assertAlmostEqual(max(heights), 4**2 / (2 * 9.81), delta=0.002)

    def test_it_passes_up_and_down_through_one_way_tiles_and_crosses_their_patches(self) -> None:
        scene = corridor({}, {"do": "walk", "velocity": [4, 0]}, {"do": "jump", "speed": 5.5, "step": 5},
                         {"do": "jump", "speed": 6.5, "step": 90}, {"do": "drop", "step": 200}, position=[10, 1])
        scene["bodies"][1]["shapes"] = [{"type": "tile_map", "materials": [{}, {"one_way": [0, 1]}],
                                         "legend": {"=": {"material": 1}}, "tiles": ["=" * 40, "." * 40, "#" * 40]}]
        frames = report(scene, "--every", "10")["frames"]
        places = {frame["step"]: frame["bodies"]["hero"]["position"] for frame in frames}
        for step, height in ((80, 1), (190, 3), (260, 1)):
            self.assertAlmostEqual(places[step][1], height, delta=0.001)
            self.assertAlmostEqual(places[step][0] - places[30][0], (step - 30) / 15, delta=0.001)

    def test_mistakes_are_named(self) -> None:
        for scene, cause in ((corridor({}, type="dynamic"), "not kinematic"),
                             (corridor({"height": 0.5}), "height"),
                             (corridor({"raduis": 1}), 'did you mean "radius"'),
                             (corridor({}, {"do": "crouch", "body": "room"}), '"room" has no "character"'),
                             (corridor({}, {"do": "jump", "speed": -1}), "speed")):
            done = run(scene)
            self.assertEqual(done.returncode, 2)
            self.assertIn(cause, done.stderr)
