"""The camera, the panel, and reloading."""

import math
from pathlib import Path

from command import Json
from desktop import MIDDLE, RIGHT, WHEEL_UP, DesktopTest

WITH_PANEL = "--size=520x780"
SMALL = ("--size=240x180", "--bare")


def drifting(title: str = "Drift", **keys: object) -> Json:
    """A 2D ball that moves at 1 m/s along x."""
    ball = {"name": "ball", "velocity": [1, 0], "shapes": [{"type": "circle", "radius": 1}]}
    view = {"title": title, "camera": {"target": [0, 0], "view_height": 18}}
    return {"dimensions": 2, "gravity": [0, 0], "view": view, "bodies": [ball], **keys}


def ball(status: Json, key: str = "position") -> list[float]:
    return list(status["bodies"]["ball"][key])


class Camera(DesktopTest):
    def test_in_3d_it_looks_flies_pans_and_zooms(self) -> None:
        scene = {"dimensions": 3, "view": {"camera": {"eye": [0, 0, 10], "target": [0, 0, 0]}}}
        viewer = self.open(self.write(scene), *SMALL)
        viewer.press((100, 90), MIDDLE)
        viewer.move((100, 108))
        # The default view is as high as it is far: 10 m over 180 pixels.
        self.assertLess(math.dist(viewer.release(MIDDLE)["eye"], (0, 1, 10)), 1e-3)
        viewer.xdotool("click", WHEEL_UP)
        self.assertLess(math.dist(viewer.next_frames()["eye"], (0, 1, 10 / 1.1)), 1e-3)
        viewer.press((20, 90), RIGHT)
        viewer.move((170, 90))
        turned = viewer.next_frames()
        self.assertLess(math.dist(turned["eye"], (0, 1, 10 / 1.1)), 1e-3)
        self.assertAlmostEqual(turned["target"][0], 10 / 1.1 * math.sin(math.radians(30)), delta=1e-3)
        viewer.xdotool("keydown", "w")
        x, y, z = viewer.until(lambda status: status["eye"][0] > 0.5)["eye"]
        self.assertAlmostEqual(x / (10 / 1.1 - z), math.tan(math.radians(30)), delta=1e-2)
        self.assertAlmostEqual(y, 1, delta=1e-3)

    def test_in_2d_it_pans_and_zooms_about_the_mouse(self) -> None:
        viewer = self.open(self.write(drifting()), *SMALL, "--paused")
        viewer.press((30, 30), RIGHT)
        viewer.move((80, 50))
        self.assertLess(math.dist(ball(viewer.release(RIGHT), "screen"), (170, 110)), 0.01)
        viewer.xdotool("click", WHEEL_UP)
        self.assertLess(math.dist(ball(viewer.next_frames(), "screen"), (80 + 90 * 1.1, 50 + 60 * 1.1)), 0.01)
        viewer.xdotool("key", "c")
        viewer.until(lambda status: ball(status, "screen") == [120, 90])


class Panel(DesktopTest):
    def test_it_steps_plays_pauses_restarts_and_sets_gravity(self) -> None:
        viewer = self.open(self.write(drifting()), WITH_PANEL, "--paused")
        stepped = viewer.use("Step")
        self.assertEqual((stepped["step"], stepped["paused"]), (1, True))
        self.assertAlmostEqual(ball(stepped)[0], 1 / 60, delta=1e-6)
        viewer.use("Gravity y", right=60)
        self.assertFalse(viewer.use("Play")["paused"])
        viewer.until(lambda status: ball(status)[1] > 0.1)
        step = viewer.use("Pause")["step"]
        self.assertEqual(viewer.next_frames()["step"], step)
        restarted = viewer.use("Restart")
        self.assertEqual((restarted["step"], ball(restarted)), (0, [0, 0, 0]))

    def test_it_rewinds_to_a_body_that_was_destroyed_and_plays_on_from_there(self) -> None:
        scene = drifting(actions=[{"step": 650, "do": "destroy", "body": "ball"}])
        viewer = self.open(self.write(scene), WITH_PANEL, "--paused", "--steps=700")
        self.assertEqual(viewer.status["bodies"], {})
        rewound = viewer.use("Rewind")
        self.assertAlmostEqual(rewound["step"], 400, delta=10)
        self.assertAlmostEqual(ball(rewound)[0], rewound["step"] / 60, delta=1e-4)
        self.assertGreater(viewer.use("Rewind", right=30)["step"], rewound["step"])
        self.assertEqual(ball(viewer.use("Rewind")), ball(rewound))
        viewer.xdotool("key", "n", "BackSpace", "BackSpace")
        earlier = viewer.until(lambda status: status["step"] == rewound["step"] - 1)
        self.assertAlmostEqual(ball(earlier)[0], earlier["step"] / 60, delta=1e-4)
        # The steps after the one just taken are gone, so the slider's middle is now halfway back to step 101.
        self.assertAlmostEqual(viewer.use("Rewind")["step"], 250, delta=10)

    def test_it_lists_the_shipped_scenes_and_those_beside_the_file(self) -> None:
        self.write(drifting("The other one"), "other-scene.json")
        viewer = self.open(self.write(drifting()), WITH_PANEL, "--paused")
        self.assertEqual(viewer.use("River")["title"], "River")
        self.assertEqual(viewer.use("Other scene")["title"], "The other one")

    def test_higher_waves_lift_a_float_and_waves_that_would_loop_are_refused(self) -> None:
        wave = {"type": "gerstner", "amplitude": 1, "wavelength": 30, "speed": 0, "phase": math.pi / 2}
        cork = {"name": "ball", "position": [0, 1], "locks": ["position_x"],
                "shapes": [{"type": "circle", "radius": 0.2, "density": 500}]}
        viewer = self.open(self.write(drifting(gravity=[0, -9.81], water={"waves": [wave]}, bodies=[cork])), WITH_PANEL)
        self.assertIn("loop", viewer.use("Height", right=88)["error"])
        self.assertAlmostEqual(ball(viewer.status)[1], 1, delta=0.1)
        self.assertEqual(viewer.use("Height")["error"], "")
        viewer.until(lambda status: ball(status)[1] > 2)


class Reloading(DesktopTest):
    def test_a_broken_file_shows_its_error_while_the_old_scene_goes_on_and_a_good_one_takes_effect(self) -> None:
        path = self.write(drifting())
        viewer = self.open(path, *SMALL)
        self.write(drifting("Broken", gravty=[0, 0]))
        broken = viewer.until(lambda status: "gravty" in status["error"])
        self.assertRegex(broken["error"], r'scene\.json, line 1: .*did you mean "gravity"')
        later = viewer.after_steps(10)
        self.assertEqual((later["title"], later["error"]), ("Drift", broken["error"]))
        self.assertAlmostEqual(ball(later)[0], later["step"] / 60, delta=1e-3)

        Path(path).unlink()
        viewer.until(lambda status: "No such file" in status["error"])
        self.write(drifting("Mended", gravity=[0, 5]))
        self.assertEqual(viewer.until(lambda status: status["title"] == "Mended")["error"], "")
        viewer.until(lambda status: ball(status)[1] > 0.05)
