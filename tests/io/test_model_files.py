"""OBJ, STL and glTF files as people have them, and as they get them wrong."""

import base64
import json
import math
import os
import struct
import unittest
from collections.abc import Callable, Sequence
from typing import Any, Optional

from command import Content, Json, eider
from models import (CUBE_CORNERS, CUBE_FACES, CUBE_TRIANGLES, KHR, LIDLESS_TRIANGLES, Gltf, Run, Vector, folder_of,
                    obj_text, run_files, stl_bytes, stl_text)

CUBE = obj_text(CUBE_CORNERS, CUBE_FACES)
OPEN_BOX = obj_text(CUBE_CORNERS, LIDLESS_TRIANGLES)

Files = dict[str, Content]
Change = Callable[[Gltf, Json], None]


def cube_model() -> Gltf:
    model = Gltf()
    model.node("Cube", mesh=model.mesh(CUBE_CORNERS, CUBE_TRIANGLES))
    return model


def scene_with(shape: Json, body: str = "dynamic", spots: Sequence[Vector] = (), **keys: Any) -> Json:
    """Its rays come down on `spots` from y = 10."""
    rays = [[x, 10, z, 0, -20, 0] for x, z in spots or [(0, 0)]]
    return {"dimensions": 3, "bodies": [{"name": "it", "type": body, "shapes": [shape]}],
            "actions": [{"step": 1, "do": "raycast", "rays": rays},
                        *([{"step": 1, "do": "force", "body": "it", "force": [1000, 0, 0], "mode": "impulse"}]
                          if body == "dynamic" else [])], **keys}


def measure(name: str, content: Optional[Content], body: str = "dynamic", spots: Sequence[Vector] = (),
            warnings: Sequence[str] = (), beside: Optional[Files] = None,
            **keys: Any) -> tuple[Optional[float], list[Optional[float]]]:
    """The volume that a file's mesh encloses, from its mass, and the height of its top at each spot."""
    scene = scene_with({"type": "mesh", "file": name, **keys}, body, spots)
    run = Run({"scene.json": scene, **({name: content} if content else {}), **(beside or {})}, "--steps=1",
              warnings=warnings)
    speed = run.bodies["it"]["velocity"][0]
    tops = [part and round(10 - 20 * part, 3) for part in run.report["queries"][0]["fractions"]]
    return round(1 / speed, 3) if speed else None, tops


