"""Builds and checks the small game in game/, in a folder that is outside the checkout."""

import json
import math
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import ClassVar, Optional, Union

ROOT = Path(__file__).resolve().parents[2]
CMAKE = os.environ.get("CMAKE", "cmake")
CC = os.environ.get("CC", "cc")

Word = Union[str, Path]


def attempt(*command: Word, cwd: Optional[Path] = None, **environment: str) -> "subprocess.CompletedProcess[str]":
    return subprocess.run(command, cwd=cwd, env=os.environ | environment, capture_output=True, encoding="utf-8",
                          check=False)


def run(*command: Word, cwd: Optional[Path] = None, **environment: str) -> str:
    done = attempt(*command, cwd=cwd, **environment)
    if done.returncode != 0:
        raise AssertionError(f"{command} gave {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def needed_libraries(program: Path) -> set[str]:
    return set(re.findall(r"\(NEEDED\).*\[(.*)\]", run("readelf", "-d", program)))


def header_version() -> str:
    return ".".join(re.findall(r"#define ED_VERSION_\w+ (\d+)", (ROOT / "include/eider/status.h").read_text("utf-8")))


class Outside(unittest.TestCase):
    folder: ClassVar[Path]
    game: ClassVar[Path]

    @classmethod
    def setUpClass(cls) -> None:
        folder = tempfile.TemporaryDirectory(prefix="eider-")
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name).resolve()
        cls.game = cls.folder / "game"
        shutil.copytree(ROOT / "tests/package/game", cls.game)

    def check_game(self, program: Path, **environment: str) -> str:
        """Returns the hash of its world."""
        said = json.loads(run(program, cwd=None, **environment))
        self.assertEqual(said["version"], header_version())
        self.assertAlmostEqual(said["landing"], 64 * math.sqrt(2 * 5 / 9.81), delta=1.5)
        self.assertAlmostEqual(said["height"], 0.5, delta=0.002)
        self.assertEqual(said["nan"], "ED_ERROR_NOT_FINITE")
        return str(said["hash"])

    def check_loader(self, program: Path, **environment: str) -> None:
        self.assertAlmostEqual(float(run(program, cwd=None, **environment)), -4, delta=1e-4)
