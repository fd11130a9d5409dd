"""What the window shows, read from its screenshots."""

import math
from collections.abc import Callable

from command import ROOT, Json, report
from desktop import DesktopTest
from picture import Color, Picture

Unprojection = Callable[[float, float], tuple[float, float]]

WIDTH, HEIGHT = 320, 240
STEPS = 37
WAVES: list[Json] = [{"type": "gerstner", "amplitude": 0.3, "wavelength": 4.1, "steepness": 0.9},
                     {"type": "sine", "amplitude": 0.1, "wavelength": 2.3, "phase": 1}]


def is_dry_red(color: Color) -> bool:
    """A red wall, with no water in front of it."""
    return color[0] > 120 and max(color[1:]) < 45


class Pictures(DesktopTest):
    def shoot(self, scene: Json, *options: str) -> Picture:
        picture = self.folder / "out.png"
        self.last_status(self.write(scene), f"--size={WIDTH}x{HEIGHT}", "--bare", f"--screenshot={picture}", *options)
        return Picture(picture)

    def check_waterline(self, scene: Json, on_wall: Unprojection, rest: list[float]) -> None:
        """`on_wall` gives the x and y that a place of the picture shows, and `rest` is the wall's z, if any."""
        picture = self.shoot(scene, f"--steps={STEPS - 2}", "--frames=2")
        seen = [on_wall(x + 0.5, next(y for y in range(HEIGHT) if not is_dry_red(picture.at(x, y))))
                for x in range(4, WIDTH, 8)]
        query = {"step": STEPS + 1, "do": "water_height", "points": [[x, *rest] for x, _ in seen]}
        heights = report(scene | {"actions": [query]}, "--steps", str(STEPS + 1))["queries"][0]["heights"]
        self.assertGreater(max(heights) - min(heights), 0.4)
        # A pixel is about 1.3 cm, and one step moves the surface by up to 2.7 cm.
        self.assertLess(max(abs(y - height) for (_, y), height in zip(seen, heights)), 0.016)

    def test_the_2d_surface_is_where_the_height_query_puts_it(self) -> None:
        wall = {"type": "kinematic", "color": "#ff0000", "position": [1000, 5],
                "shapes": [{"type": "box", "size": [9, 9]}]}
        scene = {"dimensions": 2, "water": {"level": 5, "waves": WAVES}, "bodies": [wall],
                 "view": {"camera": {"target": [1000, 5], "view_height": 3}}}
        self.check_waterline(scene, lambda x, y: (1000 + (x - WIDTH / 2) / 80, 5 - (y - HEIGHT / 2) / 80), [])

    def test_the_3d_surface_is_where_the_height_query_puts_it(self) -> None:
        tilt, distance, span = 0.5, 6, 0.5

        def on_wall(x: float, y: float) -> tuple[float, float]:
            right, up = (x - WIDTH / 2) / HEIGHT * span, (HEIGHT / 2 - y) / HEIGHT * span
            depth = distance * math.cos(tilt) / (math.cos(tilt) + up * math.sin(tilt))
            return 1000 + depth * right, 5 + distance * math.sin(tilt) + depth * (up * math.cos(tilt) - math.sin(tilt))

        wall = {"type": "static", "color": "#ff0000", "position": [1000, 5, -70.5],
                "shapes": [{"type": "box", "size": [20, 20, 1]}]}
        camera = {"eye": [1000, 5 + distance * math.sin(tilt), -70 + distance * math.cos(tilt)],
                  "target": [1000, 5, -70], "field_of_view": 2 * math.atan(span / 2)}
        waves = [WAVES[0] | {"direction": [1, 0.3]}, WAVES[1]]
        endless_and_bounded: list[Json] = [{}, {"size": [12, 3, 10], "heading": 0.4}]
        for bounds in endless_and_bounded:
            with self.subTest(bounds):
                water = {"position": [1001, 5, -70], "waves": waves, **bounds}
                scene = {"dimensions": 3, "water": water, "bodies": [wall], "view": {"camera": camera}}
                self.check_waterline(scene, on_wall, [-70])

    def test_a_body_has_its_colour_and_casts_a_shadow(self) -> None:
        floor = {"type": "static", "color": "#ffffff", "shapes": [{"type": "plane"}]}
        ball = {"type": "kinematic", "color": "#00ff00", "position": [0, 2, 0],
                "shapes": [{"type": "sphere", "radius": 0.8}]}
        camera = {"eye": [0, 10, 0], "target": [0, 0, 0]}
        picture = self.shoot({"dimensions": 3, "bodies": [floor, ball], "view": {"camera": camera}}, "--frames=1")
        red, green, blue = picture.at(WIDTH // 2, HEIGHT // 2)
        self.assertGreater(green, 100 + max(red, blue))
        # The shadow is a disc of radius 0.8 m, lengthened by the sun's slant. A metre is 24 pixels.
        shadow = sum(1 for color in picture.pixels() if 120 < min(color) and max(color) < 205)
        self.assertTrue(1 < shadow / (math.pi * (0.8 * 24) ** 2) < 2, shadow)

    def test_5000_bodies_of_all_sizes_are_a_handful_of_draw_calls(self) -> None:
        def shape(index: int) -> Json:
            size = 0.2 + index / 25000
            forms: list[Json] = [{"type": "sphere", "radius": size},
                                 {"type": "capsule", "radius": size / 2, "height": 0.8}]
            return forms[index % 50] if index % 50 < 2 else {"type": "box", "size": [size, 0.5, 0.6]}

        bodies = [{"position": [i % 20, i // 400, i // 20 % 20], "shapes": [shape(i)]} for i in range(5000)]
        status = self.last_status(self.write({"dimensions": 3, "bodies": bodies}), "--size=160x120", "--frames=1")
        # The sky, and each of three forms for the sun and for the eye.
        self.assertEqual(status["draw_calls"], 7)

    def test_hulls_that_differ_have_models_of_their_own(self) -> None:
        corners = [[0, 0, 0], [1, 0, 0], [0, 0, 1]]
        bodies = [{"position": [2 * i, 0, 0], "shapes": [{"type": "hull", "points": [*corners, [0, i, 0]]}]}
                  for i in (1, 2)]
        status = self.last_status(self.write({"dimensions": 3, "bodies": bodies}), "--size=160x120", "--frames=1")
        self.assertEqual(status["draw_calls"], 5)

    def test_every_shipped_scene_has_a_view_and_opens_with_no_error(self) -> None:
        for path in sorted(ROOT.glob("scenes/*.json")):
            with self.subTest(path.name):
                self.assertIn('"camera"', path.read_text("utf-8"))
                status = self.last_status(str(path), "--size=160x120", "--steps=30", "--frames=1")
                self.assertEqual((status["step"], status["error"]), (31, ""))
