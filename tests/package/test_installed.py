"""Installs the build, moves it to a path with a space, and uses it there in each way."""

import json
import os
import re
import shlex
import unittest
from pathlib import Path
from typing import ClassVar

from outside import CC, CMAKE, ROOT, Outside, attempt, header_version, needed_libraries, run

SONAMES = {"game": "libeider.so.0", "loader": "libeider-io.so.0"}


def declared_functions(headers: list[Path]) -> set[str]:
    code = "\n".join(header.read_text("utf-8") for header in headers)
    return set(re.findall(r"^ED_API [^(;]*?(\w+)\(", code, re.MULTILINE))


class Installed(Outside):
    prefix: ClassVar[Path]
    libraries: ClassVar[Path]

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        # Naming the one component keeps the build's install_manifest.txt as it is.
        run(CMAKE, "--install", os.environ["BUILD"], "--prefix", cls.folder / "first", "--component", "Unspecified")
        cls.prefix = (cls.folder / "first").rename(cls.folder / "moved here")
        cls.libraries = next(cls.prefix.rglob("libeider.a")).parent

    def check_programs(self, folder: Path, shared: bool, **environment: str) -> None:
        self.check_game(folder / "game", **environment)
        self.check_loader(folder / "loader", **environment)
        for program, soname in SONAMES.items():
            self.assertEqual(soname in needed_libraries(folder / program), shared)

    def test_cmake_finds_static_or_shared_libraries(self) -> None:
        build = self.folder / "by-cmake"
        for shared in (False, True):
            settings = ["-DEIDER_SHARED=ON"] if shared else []
            with self.subTest(shared=shared):
                run(CMAKE, "-S", self.game, "-B", build, f"-DCMAKE_PREFIX_PATH={self.prefix}", *settings)
                run(CMAKE, "--build", build)
                self.check_programs(build, shared)

    def test_cmake_refuses_a_later_version(self) -> None:
        script = self.folder / "later.cmake"
        script.write_text("find_package(eider 99 REQUIRED)")
        done = attempt(CMAKE, f"-Deider_DIR={self.libraries}/cmake/eider", "-P", script)
        self.assertNotEqual(done.returncode, 0)
        self.assertIn(f"version: {header_version()}", done.stderr)

    def build_by_pkg_config(self, shared: bool) -> Path:
        build = self.folder / f"by-pkg-config-{shared}"
        build.mkdir()
        for program, module in (("game", "eider"), ("loader", "eider-io")):
            flags = run("pkg-config", "--cflags", "--libs", *([] if shared else ["--static"]), module,
                        PKG_CONFIG_LIBDIR=str(self.libraries / "pkgconfig"))
            run(CC, "-std=c99", *([] if shared else ["-static"]), self.game / f"{program}.c", *shlex.split(flags),
                "-o", build / program)
        return build

    def test_pkg_config_links_shared_libraries(self) -> None:
        self.check_programs(self.build_by_pkg_config(True), True, LD_LIBRARY_PATH=str(self.libraries))

    def test_pkg_config_links_static_libraries(self) -> None:
        self.check_programs(self.build_by_pkg_config(False), False)

    def test_shared_libraries_export_just_what_the_headers_declare(self) -> None:
        exported = set()
        for soname in SONAMES.values():
            listing = run("nm", "-D", "-P", "--defined-only", self.libraries / soname)
            exported |= {line.split()[0] for line in listing.splitlines()}
        self.assertIn("ed3_world_step", exported)
        self.assertEqual(exported, declared_functions(list(self.prefix.glob("include/**/*.h"))))
        self.assertEqual([name for name in exported if not re.match("ed[23]?_[a-z]", name)], [])

    def test_the_engine_needs_only_the_c_library(self) -> None:
        needed = needed_libraries(self.libraries / SONAMES["game"])
        self.assertLessEqual({name.split(".")[0] for name in needed}, {"libc", "libm", "libpthread"})

    def test_the_manual_and_the_licence_are_there(self) -> None:
        for name in ("LICENSE", "docs/guide.md", "examples/hello.c", "include/eider/eider.h", "scenes/boat.json"):
            self.assertTrue((self.prefix / "share/doc/eider" / name).is_file(), name)

    def test_the_command_runs_its_demos_through_a_link(self) -> None:
        link = self.folder / "link"
        link.symlink_to(self.prefix / "bin/eider")
        listing = run(link, "demos", cwd=self.game)
        self.assertEqual(re.findall(r"^(\S+) +[23]D", listing, re.MULTILINE),
                         [path.stem for path in sorted((ROOT / "scenes").glob("*.json"))])
        self.assertIn(f"{self.prefix}/share/eider/scenes", listing)
        self.assertEqual(json.loads(run(link, "run", "duck-pond", "--steps=2", "--json", cwd=self.game))["hash"],
                         json.loads(run(link, "run", ROOT / "scenes/duck-pond.json", "--steps=2", "--json"))["hash"])
        run(link, "render", "boat", "-o", "x.png", "--size=16x9", cwd=self.folder)
        self.assertEqual((self.folder / "x.png").read_bytes()[1:4], b"PNG")

    def test_a_file_comes_before_a_demo_and_a_folder_does_not(self) -> None:
        eider = self.prefix / "bin/eider"
        (self.folder / "car").write_text('{"dimensions": 2, "bodies": [{"name": "my own"}]}')
        (self.folder / "spheres").mkdir()
        self.assertIn("my own", run(eider, "run", "car", "--steps=1", cwd=self.folder))
        self.assertIn("large", run(eider, "run", "spheres", "--steps=1", cwd=self.folder))
        for name, cause in (("duck-pnod", "eider demos"), ("boat.json", "No such file")):
            done = attempt(eider, "run", name, cwd=self.folder)
            self.assertEqual(done.returncode, 2)
            self.assertIn(cause, done.stderr)

    @unittest.skipUnless(os.environ.get("HAS_VIEWER") == "1", "the viewer is left out")
    def test_the_viewer_is_found_and_loads_its_first_demo(self) -> None:
        # It loads the scene before it asks for a window, which this driver cannot give.
        done = attempt(self.prefix / "bin/eider", "view", cwd=self.game, SDL_VIDEODRIVER="dummy")
        self.assertIn("cannot open the viewer", done.stderr)
