"""The demos, played with real mouse and key events."""

import math

from command import Json
from desktop import DesktopTest, shipped

SMALL = ("--size=400x300", "--bare")


def position(status: Json, name: str) -> list[float]:
    return list(status["bodies"][name]["position"])


def screen(status: Json, name: str) -> list[float]:
    return list(status["bodies"][name]["screen"])


class Demos(DesktopTest):
    def test_a_drag_lifts_a_letter_which_falls_when_let_go(self) -> None:
        viewer = self.open(shipped("hello-world"), *SMALL, "--steps=200")
        start = viewer.status
        x, y = screen(start, "H")
        viewer.press((x, y))
        viewer.move((x + 40, y - 80))
        held = viewer.until(lambda status: math.dist(screen(status, "H"), (x + 40, y - 80)) < 10)
        self.assertTrue(held["bodies"]["H"]["picked"])
        self.assertGreater(position(held, "H")[1], 2)
        self.assertLess(math.dist(position(held, "D"), position(start, "D")), 0.01)
        viewer.release()
        viewer.until(lambda status: position(status, "H")[1] < 1.9)

    def test_a_click_scatters_the_crates_in_range(self) -> None:
        viewer = self.open(shipped("explosion"), *SMALL, "--steps=120")
        start = viewer.status
        self.assertTrue(start["bodies"]["near"]["asleep"])
        blast = position(start, "ball")
        in_range = [name for name in set(start["bodies"]) - {"ground"} if math.dist(position(start, name), blast) < 2.5]
        viewer.click(screen(start, "ball"))
        self.assertEqual(viewer.status["message"], f"{len(in_range)} bodies pushed")
        viewer.once(lambda status: position(status, "near")[0] > 1.5 and position(status, "bench")[0] < -1.35)

    def test_space_throws_along_the_last_heading_and_the_boomerang_is_caught(self) -> None:
        viewer = self.open(shipped("boomerang"), *SMALL)
        self.assertEqual(position(viewer.after_steps(5), "player"), [0, 0, 0])
        viewer.xdotool("keydown", "w")
        viewer.until(lambda status: position(status, "player")[1] > 0.5)
        viewer.xdotool("keyup", "w")
        _, y, _ = position(viewer.next_frames(), "player")
        viewer.xdotool("key", "space")
        flying = viewer.once(lambda status: position(status, "boomerang")[1] > y + 1)
        self.assertAlmostEqual(position(flying, "boomerang")[0], 0, delta=0.2)
        caught = viewer.once(lambda status: "boomerang_catch: boomerang, player" in str(status["log"]))
        self.assertRegex(caught["message"], "^Ready.*Catches: 1")

    def test_the_keys_run_a_character_up_the_stairs_and_make_it_jump(self) -> None:
        viewer = self.open(shipped("platformer"), *SMALL)
        self.assertAlmostEqual(position(viewer.after_steps(5), "player")[0], 0)
        viewer.xdotool("key", "space")
        viewer.once(lambda status: position(status, "player")[1] > 1)
        viewer.xdotool("keydown", "d")
        viewer.once(lambda status: status["message"].endswith("Coins: 1"))

    def test_on_the_obstacle_course_forwards_is_away_from_the_camera(self) -> None:
        viewer = self.open(shipped("obstacle-course"), *SMALL)
        viewer.xdotool("keydown", "w")
        x, _, z = position(viewer.once(lambda status: position(status, "player")[0] > 0.3), "player")
        self.assertAlmostEqual(z / x, -8 / 9, delta=0.02)

    def test_the_car_drives_off(self) -> None:
        viewer = self.open(shipped("car"), *SMALL)
        start = position(viewer.status, "car")
        viewer.xdotool("keydown", "w")
        viewer.until(lambda status: position(status, "car")[0] > start[0] + 2)

    def test_the_crane_hoists_its_ball(self) -> None:
        viewer = self.open(shipped("crane"), *SMALL)
        viewer.xdotool("keydown", "e")
        self.addCleanup(viewer.xdotool, "keyup", "e")
        # The weight of 1510 kg, and the ball's drag at 1 m/s.
        viewer.until(lambda status: position(status, "ball")[1] > 1 and status["message"] == "15.0 kN on the hook")

    def test_the_spheres_collide_once_moved_or_grown_enough(self) -> None:
        viewer = self.open(shipped("spheres"), *SMALL)
        start = viewer.status
        self.assertEqual(start["message"], "Apart: distance 3.49 m, sum of radii 1.50 m")
        (x, y), (far_x, _) = screen(start, "small"), screen(start, "large")
        viewer.press((x, y))
        viewer.move(((x + far_x) / 2, y))
        moved = viewer.release()
        gap = math.dist(position(moved, "small"), position(moved, "large")) - 1.5
        self.assertTrue(0 < gap < 0.7, gap)
        viewer.xdotool("key", *["x"] * math.floor(gap / 0.1), "z", "x")
        self.assertRegex(viewer.next_frames()["message"], "^Apart")
        viewer.xdotool("key", "x")
        viewer.until(lambda status: status["message"].startswith("Colliding"))

    def test_a_duck_is_pushed_under_and_the_ducks_change_what_they_float_on(self) -> None:
        viewer = self.open(shipped("duck-pond"), *SMALL, "--steps=120")
        self.assertEqual(viewer.status["message"], "5 on true buoyancy, 1 on float points")
        x, y = screen(viewer.status, "resting")
        viewer.press((x, y - 3))
        viewer.move((x, y + 45))
        viewer.until(lambda status: position(status, "resting")[1] < -0.35)
        viewer.release()
        viewer.until(lambda status: position(status, "resting")[1] > -0.15)
        for message in ("0 on true buoyancy, 6 on float points", "6 on true buoyancy, 0 on float points"):
            viewer.xdotool("key", "b")
            viewer.until(lambda status: status["message"] == message)

    def test_the_walker_is_pelted_falls_without_power_and_gets_up(self) -> None:
        for name in ("walker", "walker-2d"):
            viewer = self.open(shipped(name), *SMALL, "--paused")
            viewer.click(screen(viewer.status, "walker.chest"))
            viewer.xdotool("key", "p")
            viewer.once(lambda status: any("walker." in line and "ground" not in line for line in status["log"]))
            self.assertGreater(position(viewer.status, "walker.head")[1], 1.2)
            self.assertGreater(position(viewer.status, "walker.hips")[1], 0.7)
            viewer.xdotool("key", "space")
            # It may come to rest propped on its arms, so the hips show the fall.
            viewer.until(lambda status: status["message"] == "Power off" and position(status, "walker.hips")[1] < 0.55)
            viewer.xdotool("key", "space")
            viewer.until(lambda status: position(status, "walker.head")[1] > 1.4)
            viewer.xdotool("key", "p")
