"""Writes small models for the tests to load."""

import base64
import json
import math
import struct
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Optional

from command import Content, Json, Outcome, eider, last_frame

Vector = Sequence[float]
KHR = "KHR_physics_rigid_bodies"
G = 9.81

# A cube of side 2 about the origin. Its faces run anticlockwise from outside.
CUBE_CORNERS = [(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)]
CUBE_FACES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
CUBE_TRIANGLES = [triangle for a, b, c, d in CUBE_FACES for triangle in ((a, b, c), (a, c, d))]
LIDLESS_TRIANGLES = CUBE_TRIANGLES[:6] + CUBE_TRIANGLES[8:]


def turn(axis: int, angle: float) -> list[float]:
    return [math.sin(angle / 2) * (i == axis) for i in range(3)] + [math.cos(angle / 2)]


def obj_text(corners: Sequence[Vector], faces: Sequence[Sequence[int]]) -> str:
    lines = ["v " + " ".join(map(str, corner)) for corner in corners]
    return "\n".join(lines + ["f " + " ".join(str(i + 1) for i in face) for face in faces]) + "\n"


def stl_text(corners: Sequence[Vector], triangles: Sequence[Sequence[int]]) -> str:
    facets = ["".join("   vertex {:e} {:e} {:e}\n".format(*corners[i]) for i in each) for each in triangles]
    body = "".join(f" facet normal 0 0 0\n  outer loop\n{facet}  endloop\n endfacet\n" for facet in facets)
    return f"solid my part\n{body}endsolid my part\n"


def stl_bytes(corners: Sequence[Vector], triangles: Sequence[Sequence[int]], header: bytes = b"") -> bytes:
    facets = [struct.pack("<12x9f2x", *(part for i in each for part in corners[i])) for each in triangles]
    return header.ljust(80) + struct.pack("<I", len(facets)) + b"".join(facets)


class Gltf:
    """A document, with one buffer. Physics is written as KHR, or with `omi` as OMI."""

    def __init__(self, omi: bool = False) -> None:
        self.omi = omi
        self.body_extension = "OMI_physics_body" if omi else KHR
        self.data: Json = {"asset": {"version": "2.0"}, "extensions": {}}
        self.blob = b""

    def add(self, key: str, item: Json, extension: str = "") -> int:
        owner = self.data["extensions"].setdefault(extension, {}) if extension else self.data
        owner.setdefault(key, []).append(item)
        return len(owner[key]) - 1

    def view(self, content: bytes, **keys: Any) -> int:
        self.blob += content
        offset = len(self.blob) - len(content)
        return self.add("bufferViews", {"buffer": 0, "byteOffset": offset, "byteLength": len(content), **keys})

    def accessor(self, items: Sequence[Vector], code: str = "f", padding: int = 0, **keys: Any) -> int:
        packed = [struct.pack(f"<{len(item)}{code}{padding}x", *item) for item in items]
        view = self.view(b"".join(packed), **({"byteStride": len(packed[0])} if padding else {}))
        kind = {"componentType": 5120 + "bBhH_If".index(code), "type": "VEC3" if len(items[0]) == 3 else "SCALAR"}
        return self.add("accessors", {"bufferView": view, "count": len(items), **kind, **keys})

    def mesh(self, corners: Sequence[Vector], triangles: Sequence[Sequence[int]], **keys: Any) -> int:
        indices = self.accessor([[i] for triangle in triangles for i in triangle], "H")
        primitive = {"attributes": {"POSITION": self.accessor(corners)}, "indices": indices, **keys}
        return self.add("meshes", {"primitives": [primitive]})

    def collider(self, kind: str, **keys: Any) -> Json:
        extension = "OMI_physics_shape" if self.omi else "KHR_implicit_shapes"
        shape: Json = {"shape": self.add("shapes", {"type": kind, kind: keys}, extension)}
        return shape if self.omi else {"geometry": shape}

    def listed(self, key: str, **keys: Any) -> int:
        return self.add(key, keys, self.body_extension)

    def node(self, name: Optional[str] = None, at: Vector = (0, 0, 0), **keys: Any) -> int:
        physics = {key: keys.pop(key) for key in ("motion", "collider", "trigger", "joint") if key in keys}
        extensions = keys.pop("extensions", {})
        if self.omi and "joint" in physics:
            extensions["OMI_physics_joint"] = physics.pop("joint")
        if physics:
            extensions[self.body_extension] = physics
        place = {} if "matrix" in keys else {"translation": list(at)}
        return self.add("nodes", {"name": name, **place, "extensions": extensions, **keys})

    def floor(self, **keys: Any) -> int:
        return self.node("floor", (0, -0.5, 0), collider={**self.collider("box", size=[100, 1, 100]), **keys})

    def ball(self, name: str, at: Vector, radius: float = 0.25, motion: Optional[Json] = None, **keys: Any) -> int:
        moving = {**({"type": "dynamic"} if self.omi else {}), **(motion or {})}
        return self.node(name, at, motion=moving, collider={**self.collider("sphere", radius=radius), **keys})

    def document(self, uri: Optional[str] = None) -> Json:
        embedded = "data:application/octet-stream;base64," + base64.b64encode(self.blob).decode()
        return {**self.data, "buffers": [{"byteLength": len(self.blob), "uri": uri or embedded}]}

    def glb(self) -> bytes:
        text = json.dumps({**self.data, "buffers": [{"byteLength": len(self.blob)}]}).encode()
        chunks = [(b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", self.blob + bytes(-len(self.blob) % 4))]
        body = b"".join(struct.pack("<I", len(content)) + kind + content for kind, content in chunks)
        return b"glTF" + struct.pack("<II", 2, 12 + len(body)) + body


@contextmanager
def folder_of(files: dict[str, Content]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            text = json.dumps(content) if isinstance(content, dict) else content
            Path(folder, name).parent.mkdir(exist_ok=True)
            Path(folder, name).write_bytes(text.encode() if isinstance(text, str) else text)
        yield Path(folder)


def run_files(files: dict[str, Content], *options: str) -> Outcome:
    """Runs the first of the files."""
    with folder_of(files) as folder:
        return eider("run", str(folder / next(iter(files))), "--json", *options)


class Run:
    """A run that must succeed, with a warning for each of `warnings` and no others."""

    def __init__(self, files: dict[str, Content], *options: str, warnings: Sequence[str] = ()) -> None:
        done = run_files(files, *options)
        lines = done.stderr.splitlines()
        if done.returncode or len(lines) != len(warnings) or not all(text in done.stderr for text in warnings):
            raise AssertionError(f"exit {done.returncode}: {done.stderr}")
        self.report = json.loads(done.stdout)
        self.bodies = last_frame(self.report)

    def track(self, name: str, key: str, axis: int) -> list[float]:
        return [frame["bodies"][name][key][axis] for frame in self.report["frames"]]

    def height(self, name: str) -> float:
        return float(self.bodies[name]["position"][1])


def play(model: Gltf, steps: int, *options: str, warnings: Sequence[str] = ()) -> Run:
    return Run({"model.gltf": model.document()}, f"--steps={steps}", *options, warnings=warnings)
