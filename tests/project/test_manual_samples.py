"""The manual's C compiles, and its scenes load.

A page with a main function is one program. On any other, each sample is a scope inside the one before, so it may use
that one's variables, and those of sample_context.h.
"""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from manual import read_pages, samples
from sources import ROOT

COMPILE = [os.environ.get("CC", "cc"), "-x", "c", "-std=c99", "-fsyntax-only", "-Wall", "-Wpedantic", "-Werror",
           "-Wno-unused", "-I", str(ROOT / "include"), "-I", str(ROOT / "tests/project"), "-"]
FIRST_GAME = "docs/first-game.md"
APART = (FIRST_GAME, "docs/extending.md")  # These have tests of their own.

# An include, or a function on one line or up to its closing brace.
OUTSIDE_A_FUNCTION = re.compile(r"^#include.*|^static [^=\n]*\) \{(?:.*\}$|(?:.*\n)*?\}$)", re.MULTILINE)


def as_program(name: str, page: str) -> str:
    found = samples(page, "c")
    if any("int main(" in sample.code for sample in found):
        return "".join(f'#line {sample.line} "{name}"\n{sample.code}' for sample in found)
    head, body = '#include "sample_context.h"\n', ""
    for sample in found:
        for part in OUTSIDE_A_FUNCTION.finditer(sample.code):
            head += f'#line {sample.line + sample.code.count(chr(10), 0, part.start())} "{name}"\n{part[0]}\n'
        statements = OUTSIDE_A_FUNCTION.sub(lambda part: "\n" * part[0].count("\n"), sample.code)
        given = "ed2_world *world = 0; ed2_body ground = {0};" if "ed2_" in statements else "ed3_world *world = 0;"
        body += f'{{ {given} {{\n#line {sample.line} "{name}"\n{statements}'
    return f"{head}int main(void) {{\n{body}{'}}' * len(found)}}}\n"


def complaints(name: str, page: str) -> str:
    done = subprocess.run(COMPILE, input=as_program(name, page), capture_output=True, encoding="utf-8", check=False)
    return done.stderr or ("" if done.returncode == 0 else "failed")


def refusal(scene: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "sample.json"
        path.write_text(scene, "utf-8")
        done = subprocess.run([os.environ["EIDER"], "run", path, "--steps=70"], capture_output=True, encoding="utf-8",
                              check=False)
    return done.stderr or ("" if done.returncode == 0 else "failed")


class Samples(unittest.TestCase):
    maxDiff = None

    def test_the_c_compiles(self) -> None:
        pages = {name: page for name, page in read_pages().items() if samples(page, "c") and name not in APART}
        self.assertIn("README.md", pages)
        self.assertEqual("".join(complaints(name, page) for name, page in pages.items()), "")

    def test_a_mistake_is_found_at_its_line(self) -> None:
        for mistake in ("ed3_world_step(world);", "ed3_world_stop(world);", "body_def.mass = 1;"):
            self.assertIn("page.md:4", complaints("page.md", f"Text\n```c\nint fine;\n{mistake}\n```\n"))

    def test_the_first_game_is_the_example_that_is_built(self) -> None:
        page = read_pages()[FIRST_GAME]
        for language, file in (("c", "topple.c"), ("cmake", "CMakeLists.txt")):
            self.assertEqual("\n".join(sample.code for sample in samples(page, language)),
                             (ROOT / "examples/first-game" / file).read_text("utf-8"))

    @unittest.skipUnless("EIDER" in os.environ, "the command is not built")
    def test_whole_scenes_run(self) -> None:
        scenes = {f"{name}:{sample.line}": sample.code for name, page in read_pages().items()
                  for sample in samples(page, "json", "jsonc") if '"dimensions"' in sample.code}
        self.assertTrue(scenes)
        for place, scene in scenes.items():
            with self.subTest(place):
                self.assertEqual(refusal(scene), "")
        self.assertIn("bodys", refusal('{"dimensions": 2, "bodys": []}'))
