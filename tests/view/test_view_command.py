"""How `eider view` starts, and what it says when it cannot."""

import os
from pathlib import Path

from command import EIDER, eider
from desktop import DesktopTest, run_view, shipped, without_display, x_server

QUICK = ("--size=160x120", "--frames=1")


class Starting(DesktopTest):
    def test_with_no_scene_it_opens_hello_world_from_any_folder(self) -> None:
        self.assertEqual(self.last_status(*QUICK, folder=self.folder)["title"], "Hello World")

    def test_a_link_to_the_command_finds_the_viewer(self) -> None:
        (self.folder / "eider").symlink_to(Path(EIDER).resolve())
        self.assertIn("--frames must be", eider("view", "--frames=0", program=str(self.folder / "eider")).stderr)

    def test_with_no_display_it_says_so_and_points_to_render(self) -> None:
        done = run_view(without_display(), shipped("river"), *QUICK)
        self.assertEqual(done.returncode, 1)
        self.assertIn("there is no display", done.stderr)
        self.assertIn(f"eider render {shipped('river')} -o", done.stderr)

    def test_with_no_opengl_it_says_so_and_points_to_render(self) -> None:
        old_driver = self.environment | {"MESA_GL_VERSION_OVERRIDE": "2.1"}
        with x_server("-extension", "GLX") as no_driver:
            for environment in (old_driver, no_driver):
                done = run_view(environment, *QUICK)
                self.assertEqual(done.returncode, 1, done.stderr)
                self.assertRegex(done.stderr, r"(?s)no OpenGL 3\.3.*eider render")

    def test_bad_input_is_named(self) -> None:
        cases = [([self.write({"dimensions": 4})], 2, "dimensions"), (["absent.json"], 2, "absent.json"),
                 (["--size=big"], 2, "--size must be"), (["--fraems=1"], 2, "unknown option"),
                 ([f"--screenshot={self.folder}{os.sep}absent/out.png"], 1, "cannot write")]
        for arguments, status, cause in cases:
            with self.subTest(cause):
                done = run_view(self.environment, *QUICK, *arguments)
                self.assertEqual(done.returncode, status)
                self.assertIn(cause, done.stderr)

    def test_a_demo_that_does_not_fit_its_scene_is_reported_and_the_scene_runs(self) -> None:
        cases = [("boomerang", 2, 'named "player"'), ("spheres", 3, "kinematic spheres"),
                 ("duck_pond", 3, "float points"), ("spheres", 2, "no 2D demo")]
        for demo, dimensions, cause in cases:
            with self.subTest(cause):
                status = self.last_status(self.write({"dimensions": dimensions, "view": {"demo": demo}}), *QUICK)
                self.assertIn(cause, status["error"])
                self.assertEqual(status["step"], 1)
