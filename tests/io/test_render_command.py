"""eider render: the pixels of scenes whose pictures can be worked out by hand."""

import math
import tempfile
import unittest
from pathlib import Path
from typing import Any

from command import ROOT, Json, Outcome, eider, scene_file
from picture import Color, Picture

SUN = (-0.6, 0.64, 0.48)
BLACK = (0, 0, 0)
SIDE = 41
MIDDLE = SIDE // 2

# Each sees 4 m across at the origin. From above, x is to the right and z is down the picture.
FOV = ("--fov", str(math.degrees(2 * math.atan(2 / 50))))
ABOVE = ("--eye", "0,50,0", "--target", "0,0,0", *FOV)
AHEAD = ("--eye", "0,0,50", "--target", "0,0,0", *FOV)
FLAT = ("--target", "0,0", "--view-height", "4")


def body(name: str, *shapes: Json, **keys: Any) -> Json:
    return {"name": name, "shapes": list(shapes), **keys}


def scene(*bodies: Json, dimensions: int = 3, **keys: Any) -> Json:
    return {"version": 1, "dimensions": dimensions, "gravity": [0] * dimensions, "bodies": list(bodies), **keys}


def box(*size: float, **keys: Any) -> Json:
    return {"type": "box", "size": list(size), **keys}


FLOOR = body("floor", {"type": "plane"}, type="static")
BALL = body("ball", {"type": "sphere", "radius": 1})
DISC = body("disc", {"type": "circle", "radius": 1})


def pixel_of(metres: float) -> int:
    return int((metres + 2) / 4 * SIDE)


def is_yellow(color: Color) -> bool:
    return color[0] == color[1] > color[2] == 0


