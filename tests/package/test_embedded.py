"""What add_subdirectory does to a game's build. It only configures; slow_fetched.py builds."""

import json
import re
import shlex
from pathlib import Path
from typing import ClassVar

from outside import CMAKE, ROOT, Outside, run

GAME_FLAGS = ["-Ofast", "-ffp-contract=fast", "-flto", "-Werror"]


def last_of(flags: list[str], pattern: str) -> str:
    return [flag for flag in flags if re.fullmatch(pattern, flag)][-1]


class Embedded(Outside):
    build: ClassVar[Path]
    flags: ClassVar[dict[Path, list[str]]]

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.build = cls.folder / "build"
        run(CMAKE, "-S", cls.game, "-B", cls.build, f"-DFOLDER={ROOT}", f"-DCMAKE_C_FLAGS={' '.join(GAME_FLAGS)}",
            "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", CMAKE_BUILD_TYPE="")
        commands = json.loads((cls.build / "compile_commands.json").read_text("utf-8"))
        cls.flags = {Path(entry["file"]): shlex.split(entry["command"])[1:] for entry in commands}

    def test_only_the_engine_is_built(self) -> None:
        self.assertEqual([path for path in self.flags if not path.is_relative_to(ROOT / "src")], [self.game / "game.c"])

    def test_the_game_gets_the_headers_and_no_flags(self) -> None:
        flags = self.flags[self.game / "game.c"]
        self.assertEqual(flags[:flags.index("-o")], [f"-I{ROOT}/include", *GAME_FLAGS])

    def test_the_engine_has_the_last_word_on_its_own_flags(self) -> None:
        engine = [flags for path, flags in self.flags.items() if path.is_relative_to(ROOT)]
        self.assertTrue(engine)
        for flags in engine:
            self.assertEqual([last_of(flags, kind) for kind in ("-O.*", "-ffp-contract.*", "-f(no-)?lto")],
                             ["-O3", "-ffp-contract=off", "-fno-lto"])
            self.assertIn("-fno-fast-math", flags)

    def test_the_cache_gains_no_settings_and_no_dependencies(self) -> None:
        cache = dict(re.findall(r"^(\w+):\w+=(.*)$", (self.build / "CMakeCache.txt").read_text("utf-8"), re.MULTILINE))
        self.assertEqual(cache["CMAKE_BUILD_TYPE"], "")
        unwanted = "BUILD_|CPACK_|PKG_CONFIG|CMAKE_CXX_|CMAKE_INSTALL_[A-Z]+DIR|CMAKE_PROJECT_VERSION"
        self.assertEqual([name for name in cache if re.match(unwanted, name)], [])

    def test_nothing_is_installed_with_the_game(self) -> None:
        run(CMAKE, "--install", self.build, "--prefix", self.folder / "prefix")
        self.assertFalse((self.folder / "prefix").exists())
