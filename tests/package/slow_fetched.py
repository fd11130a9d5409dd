"""FetchContent from a local git URL, by a game whose own flags would break the engine. It builds all of the engine."""

import os
import shutil
from pathlib import Path

from outside import CC, CMAKE, ROOT, Outside, needed_libraries, run


class Fetched(Outside):
    def make_repository(self) -> str:
        """From the files as they are now, committed or not."""
        repository = self.folder / "eider"
        shutil.copytree(ROOT, repository, ignore=shutil.ignore_patterns(".git", "build", "build-*", "node_modules"))
        run("git", "init", "--initial-branch=main", cwd=repository)
        run("git", "add", ".", cwd=repository)
        run("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false",
            "commit", "--message=Eider", cwd=repository)
        return repository.as_uri()

    def test_the_game_gets_the_same_bits_as_with_the_usual_build(self) -> None:
        build = self.folder / "build"
        run(CMAKE, "-S", self.game, "-B", build, f"-DGIT_URL={self.make_repository()}", "-DCMAKE_UNITY_BUILD=ON",
            "-DCMAKE_C_FLAGS=-Ofast -ffast-math -march=native -flto -Wdeclaration-after-statement")
        run(CMAKE, "--build", build, "--parallel", os.environ.get("JOBS", "1"))
        self.assertEqual([name for name in needed_libraries(build / "game") if "eider" in name or "json" in name], [])

        usual = self.folder / "usual"
        run(CC, self.game / "game.c", "-I", ROOT / "include", Path(os.environ["BUILD"]) / "libeider.a", "-lm",
            "-pthread", "-o", usual)
        self.assertEqual(self.check_game(build / "game"), self.check_game(usual))