class RenderCase(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.output = self.folder / "out.png"

    def attempt(self, content: Json, *options: str) -> Outcome:
        with scene_file(content) as path:
            return eider("render", path, "-o", str(self.output), "--size", f"{SIDE}x{SIDE}", *options)

    def render(self, content: Json, *options: str) -> Picture:
        done = self.attempt(content, *options)
        self.assertEqual((done.returncode, done.stderr, done.stdout), (0, "", f"{self.output}\n"))
        return Picture(self.output)

    def plain(self, content: Json, *options: str) -> Picture:
        return self.render(content, "--reference", *options)

    def assert_color(self, color: Color, *levels: float) -> None:
        for part, level in zip(color, levels * 3):
            self.assertAlmostEqual(part, 255 * level, delta=1, msg=str(color))


class ReferenceLook(RenderCase):
    def test_a_ball_is_yellow_by_lamberts_law_on_black(self) -> None:
        picture = self.plain(scene(BALL), *AHEAD)
        self.assertEqual(picture.at(0, 0), BLACK)
        self.assert_color(picture.at(MIDDLE, MIDDLE), SUN[2], SUN[2], 0)
        self.assertAlmostEqual(sum(map(is_yellow, picture.pixels())), math.pi * (SIDE / 4) ** 2, delta=12)
        self.assertAlmostEqual(picture.at(pixel_of(SUN[0]), pixel_of(-SUN[1]))[0], 255, delta=3)

    def test_the_far_side_has_the_ambient_level(self) -> None:
        shade = pixel_of(0.6)
        self.assert_color(self.plain(scene(BALL), *AHEAD).at(shade, shade), 0.2, 0.2, 0)
        self.assert_color(self.plain(scene(BALL), *AHEAD, "--ambient", "0.7").at(shade, shade), 0.7, 0.7, 0)

    def test_a_shadow_falls_away_from_the_sun(self) -> None:
        content = scene(FLOOR, body("ball", {"type": "sphere", "radius": 0.3}, position=[0, 1, 0]))
        x, y = pixel_of(-SUN[0] / SUN[1]), pixel_of(-SUN[2] / SUN[1])
        self.assert_color(self.plain(content, *ABOVE).at(x, y), 0.5 * SUN[1])
        picture = self.plain(content, *ABOVE, "--shadows")
        self.assert_color(picture.at(x, y), 0.5 * SUN[1] * 0.4)
        self.assert_color(picture.at(SIDE - x, SIDE - y), 0.5 * SUN[1])

    def test_a_sphere_cast_widens_a_shape_by_its_radius(self) -> None:
        # The pictures are 41 mm across, so a pixel is 1 mm.
        near = ("--eye", "0,0,1", "--target", "0,0,0", "--fov", str(math.degrees(2 * math.atan(0.0205))))
        for content, camera in (
            (scene(body("wire", box(0.003, 1, 0.003))), near),
            (scene(body("wire", box(0.003, 1)), dimensions=2), ("--target", "0,0", "--view-height", "0.041")),
        ):
            self.assertEqual(sum(map(is_yellow, self.plain(content, *camera).rows[MIDDLE])), 3)
            self.assertEqual(sum(map(is_yellow, self.plain(content, *camera, "--sphere-casts").rows[MIDDLE])), 13)

    def test_alternate_keys_brighten_the_even_parts_of_a_compound(self) -> None:
        steps = body("steps", *(box(1, 1, 1, offset=[x, 0, -1]) for x in (-1, 0, 1)), type="static")
        content = scene(steps, body("whole", box(1, 1, 1), type="static", position=[0, 0, 1]))
        places = [(pixel_of(x), pixel_of(z)) for x, z in ((-1, -1), (0, -1), (1, -1), (0, 1))]
        for options, levels in (((), [0.5] * 4), (("--alternate-keys",), [0.75, 0.5, 0.75, 0.5])):
            picture = self.plain(content, *ABOVE, *options)
            for place, level in zip(places, levels):
                self.assert_color(picture.at(*place), level * SUN[1])

    def test_alternate_keys_brighten_the_even_facets_of_a_level(self) -> None:
        land = body("land", {"type": "height_field", "heights": [[0, 0], [0, 0]], "spacing": [2, 2]}, type="static")
        picture = self.plain(scene(land), *ABOVE, "--alternate-keys")
        self.assert_color(picture.at(pixel_of(0.5), pixel_of(0.5)), 0.75 * SUN[1])
        self.assert_color(picture.at(pixel_of(1.5), pixel_of(1.5)), 0.5 * SUN[1])

    def test_a_chain_shows_as_a_line(self) -> None:
        chain = body("chain", {"type": "chain", "points": [[-9, 0], [0, 0], [0, 9]]}, type="static")
        picture = self.plain(scene(chain, dimensions=2), *FLAT, "--alternate-keys")
        self.assert_color(picture.at(0, MIDDLE), 0.75)
        self.assert_color(picture.at(MIDDLE, 0), 0.5)
        self.assertEqual(sum(color != BLACK for color in picture.pixels()), SIDE)

    def test_a_2d_scene_is_flat_with_y_up(self) -> None:
        picture = self.plain(scene(FLOOR | {"position": [0, -1.5]}, DISC, dimensions=2), *FLAT)
        self.assertEqual([picture.at(MIDDLE, y) for y in (0, MIDDLE, SIDE - 1)], [BLACK, (255, 255, 0), (128,) * 3])

    def test_water_tints_what_is_under_it_and_within_its_bounds(self) -> None:
        content = scene(FLOOR | {"position": [0, -1, 0]}, body("buoy", box(0.5, 1, 0.5)), water={"size": [2, 1, 0]})
        picture = self.plain(content, *ABOVE)
        grey = 0.5 * SUN[1]
        self.assert_color(picture.at(pixel_of(0.7), 0), grey / 2, (grey + 0.4) / 2, (grey + 1) / 2)
        self.assert_color(picture.at(pixel_of(1.3), 0), grey)
        self.assertTrue(is_yellow(picture.at(MIDDLE, MIDDLE)))
        self.assert_color(self.plain(content, *ABOVE, "--no-water").at(pixel_of(0.7), 0), grey)

    def test_the_waterline_follows_the_waves(self) -> None:
        for dimensions, camera in ((2, FLAT), (3, ("--eye", "0,5,50", *AHEAD[2:]))):
            wave = {"type": "sine", "amplitude": 1, "wavelength": 4, "direction": [1, 0][:dimensions - 1]}
            wall = body("wall", box(*[9, 9, 0.01][:dimensions]), type="static")
            picture = self.plain(scene(wall, dimensions=dimensions, water={"waves": [wave]}), *camera)
            for x in (-1, 0, 1):
                dry = sum(row[pixel_of(x)][0] == row[pixel_of(x)][2] for row in picture.rows)
                self.assertAlmostEqual(dry, pixel_of(-math.sin(math.pi * x / 2)), delta=1.5)

    def test_a_mesh_shows_as_itself_unless_it_may_have_only_one_piece(self) -> None:
        corners = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]
        faces = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]
        twins = {"vertices": [[x + shift, y - 0.25, z] for shift in (-1.5, 1) for x, y, z in corners],
                 "triangles": [[i + first for i in face] for first in (0, 4) for face in faces]}
        wall = body("wall", box(9, 9, 1), type="static", position=[0, 0, -3])
        model = body("twins", {"type": "mesh", "mesh": "twins"})
        as_hull = scene(model, wall, meshes={"twins": twins | {"max_pieces": 1}})
        self.assertTrue(is_yellow(self.plain(as_hull, *AHEAD).at(MIDDLE, MIDDLE)))
        picture = self.plain(scene(model, wall, meshes={"twins": twins}), *AHEAD, "--ambient", "0")
        self.assert_color(picture.at(MIDDLE, MIDDLE), 0.5 * SUN[2])
        slant = sum(SUN) / math.sqrt(3)
        self.assert_color(picture.at(pixel_of(1.25), MIDDLE), slant, slant, 0)


