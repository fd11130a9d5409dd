"""A folder includes only those before it, no modules include each other in a circle, and few test the dimension."""

import posixpath
import re
import unittest
from collections.abc import Iterator

from sources import ROOT, Sources, read_sources

PUBLIC = "include/eider"
GEOMETRY = ["primitives", "hull", "convex", "mesh", "trimesh", "decompose", "queries"]
ENGINE = [
    "base", "math", "fields", "task", "graph", "tree", "serial", "geometry", *(f"geometry/{name}" for name in GEOMETRY),
    "collide", "solver", "world", "query", "contact", "ccd", "step", "state", "check", "draw", "features", "api",
]

# The table at the top of io/CMakeLists.txt gives that library's order.
IO = [posixpath.normpath(f"io/{name}")
      for name in re.findall(r"^#   (\S*/) ", (ROOT / "io/CMakeLists.txt").read_text("utf-8"), re.MULTILINE)]
ORDER = [PUBLIC, *(f"src/{name}" for name in ENGINE), *IO, "tools", "examples", "bench", "tests"]

# These two have an order inside them, so a new subfolder needs a place in it.
DIVIDED = ("src/geometry", "io")

# A feature includes no other, except for these.
FEATURE_USES = {("character", "water"): "a character swims"}

# What code outside the engine may include of it. All is inline, but for base/file.c, which libeider-io compiles too.
OPEN_TO_IO = re.compile(r"src/(base|math|fields)/.*|src/features/.*/fields\.h")
OPEN_TO_TOOLS = {"src/base/compiler.h", "src/base/file.h", "src/math/dim.h", "src/math/math.h"}

# A benchmark measures its error against this.
OPEN_TO_BENCH = OPEN_TO_TOOLS | {"tests/support/oracles/clipper.h"}

FREESTANDING = {"<stdbool.h>", "<stddef.h>", "<stdint.h>"}

WITHOUT_CIRCLES = ("src/", "io/", "tools/", "tests/support/")

DIRECTIVE_ON_DIMENSION = re.compile(r"^\s*#\s*(el)?if.*\b(ED_)?DIM\b", re.MULTILINE)
COMPARISON = r"\s*([=!]=|[<>]=?)\s*"
TEST_OF_DIMENSION = re.compile(rf"\b(ED_|ANGULAR_)?DIM{COMPARISON}\d|\d{COMPARISON}(ED_|ANGULAR_)?DIM\b|\bIN_[23]D\(")

# The only files of the product that test the dimension. Put what differs in 2d and 3d folders, and shorten this list.
TESTING_THE_DIMENSION = {
    "io/objects/joint.c",
    "io/objects/mesh.c",
    "io/objects/water.c",
    "src/features/features.c",
    "src/features/water/fields.h",
    "src/fields/joint.h",
    "src/math/dim.h",
}


def folder_of(path: str) -> str:
    folder = max((folder for folder in ORDER if path.startswith(folder + "/")), key=len, default="")
    return "" if folder in DIVIDED and posixpath.dirname(path) != folder else folder


def feature_of(path: str) -> str:
    found = re.match(r"src/features/(\w+)/", path)
    return found[1] if found else ""


def included_names(code: str) -> Iterator[str]:
    yield from re.findall(r'^\s*#\s*include\s*"?(<[^>]+>|[^"\s]+(?="))', code, re.MULTILINE)
    for folder, file in re.findall(r"#\s*include\s+DIM_HEADER\(([\w/]+), *([\w./]+)\)", code):
        yield from (f"{folder}/{dimension}/{file}" for dimension in ("2d", "3d"))


def resolve(sources: Sources, path: str, name: str) -> str:
    """The project's file that an include names, or nothing for a system header."""
    roots = ["include"] if name.startswith("<") else [posixpath.dirname(path), "src", "include", ".", "tests"]
    candidates = (posixpath.normpath(f"{root}/{name.strip('<>')}") for root in roots)
    return next((found for found in candidates if found in sources), "")


def may_include(path: str, name: str, target: str) -> bool:
    folder = folder_of(path)
    if folder == PUBLIC:
        return name in FREESTANDING or folder_of(target) == PUBLIC
    if not target:
        return True
    if folder == "examples":
        return folder_of(target) in (PUBLIC, folder)
    if folder in IO and target == "io/names.h":
        return True
    if folder in IO and target.startswith("src/"):
        return bool(OPEN_TO_IO.fullmatch(target))
    if folder in ("tools", "bench") and target.startswith(("src/", "tests/")):
        return target in (OPEN_TO_BENCH if folder == "bench" else OPEN_TO_TOOLS)
    if feature_of(path) and folder_of(target) == folder:
        return feature_of(target) == feature_of(path) or (feature_of(path), feature_of(target)) in FEATURE_USES
    return folder_of(target) in ORDER[: ORDER.index(folder) + 1]


def order_problems(sources: Sources) -> Iterator[str]:
    for path, code in sources.items():
        if not folder_of(path):
            yield f"{path} is in a folder that has no place in the order"
            continue
        for name in included_names(code):
            if not may_include(path, name, resolve(sources, path, name)):
                yield f"{path} includes {name}"


def module_of(path: str) -> str:
    """A module is x.h and x.c, with any files of that name in the 2d and 3d folders beside them."""
    return re.sub(r"/[23]d(?=/)|\.[ch]$", "", path)


def module_uses(sources: Sources) -> dict[str, set[str]]:
    uses: dict[str, set[str]] = {}
    for path, code in sources.items():
        if path.startswith(WITHOUT_CIRCLES):
            targets = {module_of(resolve(sources, path, name)) for name in included_names(code)}
            uses.setdefault(module_of(path), set()).update(targets - {module_of(path)})
    return uses