class Forms(unittest.TestCase):
    def test_a_cube_in_each_format(self) -> None:
        model = cube_model()
        stl = stl_text(CUBE_CORNERS, CUBE_TRIANGLES)
        corners = CUBE[:CUBE.index("f")]
        files: Files = {
            "plain.obj": CUBE,
            "marked.OBJ": b"\xef\xbb\xbf" + CUBE.replace("\n", "\r\n").encode(),
            "mac.obj": CUBE.replace("\n", "\r").rstrip(),
            "wide.obj": CUBE.encode("utf-16"),
            "big-endian.obj": CUBE.encode("utf-16-be"),
            "latin.obj": ("# Würfel\no Würfel\n" + CUBE).encode("latin-1"),
            "commas.obj": corners.replace("1", "10,0e-1") + CUBE[len(corners):],
            "backwards.obj": corners + "".join("f " + " ".join(f"{i - 8}/1/1" for i in face) + "\n"
                                               for face in CUBE_FACES),
            "faces first.obj": CUBE[len(corners):] + corners,
            "extras.obj": "mtllib none.mtl\nvn 0 1 0\ns off\n"
            + CUBE.replace("\nv", " 0.5 0.5 0.5 # red\nv").replace("f 1 2", "f\t1//1 \\\n 2"),
            "모델/오리 100%.obj": CUBE,
            "text.stl": stl,
            "loud.stl": stl.upper().replace("\n", "\r\n"),
            "wide.stl": stl.encode("utf-16"),
            "binary.stl": stl_bytes(CUBE_CORNERS, CUBE_TRIANGLES),
            "solid.stl": stl_bytes(CUBE_CORNERS, CUBE_TRIANGLES, b"solid cube"),
            "padded.stl": stl_bytes(CUBE_CORNERS, CUBE_TRIANGLES, b"solid cube") + b"\0\0",
            "embedded.gltf": model.document(),
            "packed.glb": model.glb(),
            "no ending": stl,
        }
        for name, content in files.items():
            with self.subTest(name):
                self.assertEqual(measure(name, content), (8, [1]))

    def test_paths_and_uris(self) -> None:
        model = cube_model()
        for uri, name in [("%EC%98%A4%EB%A6%AC%201.bin", "오리 1.bin"), ("오리 1.bin", "오리 1.bin"),
                          ("a%20b.bin", "a%20b.bin"), ("..\\in\\data.bin", "data.bin")]:
            with self.subTest(uri):
                self.assertEqual(measure("in/a.gltf", model.document(uri), beside={"in/" + name: model.blob})[0], 8)
        self.assertEqual(measure("data:model/obj;base64," + base64.b64encode(CUBE.encode()).decode(), None)[0], 8)

    def test_scales(self) -> None:
        self.assertEqual(measure("a.obj", CUBE, scale=0.5), (1, [0.5]))
        self.assertEqual(measure("a.obj", CUBE, scale=[1, -3, 0.5]), (12, [3]))
        self.assertEqual(measure("a.obj", CUBE, scale=2, type="hull"), (64, [2]))
        named = scene_with({"type": "mesh", "mesh": "cube"}, meshes={"cube": {"file": "a.obj", "scale": 0.5}})
        self.assertAlmostEqual(Run({"s.json": named, "a.obj": CUBE}, "--steps=1").bodies["it"]["velocity"][0], 1, 4)

    def test_a_hull_needs_only_points(self) -> None:
        self.assertEqual(measure("cloud.obj", obj_text(CUBE_CORNERS, []), type="hull"), (8, [1]))

    def test_concave_faces_from_any_corner(self) -> None:
        """A prism on a U, with a corner in the middle of a side."""
        outline = [(0, 0), (0, 3), (1, 3), (1, 1), (2, 1), (2, 3), (3, 3), (3, 0), (1.5, 0)]
        corners = [(x, y, z) for y in (1, 0) for x, z in outline]
        for start in range(9):
            top = [(start + i) % 9 for i in range(9)]
            faces = [top, [i + 9 for i in reversed(top)]] + [(i, i + 9, (i + 1) % 9 + 9, (i + 1) % 9) for i in range(9)]
            spots = [(0.5, 2.5), (1.5, 1.3), (1.5, 2.7), (2.5, 2.5)]
            self.assertEqual(measure("u.obj", obj_text(corners, faces), "static", spots)[1], [1, None, None, 1])
        self.assertEqual(measure("u.obj", obj_text(corners, faces))[0], 7)

    def test_objects(self) -> None:
        tall = obj_text([(x + 5, 2 * y, z) for x, y, z in CUBE_CORNERS], [[i + 8 for i in face] for face in CUBE_FACES])
        model = cube_model()
        model.node("tall one", children=[model.node(at=(5, 0, 0), scale=[1, 2, 1], mesh=0)])
        files: Files = {"two.obj": f"o Cube\n{CUBE}o tall one\ng sides\n{tall}", "two.glb": model.glb()}
        for name, content in files.items():
            self.assertEqual(measure(name, content, "static", [(0, 0), (5, 0)])[1], [1, 2])
            self.assertEqual(measure(name, content, "static", [(0, 0), (5, 0)], object="tall one")[1], [None, 2])

    def test_what_accessors_can_be(self) -> None:
        def top(change: Change) -> list[Optional[float]]:
            model = cube_model()
            change(model, model.data["meshes"][0]["primitives"][0])
            return measure("a.glb", model.glb(), "static", [(0.5, 0.2), (-0.5, -0.2)])[1]

        def quantize(model: Gltf, primitive: Json) -> None:
            corners = [[127 * part for part in corner] for corner in CUBE_CORNERS]
            primitive["attributes"]["POSITION"] = model.accessor(corners, "b", padding=1, normalized=True)
            model.data["extensionsRequired"] = ["KHR_mesh_quantization", "KHR_lights_punctual", "KHR_materials_unlit"]

        def morph(model: Gltf, primitive: Json) -> None:
            sparse = {"count": 4, "indices": {"bufferView": model.view(bytes([2, 3, 6, 7])), "componentType": 5121},
                      "values": {"bufferView": model.view(struct.pack("<3f", 0, 4, 0) * 4)}}
            shifts = model.add("accessors", {"count": 8, "componentType": 5126, "type": "VEC3", "sparse": sparse})
            primitive["targets"] = [{"POSITION": shifts}]
            model.data["meshes"][0]["weights"] = [0.5]

        def lid(mode: int, corners: list[int]) -> Change:
            indices = [[i] for i in corners]
            return lambda model, primitive: primitive.update(mode=mode, indices=model.accessor(indices, "I"))

        self.assertEqual([top(change) for change in (quantize, morph, lid(5, [2, 3, 6, 7]), lid(6, [2, 3, 7, 6]))],
                         [[1, 1], [3, 3], [1, 1], [1, 1]])

    def test_an_open_mesh_stays_open_as_scenery_and_is_its_hull_when_dynamic(self) -> None:
        self.assertEqual(measure("box.obj", OPEN_BOX, "static"), (None, [-1]))
        self.assertEqual(measure("box.obj", OPEN_BOX, warnings=["not closed"]), (8, [1]))

    def test_a_boat_floats_on_the_hull_of_an_open_mesh(self) -> None:
        """1000 kg on 4 square metres draws 0.25 m."""
        boat = {"name": "boat", "position": [0, 0, 0], "mass": 1000, "shapes": [{"type": "box", "size": [2, 0.1, 2]}],
                "floats": {"mesh": {"file": "box.obj", "scale": [1, 0.5, 1]}}}
        run = Run({"s.json": {"dimensions": 3, "water": {}, "bodies": [boat]}, "box.obj": OPEN_BOX}, "--steps=600",
                  warnings=["not closed"])
        self.assertAlmostEqual(run.height("boat"), 0.25, delta=0.01)

    def test_a_file_is_read_once(self) -> None:
        """So its one warning comes once."""
        shapes = [{"type": "mesh", "file": "a.obj"}, {"type": "hull", "file": "./a.obj", "scale": 2}]
        scene = {"dimensions": 3, "bodies": [{"shapes": shapes}]}
        Run({"s.json": scene, "a.obj": CUBE + "curv 0 1 1 2\n"}, "--steps=0", warnings=["`curv` on line 15"])