class Daylight(RenderCase):
    def test_a_body_has_the_scenes_color_against_the_sky(self) -> None:
        for content, camera in ((scene(BALL | {"color": "#00c000"}), AHEAD),
                                (scene(DISC | {"color": "#00c000"}, dimensions=2), FLAT)):
            picture = self.render(content, *camera)
            red, green, blue = picture.at(MIDDLE, MIDDLE)
            self.assertGreater(green, 100 + max(red, blue))
            self.assertGreater(picture.at(0, 0)[2], max(200, picture.at(0, 0)[0]))

    def test_a_trigger_shows_what_is_behind_it(self) -> None:
        pane = body("pane", box(9, 9, 0.1, trigger=True), type="static", position=[0, 0, 2], color="#ff0000")
        red, green, _ = self.render(scene(BALL | {"color": "#00ff00"}, pane), *AHEAD).at(MIDDLE, MIDDLE)
        self.assertGreater(min(red, green), 100)

    def test_threads_change_no_pixel(self) -> None:
        content = scene(FLOOR | {"position": [0, -1, 0]}, BALL, water={})
        self.assertEqual(self.render(content).rows, self.render(content, "--threads", "3").rows)

    def test_every_shipped_scene_makes_a_picture(self) -> None:
        for path in sorted((ROOT / "scenes").glob("*.json")):
            with self.subTest(path.name):
                done = eider("render", str(path), "-o", str(self.output), "--size", "48x27", "--steps", "2")
                self.assertEqual((done.returncode, done.stderr), (0, ""))
                picture = Picture(self.output)
                self.assertEqual((picture.width, picture.height), (48, 27))
                self.assertGreater(len(set(picture.pixels())), 30)


