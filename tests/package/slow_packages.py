"""The archive and the .deb that `make package` makes, unpacked but not installed."""

import os
import re
import subprocess
import time
from pathlib import Path
from typing import ClassVar

from desktop import PATIENCE, x_server
from outside import CMAKE, ROOT, Outside, header_version, needed_libraries, run

PACKAGES = Path(os.environ["BUILD"]) / "packages"


def files_in(folder: Path) -> set[Path]:
    return {path.relative_to(folder) for path in folder.rglob("*") if not path.is_dir()}


class Packages(Outside):
    unpacked: ClassVar[Path]

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        archive = next(PACKAGES.glob(f"eider-{header_version()}-*.tar.gz"))
        run("tar", "-xf", archive, cwd=cls.folder)
        cls.unpacked = cls.folder / archive.name.removesuffix(".tar.gz")

    def build(self, source: Path, prefix: Path) -> Path:
        build = self.folder / f"{source.name}-{prefix.name}"
        run(CMAKE, "-S", source, "-B", build, f"-DCMAKE_PREFIX_PATH={prefix}")
        run(CMAKE, "--build", build)
        return build

    def test_the_deb_has_the_same_files_and_names_what_they_need(self) -> None:
        deb = next(PACKAGES.glob(f"eider_{header_version()}_*.deb"), None)
        if not deb:
            self.skipTest("this system makes no .deb")
        run("dpkg-deb", "--extract", deb, self.folder / "deb")
        prefix = self.folder / "deb/usr"
        self.assertLessEqual(files_in(self.unpacked), files_in(prefix))
        self.check_game(self.build(self.game, prefix) / "game")

        depends = {item.split()[0] for item in run("dpkg-deb", "--field", deb, "Depends").split(",")}
        for library in set().union(*map(needed_libraries, prefix.glob("bin/*"))):
            owners = set(re.findall(r"^([^:\s]+):", run("dpkg", "--search", f"*/{library}"), re.MULTILINE))
            self.assertTrue(owners & depends, library)

    def test_the_reference_has_every_function(self) -> None:
        pages = "".join(page.read_text("utf-8") for page in self.unpacked.glob("share/doc/eider/reference/*_8h.html"))
        headers = "".join(header.read_text("utf-8") for header in self.unpacked.glob("include/**/*.h"))
        declared = set(re.findall(r"^(?:ED_API|static inline) [^(;]*?(\w+)(?<!_sized)\(", headers, re.MULTILINE))
        self.assertEqual(set(re.findall(r"</a></span>(\w+)\(\)</h2>", pages)), declared)
        self.assertIn("past anything in between", pages)

    def test_the_first_game_can_be_won(self) -> None:
        game = self.build(ROOT / "examples/first-game", self.unpacked) / "topple"
        with x_server() as display, subprocess.Popen([game], env=display | {"SDL_RENDER_DRIVER": "software"}) as player:
            try:
                self.play(display)
            finally:
                player.terminate()

    def play(self, display: dict[str, str]) -> None:
        def xdotool(*words: str) -> str:
            return run("timeout", str(PATIENCE), "xdotool", *words, cwd=None, **display).strip()

        window = xdotool("search", "--sync", "--name", "Throws: 0. Crates: 15")
        for throw in range(400):
            if "You win" in xdotool("getwindowname", window):
                break
            xdotool("mousemove", "--window", window, "560", str(130 + throw * 13 % 70), "click", "1")
            time.sleep(0.3)
        self.assertIn("Crates: 0. You win", xdotool("getwindowname", window))
        xdotool("windowfocus", window, "key", "r")
        xdotool("search", "--sync", "--name", "Throws: 0. Crates: 15")
