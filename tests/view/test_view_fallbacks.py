"""What is left where there can be no viewer."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from command import EIDER, ROOT, eider
from desktop import PATIENCE, without_display
from picture import Picture


class Fallbacks(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def test_make_demo_with_no_display_renders_the_duck_pond(self) -> None:
        """In a copy of the project that installs and builds nothing, and whose command draws small."""
        for name in ("scripts", "scenes"):
            shutil.copytree(ROOT / name, self.folder / name)
        shutil.copy(ROOT / "Makefile", self.folder)
        for name in ("need.sh", "build.sh"):
            (self.folder / "scripts" / name).write_text("#!/bin/sh\n")
        (self.folder / "out").mkdir()
        (self.folder / "out/eider").write_text(f'#!/bin/sh\nexec "{Path(EIDER).resolve()}" "$@" --size=160x90\n')
        (self.folder / "out/eider").chmod(0o755)
        said = subprocess.check_output(["make", "demo", "BUILD=out"], cwd=self.folder, env=without_display(), text=True)
        picture = self.folder.resolve() / "out/duck-pond.png"
        self.assertIn("no display", said)
        self.assertIn(str(picture), said)
        pixels = Picture(picture).pixels()
        self.assertGreater(sum(blue > red + 60 for red, _, blue in pixels), 2000, "water")
        self.assertGreater(sum(red > blue + 100 for red, _, blue in pixels), 30, "ducks")

    def test_the_command_alone_points_to_render(self) -> None:
        done = eider("view", program=shutil.copy(EIDER, self.folder / "eider"))
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, r"(?s)viewer.*eider render")

    def test_the_command_needs_no_graphics_library(self) -> None:
        self.assertNotRegex(Path(EIDER).read_bytes().decode("latin-1"), r"lib(SDL2|epoxy|GL|X11)[-.0-9]*\.so")

    def test_without_its_packages_the_viewer_is_left_out_and_they_are_named(self) -> None:
        packages = subprocess.check_output(["pkg-config", "--variable=pcfiledir", "json-c"], text=True).strip()
        shutil.copy(Path(packages, "json-c.pc"), self.folder)
        command = [os.environ.get("CMAKE", "cmake"), "-S", str(ROOT), "-B", str(self.folder / "build")]
        only_json = os.environ | {"PKG_CONFIG_LIBDIR": str(self.folder), "PKG_CONFIG_PATH": ""}
        said = subprocess.check_output(command, env=only_json, text=True, timeout=PATIENCE)
        self.assertIn("install libsdl2-dev libepoxy-dev libimgui-dev", said)
        commands = (self.folder / "build/compile_commands.json").read_text("utf-8")
        self.assertRegex(commands, r"EIDER_VIEWER_REMEDY=.*libsdl2-dev.*view_command\.c")
        self.assertNotIn("tools/view/main.c", commands)