def circles(sources: Sources) -> list[str]:
    """A depth-first search. An include of a module that is still on the trail closes a circle."""
    uses = module_uses(sources)
    found: list[str] = []
    done: set[str] = set()

    def visit(module: str, trail: list[str]) -> None:
        if module in trail:
            found.append(" -> ".join([*trail[trail.index(module):], module]))
        elif module not in done:
            for used in sorted(uses.get(module, ())):
                visit(used, [*trail, module])
            done.add(module)

    for module in sorted(uses):
        visit(module, [])
    return found


def dimension_problems(sources: Sources) -> Iterator[str]:
    for path, code in sources.items():
        if DIRECTIVE_ON_DIMENSION.search(code) and path != "src/math/dim.h":
            yield f"{path} tests the dimension in the preprocessor"
        elif not path.startswith(("tests/", "bench/")):
            is_listed = path in TESTING_THE_DIMENSION
            if bool(TEST_OF_DIMENSION.search(code)) != is_listed:
                yield f"{path} can leave the list" if is_listed else f"{path} tests the dimension"
    yield from (f"{path} can leave the list" for path in TESTING_THE_DIMENSION - sources.keys())


class FolderOrder(unittest.TestCase):
    sources = read_sources("include", "src", "io", "tools", "examples", "bench", "tests")

    def test_a_folder_includes_only_those_before_it(self) -> None:
        self.assertEqual(list(order_problems(self.sources)), [])

    def test_no_includes_go_in_a_circle(self) -> None:
        self.assertEqual(circles(self.sources), [])

    def test_only_the_listed_files_test_the_dimension(self) -> None:
        self.assertEqual(list(dimension_problems(self.sources)), [])

    def test_an_include_of_the_next_folder_is_found(self) -> None:
        for folder, later in zip(ORDER, ORDER[1:]):
            with self.subTest(folder=folder):
                sources = {f"{folder}/new.h": f'#include "{later}/later.h"', f"{later}/later.h": ""}
                self.assertEqual(list(order_problems(sources)), [f"{folder}/new.h includes {later}/later.h"])

    def test_each_other_forbidden_include_is_found(self) -> None:
        breaches = [
            ("src/base/new.c", '#include "math/dim.h"', "includes math/dim.h"),
            ("src/base/new.c", '#include "../math/dim.h"', "includes ../math/dim.h"),
            ("src/base/new.c", "#include DIM_HEADER(math, algebra.h)", "includes math/2d/algebra.h"),
            ("src/math/new.c", "#include DIM_HEADER(geometry/primitives, geometry_types.h)",
             "includes geometry/primitives/3d/geometry_types.h"),
            ("src/features/grab/new.c", '#include "features/water/fields.h"', "includes features/water/fields.h"),
            ("src/features/water/new.c", '#include "../character/fields.h"', "includes ../character/fields.h"),
            ("src/features/grab/new.c", '#include "features/features.h"', "includes features/features.h"),
            ("io/root/new.c", '#include "world/world.h"', "includes world/world.h"),
            ("io/root/new.c", '#include "features/grab/grab.h"', "includes features/grab/grab.h"),
            ("tools/new.c", '#include "base/heap.h"', "includes base/heap.h"),
            ("bench/new.c", '#include "base/heap.h"', "includes base/heap.h"),
            ("bench/new.c", '#include "support/check.h"', "includes support/check.h"),
            ("examples/new.c", '#include "math/dim.h"', "includes math/dim.h"),
            ("include/eider/new.h", "#include <json-c/json.h>", "includes <json-c/json.h>"),
            ("src/stray/new.c", "", "is in a folder that has no place in the order"),
            ("src/geometry/stray/new.c", "", "is in a folder that has no place in the order"),
            ("io/stray/new.c", "", "is in a folder that has no place in the order"),
        ]
        headers = dict.fromkeys(self.sources, "")
        for path, code, complaint in breaches:
            with self.subTest(path=path, code=code):
                self.assertIn(f"{path} {complaint}", list(order_problems(headers | {path: code})))

    def test_a_circle_is_found_in_each_folder(self) -> None:
        for folder in ("src/world", "io/json", "tools", "tests/support"):
            with self.subTest(folder=folder):
                chain = {f"{folder}/a.h": '#include "b.h"', f"{folder}/b.h": "", f"{folder}/b.c": '#include "c.h"',
                         f"{folder}/c.h": "", f"{folder}/a.c": '#include "a.h"'}
                self.assertEqual(circles(chain), [])
                self.assertEqual(circles(chain | {f"{folder}/3d/c.c": '#include "../a.h"'}),
                                 [" -> ".join(f"{folder}/{name}" for name in "abca")])

    def test_each_test_of_the_dimension_is_found(self) -> None:
        listed = dict.fromkeys(TESTING_THE_DIMENSION, "if (DIM == 2) return;")
        self.assertEqual(list(dimension_problems(listed)), [])
        for code in ("#if ED_DIM == 2", "#if DIM == 2", "#ifdef ED_DIM"):
            self.assertEqual(list(dimension_problems(listed | {"tests/new.c": code})),
                             ["tests/new.c tests the dimension in the preprocessor"])
        for code in ("ED_DIM > 2 ? 6 : 4", "if (DIM != 3)", "3 == DIM", "DIM < 3", "ANGULAR_DIM == 1", "IN_3D(x = 1;)"):
            self.assertEqual(list(dimension_problems(listed | {"io/new.c": code})), ["io/new.c tests the dimension"])
        self.assertEqual(list(dimension_problems(listed | {"src/math/dim.h": ""})),
                         ["src/math/dim.h can leave the list"])
