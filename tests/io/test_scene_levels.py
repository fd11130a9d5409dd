"""Level geometry in scene files: what rays and bodies find of it, and the mistakes in it."""

import math
import unittest
from typing import Any

from command import ROOT, Json, last_frame, report, run

SQUARE = [[0, 0], [4, 0], [4, 4], [0, 4]]
SHEET: Json = {"vertices": [[0, 1, 0], [0, 1, 2], [2, 1, 0], [2, 1, 2]], "triangles": [[0, 1, 2], [2, 1, 3]]}
BOUNCY: Json = {"restitution": 1, "restitution_mix": "maximum"}


def level(dimensions: int, kind: str, *actions: Json, **keys: Any) -> Json:
    ground = {"name": "ground", "type": "static", "shapes": [{"type": kind} | keys]}
    return {"dimensions": dimensions, "gravity": [0] * dimensions, "bodies": [ground], "actions": list(actions)}


def set_tiles(column: int, row: int, *tiles: str, **keys: Any) -> Json:
    return {"step": 1, "do": "set_tiles", "body": "ground", "column": column, "row": row, "tiles": tiles} | keys


def heights(scene: Json, *starts: list[float]) -> list[Any]:
    """Of what lies under each point, or None."""
    down = [0.0, -10.0, 0.0][: scene["dimensions"]]
    cast = {"step": 1, "do": "raycast", "rays": [start + down for start in starts]}
    result = report(scene | {"actions": [*scene["actions"], cast]}, "--steps", "1")
    fractions = result["queries"][0]["fractions"]
    return [round(start[1] - 10 * f, 3) if f is not None and f >= 0 else None for start, f in zip(starts, fractions)]


def speeds_after(scene: Json, speed: float, *starts: list[float]) -> list[float]:
    """Along y, of balls that start there with that speed."""
    shapes = [{"type": "sphere", "radius": 0.1}]
    velocity = [0, speed, 0][: scene["dimensions"]]
    balls = [{"name": str(i), "position": at, "velocity": velocity, "shapes": shapes} for i, at in enumerate(starts)]
    bodies = last_frame(report(scene | {"bodies": scene["bodies"] + balls}, "--steps", "40"))
    return [round(bodies[str(i)]["velocity"][1], 1) for i in range(len(starts))]


class Forms(unittest.TestCase):
    def test_a_mesh_is_scaled_and_mirrored(self) -> None:
        scene = level(3, "mesh", scale=[-2, 3, 1], level_only=True, **SHEET)
        self.assertEqual(heights(scene, [-3, 5, 1], [1, 5, 1]), [3, None])

    def test_a_height_field_has_rows_along_z_and_holes(self) -> None:
        scene = level(3, "height_field", heights=[[0, 1, 2], [4, 5, 6]], spacing=[2, 4], holes=[[1, 0]])
        self.assertEqual(heights(scene, [1, 9, 1], [3, 9, 1]), [1.5, None])

    def test_segments_and_chains(self) -> None:
        self.assertEqual(heights(level(2, "segment", points=[[0, 0], [4, 2]]), [1, 5], [5, 5]), [0.5, None])
        roof = [[0, 0], [2, 2], [4, 0]]
        self.assertEqual(heights(level(2, "chain", points=roof), [3, 5], [2, 1]), [1, None])
        self.assertEqual(heights(level(2, "chain", points=roof, closed=True), [3, 5], [2, 1]), [1, 0])

    def test_a_polygon_has_holes(self) -> None:
        scene = level(2, "polygon", points=SQUARE[::-1], holes=[[[1, 1], [3, 1], [2, 3]]])
        self.assertEqual(heights(scene, [2, 5], [2, 2]), [4, 1])

    def test_tiles_are_a_picture_and_an_action_edits_them(self) -> None:
        keys: Json = {"tiles": ["#  ", "#b."], "legend": {"b": {"form": "lower_left"}}, "tile_size": [1, 2]}
        starts = [[0.25, 9], [1.25, 9], [2.25, 9]]
        self.assertEqual(heights(level(2, "tile_map", **keys), *starts), [4, 1.5, None])
        self.assertEqual(heights(level(2, "tile_map", set_tiles(1, 0, ".b", ".."), **keys), *starts), [4, None, 3.5])

    def test_a_shape_after_a_tile_map_keeps_its_place(self) -> None:
        push = {"step": 1, "do": "set_field", "body": "ground", "shape": 1, "field": {"push": [0, 3]}}
        scene = level(2, "tile_map", push, tiles=["#" * 40])
        scene["bodies"][0]["shapes"].append({"type": "box", "size": [9, 9], "trigger": True})
        self.assertAlmostEqual(speeds_after(scene, 0, [0, 2])[0], 2, delta=0.11)


