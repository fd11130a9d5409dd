"""The 2D and 3D public headers declare the same things."""

import difflib
import re
import unittest
from collections.abc import Iterator

from sources import Sources, read_sources

# Headers, declarations, and fields as `struct.field`, that may differ or be in one dimension only.
KNOWN_DIFFERENCES = {
    *("vec", "point", "rot", "angular", "inertia"),
    *("rot_from_angle", "rot_to_angle", "rot_from_axis_angle"),
    *("geometry_circle", "geometry_sphere", "geometry_cylinder", "geometry_cone"),
    *("world_overlap_circle", "world_overlap_sphere"),
    *("joint_def.axis", "water_def.heading", "water_grid.rows"),
    *("camera.field_of_view", "camera_get_ray", "camera_get_depth", "camera_get_point"),
    *("bone.axis", "bone.max_swing", "bone.cone_axis", "bone.second_max_swing", "bone.swing_axis"),
    *("wing.h", "height_field.h", "outline.h", "tile_map.h"),
}

DECLARATION = re.compile(r"static inline[^{]*\{.*?\n\}|#[^\n]*|\S[^;{]*(?:\{.*?\n\}[^;]*)?;", re.DOTALL)


def headers(sources: Sources, dimension: int) -> Sources:
    """By file name, with the dimension taken out of every name."""
    folder = f"include/eider/{dimension}d/"
    return {
        path.removeprefix(folder): code.replace(f"ed{dimension}_", "edn_").replace(f"_{dimension}D_", "_ND_")
        for path, code in sources.items()
        if path.startswith(folder)
    }


def last_word(code: str) -> str:
    return str(re.findall(r"[A-Za-z_]\w*", re.sub(r"\[.*?\]", "", code))[-1]).removeprefix("edn_")


def declarations(code: str) -> Iterator[tuple[str, str]]:
    """The name and the text of each, in order. A struct gives one for each field."""
    for found in DECLARATION.findall(re.sub(r"ED_(BEGIN|END)_DECLS", "", code)):
        text = " ".join(found.split()).replace("( ", "(")
        struct = re.fullmatch(r"typedef struct \w+ \{(.*);\s*\} (\w+);", text)
        if struct:
            for field in struct[1].split(";"):
                yield f"{last_word(struct[2])}.{last_word(field)}", field.strip()
        else:
            yield last_word(text.split("(")[0]), text


def listing(sources: Sources, dimension: int, excused: set[str]) -> list[str]:
    return [
        f"{file}: {name}: {text}"
        for file, code in sorted(headers(sources, dimension).items())
        for name, text in declarations(code)
        if not {file, name, name.split(".")[0]} & excused
    ]


def differences(sources: Sources, excused: set[str] = KNOWN_DIFFERENCES) -> list[str]:
    lines = difflib.ndiff(listing(sources, 2, excused), listing(sources, 3, excused))
    return [line for line in lines if line[0] in "+-"]


class ParallelHeaders(unittest.TestCase):
    sources = read_sources("include")

    def changed(self, path: str, old: str, new: str) -> Sources:
        self.assertIn(old, self.sources[path])
        return self.sources | {path: self.sources[path].replace(old, new, 1)}

    def test_the_headers_are_parallel(self) -> None:
        self.assertEqual(differences(self.sources), [])

    def test_each_known_difference_is_one(self) -> None:
        for name in KNOWN_DIFFERENCES:
            self.assertTrue(differences(self.sources, KNOWN_DIFFERENCES - {name}), name)

    def test_each_kind_of_difference_is_found(self) -> None:
        changes = [
            ("float drag;", "double drag;"),
            ("float drag;", "float drag; float lift;"),
            ("bool continuous;", ""),
            ("float mass);", "double mass);"),
            ("sizeof *def", "0"),
            ("ED_END_DECLS", "ED_API void ed2_body_hop(void);"),
        ]
        for old, new in changes:
            with self.subTest(old=old, new=new):
                self.assertTrue(differences(self.changed("include/eider/2d/body.h", old, new)))
