"""A folder includes only those above it, and only dim.h asks for the dimension."""

import posixpath
import re
import unittest
from collections.abc import Iterator

from sources import Sources, read_sources

PUBLIC = "include/eider"
ENGINE = [
    "base", "math", "task", "graph", "tree", "geometry", "collide", "solver", "water", "world", "play", "save",
    "debug", "api",
]
ORDER = [PUBLIC, *(f"src/{name}" for name in ENGINE), "io", "tools", "examples", "bench", "tests"]

# Code outside the engine uses its public API, and of its insides only these, which are inline, but for the file
# calls, which libeider-io compiles for itself.
OPEN_TO_ALL = {"src/base/definition.h", "src/base/file.h", "src/base/compiler.h", "src/math/dim.h", "src/math/math.h"}
FREESTANDING = {"stdbool.h", "stddef.h", "stdint.h"}

ASKS_FOR_DIMENSION = re.compile(r"^\s*#\s*(el)?if.*\b(ED_)?DIM\b|\bED_DIM\s*[=!<>]|[=<>]\s*ED_DIM\b", re.MULTILINE)


def folder_of(path: str) -> str:
    return next((folder for folder in ORDER if path.startswith(folder + "/")), "")


def included_names(code: str) -> Iterator[str]:
    yield from re.findall(r'^\s*#\s*include\s*["<]([^">]+)[">]', code, re.MULTILINE)
    for module, file in re.findall(r"#\s*include\s+DIM_HEADER\((\w+), *([\w./]+)\)", code):
        yield from (f"{module}/{dimension}/{file}" for dimension in ("2d", "3d"))


def resolve(sources: Sources, path: str, name: str) -> str:
    """The project's file that an include names, or nothing for a system header."""
    roots = (posixpath.dirname(path), "src", "include", ".")
    candidates = (posixpath.normpath(f"{root}/{name}") for root in roots)
    return next((found for found in candidates if found in sources), "")


def may_include(folder: str, name: str, target: str) -> bool:
    if folder == PUBLIC:
        return name in FREESTANDING or folder_of(target) == PUBLIC
    if not target:
        return True
    if folder == "examples":
        return folder_of(target) in (PUBLIC, folder)
    if folder in ("io", "tools", "bench") and target.startswith("src/"):
        return target in OPEN_TO_ALL
    return folder_of(target) in ORDER[: ORDER.index(folder) + 1]


def problems(sources: Sources) -> Iterator[str]:
    for path, code in sources.items():
        folder = folder_of(path)
        if not folder:
            yield f"{path} is in a folder that has no place in the order"
            continue
        for name in included_names(code):
            if not may_include(folder, name, resolve(sources, path, name)):
                yield f"{path} includes {name}"
        if ASKS_FOR_DIMENSION.search(code) and path != "src/math/dim.h":
            yield f"{path} asks for the dimension"


class FolderOrder(unittest.TestCase):
    sources = read_sources("include", "src", "io", "tools", "examples", "bench", "tests")

    def test_the_project_keeps_the_rules(self) -> None:
        self.assertEqual(list(problems(self.sources)), [])

    def test_each_breach_is_found(self) -> None:
        breaches = [
            ("src/base/new.c", '#include "math/dim.h"', "includes math/dim.h"),
            ("src/base/new.c", '#include "../math/dim.h"', "includes ../math/dim.h"),
            ("src/base/new.c", "#include DIM_HEADER(math, algebra.h)", "includes math/2d/algebra.h"),
            ("src/api/new.c", '#include "io/scene.h"', "includes io/scene.h"),
            ("io/new.c", '#include "base/heap.h"', "includes base/heap.h"),
            ("io/new.c", '#include "tools/probe.h"', "includes tools/probe.h"),
            ("examples/new.c", '#include "math/dim.h"', "includes math/dim.h"),
            ("bench/new.c", '#include "base/heap.h"', "includes base/heap.h"),
            ("include/eider/new.h", '#include "base/compiler.h"', "includes base/compiler.h"),
            ("include/eider/new.h", "#include <json-c/json.h>", "includes json-c/json.h"),
            ("src/world/new.c", "#if ED_DIM == 2", "asks for the dimension"),
            ("src/world/new.c", "#if DIM == 2", "asks for the dimension"),
            ("src/world/new.c", "#ifdef ED_DIM", "asks for the dimension"),
            ("src/world/new.c", "int sides = ED_DIM > 2 ? 6 : 4;", "asks for the dimension"),
            ("src/stray/new.c", "", "is in a folder that has no place in the order"),
        ]
        for path, code, complaint in breaches:
            with self.subTest(path=path, code=code):
                self.assertIn(f"{path} {complaint}", list(problems(self.sources | {path: code})))