class Materials(unittest.TestCase):
    def test_each_form_gives_its_facets_their_own(self) -> None:
        table: Json = {"materials": [{}, BOUNCY]}
        flat = [[0.5, 2], [1.5, 2]]
        cases = [
            (level(3, "mesh", material_indices=[0, 1], **SHEET, **table), [[0.5, 2, 0.5], [1.5, 2, 1.5]]),
            (level(3, "height_field", heights=[[1] * 3] * 2, material_indices=[[0, 1]], **table),
             [[0.5, 2, 0.4], [1.5, 2, 0.4]]),
            (level(2, "chain", points=[[0, 1], [1, 1], [2, 1]], material_indices=[0, 1], **table), flat),
            (level(2, "polygon", points=[[0, 1], [1, 1], [2, 1], [1, 0]], material_indices=[0, 1, 0, 0], **table),
             flat),
            (level(2, "tile_map", tiles=["#b"], legend={"b": {"material": 1}}, **table), flat),
        ]
        for scene, starts in cases:
            with self.subTest(scene["bodies"][0]["shapes"][0]["type"]):
                self.assertEqual(speeds_after(scene, -3, *starts), [0, 3])

    def test_a_listed_material_starts_as_the_shapes_own(self) -> None:
        scene = level(2, "tile_map", tiles=["#"], materials=[{"friction": 0}], **BOUNCY)
        self.assertEqual(speeds_after(scene, -3, [0.5, 2]), [3])

    def test_a_one_way_shape_stops_only_what_comes_from_its_side(self) -> None:
        scene = level(2, "box", size=[4, 0.2], one_way=[0, 1])
        self.assertEqual(speeds_after(scene, -3, [0, 1]) + speeds_after(scene, 3, [0, -1]), [0, 3])


class Mistakes(unittest.TestCase):
    def test_each_is_named(self) -> None:
        grid = [[0, 0], [0, 0]]
        moving = level(2, "chain", points=SQUARE)
        moving["bodies"][0]["type"] = "dynamic"
        cases = {
            "applies only to a 2D scene": level(3, "tile_map", tiles=["#"]),
            "applies only to a 3D scene": level(2, "height_field", heights=grid),
            "scale: must have no part that is 0": level(3, "mesh", scale=[0, 0, 0], **SHEET),
            "one for each facet, which is 2, not 1": level(3, "mesh", material_indices=[0], **SHEET),
            'level_only: applies only with "vertices"': level(3, "mesh", mesh=SHEET, level_only=True),
            'materials[0].density: unknown key': level(3, "mesh", materials=[{"density": 1}], **SHEET),
            "materials: must have at most 256": level(3, "mesh", materials=[{}] * 257, **SHEET),
            "heights[1]: must be a list of 2 heights": level(3, "height_field", heights=[[0, 0], [0]]),
            "holes[0][1]: must be a whole number from 0 to 0": level(3, "height_field", heights=grid, holes=[[0, 1]]),
            "must be a list of 2 points": level(2, "segment", points=SQUARE),
            "one for each side, which is 3, not 4": level(2, "chain", points=SQUARE, material_indices=[0] * 4),
            "level geometry only": moving,
            "sides 0 and 2 cross": level(2, "polygon", points=[[0, 0], [2, 2], [2, 0], [0, 2]]),
            'tiles[0]: the "x" in column 1 is not in': level(2, "tile_map", tiles=["#x"]),
            "tiles[1]: must have 2 tiles": level(2, "tile_map", tiles=["##", "###"]),
            "must be one ASCII character": level(2, "tile_map", tiles=["#"], legend={"ab": {}}),
            "reach beyond the map": level(2, "tile_map", set_tiles(1, 0, "##"), tiles=["##"]),
            "has no tile map as shapes[1]": level(2, "tile_map", set_tiles(0, 0, "#", shape=1), tiles=["#"]),
        }
        for words, scene in cases.items():
            with self.subTest(words):
                done = run(scene)
                self.assertNotEqual(done.returncode, 0)
                self.assertIn(words, done.stderr)


class ShippedLevels(unittest.TestCase):
    def test_the_jumper_lands_on_the_ledge_and_the_stack_drops_into_the_cellar(self) -> None:
        bodies = last_frame(report((ROOT / "scenes/tiles.json").read_bytes(), "--steps", "300"))
        self.assertAlmostEqual(bodies["jumper"]["position"][1], 5.3, delta=0.01)
        self.assertAlmostEqual(bodies["bottom"]["position"][1], 1.3, delta=0.01)
        self.assertLess(math.dist(bodies["pearl"]["position"], [17, 7]), 0.5)

    def test_only_the_hole_leads_out_of_the_valley(self) -> None:
        frames = report((ROOT / "scenes/terrain.json").read_bytes(), "--steps", "400", "--every", "4")["frames"]
        fallen: Json = {}
        for frame in frames:
            below = {name: body["position"] for name, body in frame["bodies"].items() if body["position"][1] < -0.1}
            fallen = below | fallen
        del fallen["bedrock"]
        self.assertTrue(fallen)
        for name, (x, _, z) in fallen.items():
            self.assertLess(max(abs(x), abs(z)), 1.2, name)