class Pond(unittest.TestCase):
    def test_a_plain_model_floats_a_quarter_under_whatever_its_units(self) -> None:
        """It becomes a slab of 1 by 0.4 by 1 m. STL has z up."""
        def slab(size: float, thin_axis: int = 1, shift: float = 0) -> list[Vector]:
            return [[shift + size * part * (0.4 if i == thin_axis else 1) for i, part in enumerate(corner)]
                    for corner in CUBE_CORNERS]

        model = Gltf()
        model.node(mesh=model.mesh(slab(1e-5), CUBE_TRIANGLES))
        files: Files = {"far.obj": obj_text(slab(2, shift=5e8), CUBE_FACES), "tiny.glb": model.glb(),
                        "mm.stl": stl_bytes(slab(500, 2), CUBE_TRIANGLES),
                        "open.obj": obj_text(slab(1), LIDLESS_TRIANGLES)}
        for name, content in files.items():
            with self.subTest(name):
                warnings = ["dropped in a pond"] + ["not closed"] * (name == "open.obj")
                run = Run({name: content}, "--steps=680", "--every=4", warnings=warnings)
                heights = run.track("model", "position", 1)
                self.assertAlmostEqual(sum(heights[-94:]) / 94, -0.1, delta=0.015)


class Mistakes(unittest.TestCase):
    def assert_refused(self, files: Files, *words: str) -> None:
        done = run_files(files, "--steps=0")
        self.assertEqual((done.returncode, done.stdout), (2, ""), done.stderr)
        for word in words:
            self.assertIn(word, done.stderr)

    def test_in_obj_and_stl(self) -> None:
        stl = stl_text(CUBE_CORNERS, CUBE_TRIANGLES)
        binary = stl_bytes(CUBE_CORNERS, CUBE_TRIANGLES, b"solid")
        star = [(math.cos(i * math.pi / 15000) * (1 + i % 2), 0, math.sin(i * math.pi / 15000) * (1 + i % 2))
                for i in range(30000)]
        cases: list[Any] = [
            ("a.obj", CUBE + "f 1 2 9", "line 15", "`9` names no vertex: there are 8"),
            ("a.obj", CUBE + "f 0 1 2", "line 15", "count from 1"),
            ("a.obj", CUBE + "f 1 2 -9", "line 15", "`-9`"),
            ("a.obj", CUBE + "f 1 2", "line 15", "three corners"),
            ("a.obj", CUBE + "f 1 2 x", "line 15", "`x`"),
            ("a.obj", "v 0 0 0\r\nv 1 nan 0", "line 2", "`nan` is not a finite number"),
            ("a.obj", "v 1e999 0 0", "line 1", "1e999"),
            ("a.obj", "\nv 1 2", "line 2", "three numbers"),
            ("a.obj", "hello", "no vertices"),
            ("a.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3", "in line"),
            ("a.obj", obj_text(star, [range(30000)]), "line 30001", "too many corners"),
            ("a.stl", stl[:stl.rindex("vertex")], "ends too soon"),
            ("a.stl", stl.replace("vertex", "vertx", 1), "line 4", "`vertx`"),
            ("a.stl", binary[:-60], "counts 12 facets, but it holds 10"),
            ("a.stl", binary[:80] + b"\xff\xff\xff\x00", "cut short"),
            ("a.stl", binary[:96] + struct.pack("<f", math.inf) + binary[100:], "facet 1", "finite"),
            ("a.glb", cube_model().glb()[:-10], "cut short"),
            ("a.glb", b"glTF\1\0\0\0\0\0\0\0", "version 1"),
            ("a.gltf", "{}", "not glTF"),
            ("a.FBX", b"Kaydara FBX Binary  \0", "export it as glTF"),
            ("a.glb", "version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        ]
        for name, content, *words in cases:
            with self.subTest(words):
                self.assert_refused({name: content}, name, *words)
        self.assert_refused({"s.json": scene_with({"type": "mesh", "file": "a.obj"}), "a.obj": "v 1 2"},
                            "s.json, line 1", "bodies[0].shapes[0].file", "a.obj, line 1")

    def test_in_a_scene_s_keys(self) -> None:
        cases: list[tuple[Json, str]]
        cases = [({"file": "b.obj"}, "b.obj\" cannot be read"), ({"file": "."}, "is a folder"),
                 ({"file": "a.obj", "scale": 0}, "scale"), ({"file": "a.obj", "scale": 1e7}, "from its origin"),
                 ({"file": "a.obj", "object": "Cueb"}, 'did you mean "Cube"'),
                 ({"file": "a.obj", "triangles": [[0, 1, 2]]}, 'applies only with "vertices"'),
                 ({"file": "a.obj", "vertices": CUBE_CORNERS}, "not both"),
                 ({"type": "hull", "points": CUBE_CORNERS, "scale": 2}, 'applies only with "file"')]
        for keys, words in cases:
            with self.subTest(words):
                self.assert_refused({"s.json": scene_with({"type": "mesh", **keys}), "a.obj": "o Cube\n" + CUBE}, words)
        flat = {"dimensions": 2, "bodies": [{"shapes": [{"type": "hull", "file": "a.obj"}]}]}
        self.assert_refused({"s.json": flat, "a.obj": CUBE}, "only to a 3D scene")

    def test_only_plain_local_files_are_read(self) -> None:
        for uri, words in [("https://host.invalid/a.bin", '"https:"'), ("file:a.bin", '"file:"'),
                           ("//host.invalid/a.bin", "on a network"), ("%5c%5chost.invalid/a.bin", "on a network"),
                           ("a%00.bin", "%00"), (os.devnull, "a device"), ("data:;base64,a*b", "not base64")]:
            with self.subTest(uri):
                self.assert_refused({"a.gltf": cube_model().document(uri)}, "buffers[0].uri", words)
                self.assert_refused({"s.json": scene_with({"type": "hull", "file": uri})}, "file", words)
        with folder_of({"a.gltf": cube_model().document("pipe")}) as folder:
            os.mkfifo(folder / "pipe")
            self.assertIn("is a pipe", eider("run", str(folder / "a.gltf")).stderr)

    def changed(self, path: str, value: Any) -> Files:
        model = cube_model()
        model.ball("ball", (0, 3, 0), physicsMaterial=model.listed("physicsMaterials"))
        settings = model.listed("physicsJoints", limits=[{"linearAxes": [0], "min": 0, "max": 1}])
        model.node(collider={"geometry": {"node": 0}}, joint={"connectedNode": 1, "joint": settings})
        document = model.document()
        keys = [int(key) if key.isdigit() else key for key in path.replace("@", f"extensions.{KHR}").split(".")]
        owner: Any = document
        for key in keys[:-1]:
            owner = owner[key]
        owner[keys[-1]] = value
        return {"a.gltf": json.dumps(document, indent=1)}

    def test_in_gltf(self) -> None:
        sphere = "extensions.KHR_implicit_shapes.shapes.0"
        cases = [
            ("asset.version", "1.0", "only glTF 2"),
            ("extensionsRequired", ["KHR_draco_mesh_compression"], "KHR_draco_mesh_compression is not supported"),
            ("nodes.0.children", [0], "nodes[0]: is its own ancestor"),
            ("nodes.0.children", [1, 1], "already a child"),
            ("nodes.0.children", [7], "is 7, but \"nodes\" has 3"),
            ("nodes.1.rotation", [0, 0, 0, 0], "nodes[1].rotation"),
            ("nodes.1.translation", [0, 1e20, 0], "nodes[1]"),
            ("nodes.1.@.motion.mass", -1, "motion.mass"),
            ("nodes.1.@.collider.physicsMaterial", 1, '"physicsMaterials" has 1'),
            ("nodes.1.@.collider.geometry", {}, "needs just one"),
            ("nodes.2.@.joint.connectedNode", None, 'needs the key "connectedNode"'),
            ("nodes.2.@.trigger", {"nodes": [1]}, "must be a descendant"),
            (sphere + ".sphere.radius", -1, "sphere.radius: must be positive"),
            (sphere + ".type", "shpere", 'did you mean "sphere"'),
            (sphere + ".type", "plane", "a dynamic body cannot have a plane"),
            ("@.physicsMaterials.0.frictionCombine", "mean", "frictionCombine"),
            ("@.physicsJoints.0.limits.0.min", 2, "above"),
            ("@.physicsJoints.0.limits.0.linearAxes", [3], "linearAxes[0]"),
            ("@.collisionFilters", [{"collisionSystems": [str(i) for i in range(64)]}], "at most 63"),
            ("accessors.1.count", 9, "accessors[1]: ends at byte 108"),
            ("accessors.1.count", 7, "names vertex 7"),
            ("accessors.1", {"count": 2**31 - 1, "type": "VEC3", "componentType": 5126, "sparse": {}}, "too large"),
            ("accessors.1.type", "VEC2", "must be VEC3"),
            ("bufferViews.1.byteOffset", 2**31 - 1, "bufferViews[1]: ends at byte"),
        ]
        for path, value, words in cases:
            with self.subTest(path=path, value=value):
                self.assert_refused(self.changed(path, value), "a.gltf, line ", words)

    def test_what_is_left_out_is_named(self) -> None:
        cases = [
            ("extensionsUsed", ["OMI_vehicle_body", "KHR_materials_ior"], "OMI_vehicle_body"),
            ("nodes.1.@.motion.linearDamping", 1, "motion.linearDamping: this key is unknown"),
            ("nodes.1.@.motion.linearVelocty", [1, 0, 0], 'did you mean "linearVelocity"'),
            ("nodes.1.tranlsation", [1, 0, 0], 'did you mean "translation"'),
            ("nodes.1.extensions.KHR_physics_rigid_body", {}, f'did you mean "{KHR}"'),
            ("nodes.1.extensions.OMI_physics_shape", {"shape": 0}, "not read on a node"),
            ("nodes.1.scale", [0, 0, 0], "its scale is zero"),
            ("nodes.0.translation", [1, 0, 0], "not that node's own transform"),
            ("nodes.0.skin", 0, "its skin"),
            ("nodes.2.@.joint.connectedNode", 2, "on one body"),
            ("scenes", [{"nodes": [1]}], "nodes[2]: is not in the file's scene"),
            ("animations", [{"channels": [{"target": {"node": i}}]} for i in (0, 1)], "animations[1]"),
            ("@.physicsMaterials.0.restitution", 2, "lowered to 1"),
        ]
        for path, value, words in cases:
            with self.subTest(path):
                Run(self.changed(path, value), "--steps=1", warnings=[words])

    def test_many_warnings_are_counted(self) -> None:
        files = self.changed("nodes.1.@.motion", {f"key{i}": 0 for i in range(130)})
        lines = run_files(files, "--steps=0").stderr.splitlines()
        self.assertEqual((len(lines), lines[-1]), (101, "eider: warning: and 30 more"))