class Cameras(RenderCase):
    def assert_in_frame(self, picture: Picture) -> None:
        rim = picture.rows[0] + picture.rows[-1] + [row[x] for row in picture.rows for x in (0, -1)]
        self.assertFalse(any(map(is_yellow, rim)))
        self.assertTrue(any(map(is_yellow, picture.pixels())))

    def test_with_no_camera_the_moving_bodies_fill_the_picture(self) -> None:
        for dimensions in (2, 3):
            ground = body("ground", box(*[500, 1, 500][:dimensions]), type="static")
            crate = body("crate", box(*[2] * dimensions), position=[70, 1.5, -40][:dimensions])
            picture = self.plain(scene(ground, crate, dimensions=dimensions))
            self.assert_in_frame(picture)
            self.assertGreater(sum(map(is_yellow, picture.pixels())), SIDE * SIDE / 4)

    def test_an_empty_scene_is_black(self) -> None:
        self.assertEqual(set(self.plain(scene()).pixels()), {BLACK})

    def test_the_scenes_camera_follows_its_body(self) -> None:
        view = {"camera": {"target": [1, 0], "view_height": 4, "follow": "disc"}}
        content = scene(DISC | {"velocity": [60, 0]}, dimensions=2, view=view)
        row = self.plain(content, "--steps", "30").rows[MIDDLE]
        self.assertEqual([is_yellow(row[pixel_of(x)]) for x in (-1.8, -0.2, 0.2)], [True, True, False])

    def test_a_sequence_has_one_camera_that_sees_all_of_it(self) -> None:
        content = scene(DISC | {"velocity": [60, 0]}, dimensions=2)
        done = self.attempt(content, "--reference", "--steps", "10", "--every", "4")
        files = [self.folder / f"out-000{number}.png" for number in range(4)]
        self.assertEqual(sorted(self.folder.iterdir()), files)
        self.assertEqual(done.stdout.splitlines(), list(map(str, files)))
        middles = []
        for picture in map(Picture, files):
            self.assert_in_frame(picture)
            columns = [x for x, color in enumerate(picture.rows[MIDDLE]) if is_yellow(color)]
            middles.append(sum(columns) / len(columns))
        for middle, step in zip(middles, (0, 4, 8, 10)):
            self.assertAlmostEqual((middle - middles[0]) / (middles[-1] - middles[0]), step / 10, delta=0.04)


class Mistakes(RenderCase):
    def assert_refused(self, done: Outcome, status: int, words: str) -> None:
        self.assertEqual((done.returncode, done.stdout), (status, ""))
        self.assertIn(words, done.stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_bad_usage_names_the_option(self) -> None:
        sizes = ["0x5", "5x0", "5", "5x", "x5", "-5x5", "5x5x5", "8193x1", "99999999999999999999x1", " 5x5"]
        cases = [("--size", size) for size in sizes] + [
            ("--ambient", "1.5"), ("--ambient", "nan"), ("--ambient", "0,1"), ("--samples", "9"), ("--fov", "180"),
            ("--eye", "1"), ("--eye", "1,2"), ("--eye", "1,2,3,4"), ("--target", "1,2"), ("--target", "1,inf,2"),
            ("--view-height", "3"), ("--every", "2"), ("--shadows", "--no-shadows"), ("-o", ""),
        ]
        for options in cases:
            with self.subTest(options):
                self.assert_refused(self.attempt(scene(BALL), *options), 2, options[0])
        self.assert_refused(self.attempt(scene(DISC, dimensions=2), "--fov", "30"), 2, "for 3D scenes")

    def test_a_camera_must_be_able_to_see(self) -> None:
        self.assert_refused(self.attempt(scene(BALL), "--eye", "1,1,1", "--target", "1,1,1"), 2, "eye")
        self.assert_refused(self.attempt(scene(BALL), "--target", "1e30,0,0"), 2, "target")

    def test_a_bad_scene_writes_nothing(self) -> None:
        self.assert_refused(self.attempt(scene(BALL | {"mass": -1})), 2, "mass")
        twice = [{"step": step, "do": "destroy", "body": "ball"} for step in (1, 2)]
        self.assert_refused(self.attempt(scene(BALL, actions=twice), "--steps", "2"), 2, "ball")

    def test_a_path_that_cannot_be_written_is_named(self) -> None:
        for path in (self.folder / "missing" / "out.png", self.folder):
            self.assert_refused(self.attempt(scene(BALL), "-o", str(path)), 1, f'cannot write "{path}"')


if __name__ == "__main__":
    unittest.main()
