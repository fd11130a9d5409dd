"""The setting and the feature that the manual adds compile, in a copy of the source."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from manual import read_pages, samples
from sources import ROOT

PAGE = read_pages()["docs/extending.md"]


def replace(path: Path, old: str, new: str) -> None:
    text = path.read_text("utf-8")
    assert old in text, (path, old)
    path.write_text(text.replace(old, new, 1), "utf-8")


def in_2d(text: str) -> str:
    return re.sub(r"(?<=ed)3(?=_)|3(?=[dD])", "2", text)


def add_setting(root: Path) -> None:
    member, row = (sample.code for sample in samples(PAGE, "text"))
    for dimension in "23":
        end = f"}} ed{dimension}_grab_def;"
        replace(root / f"include/eider/{dimension}d/grab.h", end, member + end)
    replace(root / "src/features/grab/fields.h", "\n// clang-format on", f" \\\n{row}// clang-format on")


def add_feature(root: Path) -> None:
    """Each sample starts with a comment that names its file."""
    for sample in samples(PAGE, "c"):
        name = sample.code.splitlines()[0].removeprefix("// ")
        for path, code in {(name, sample.code), (in_2d(name), in_2d(sample.code) if "/3d/" in name else sample.code)}:
            (root / path).parent.mkdir(exist_ok=True)
            (root / path).write_text(code, "utf-8")
    for folder in ("2d", "3d"):
        grab = f'#include "{folder}/grab.h"\n'
        replace(root / f"include/eider/eider{folder}.h", grab, f'{grab}#include "{folder}/thruster.h"\n')
    replace(root / "src/features/features.c", "X(grab)", "X(grab) X(thruster)")


class Extending(unittest.TestCase):
    def test_the_samples_compile(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            root = Path(folder)
            for part in ("include", "src", "scripts/api"):
                shutil.copytree(ROOT / part, root / part)
            add_setting(root)
            add_feature(root)
            subprocess.run([sys.executable, "-B", "-m", "api", "names"], cwd=root / "scripts", check=True)
            features = root / "src/features"
            files = [*features.glob("thruster/*.c"), *features.glob("grab/*.c"), features / "features.c"]
            self.assertGreater(len(list(features.glob("thruster/*.c"))), 3)
            for dimension in (2, 3):
                done = subprocess.run([os.environ["CC"], "-std=c17", "-fsyntax-only", "-Wall", "-Wextra", "-Werror",
                                       "-Wmissing-prototypes", f"-DED_DIM={dimension}", "-Isrc", "-Iinclude", *files],
                                      cwd=root, capture_output=True, encoding="utf-8", check=False)
                self.assertEqual((done.returncode, done.stderr), (0, ""))
